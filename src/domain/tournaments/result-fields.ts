import { isEqual, isNotNil } from "es-toolkit";
import { z } from "zod";
import { badInput } from "../../common/errors.ts";
import { parsePlainId } from "../../common/id.ts";
import { between, listOf } from "../../common/input.ts";
import { placesOf } from "../../engines/tournament/place-points.ts";
import type { Seat } from "../../engines/tournament/rounds.ts";
import { MAX_SCORE } from "../plays/play-fields.ts";
import type { Pairing, TournamentRound } from "./tournament-facts.ts";

const MAX_GAMES = 99;

export const seatResult = z.strictObject({
  entrantId: z.string(),
  place: between(1, 6).nullish(),
  gamesWon: between(0, MAX_GAMES).nullish(),
  score: between(-MAX_SCORE, MAX_SCORE).nullish(),
});

export const pairingResult = z.strictObject({
  results: listOf(seatResult, 6),
  drawnGames: between(0, MAX_GAMES).default(0),
});

function placesFrom(seats: Seat[]): number[] {
  const [places, games] = [seats.map(({ place }) => place), seats.map(({ gamesWon }) => gamesWon)];
  const byGames = seats.length === 2 && games.every(isNotNil) ? placesOf(games.map((won) => -won)) : null;
  if (games.some(isNotNil) && !games.every(isNotNil))
    throw badInput("results", "must give gamesWon for all or for none");
  const byPlace = places.every(isNotNil) ? placesOf(places) : null;
  const settled = byPlace ?? (places.some(isNotNil) ? null : byGames);
  if (!settled) throw badInput("results", "must give everyone a place or, head to head, their gamesWon");
  if (byGames && !isEqual(byGames, settled))
    throw badInput("results", "must not give places that differ from the games won");
  return settled;
}

/** Returns the pairing's seats with this result. */
export function settleSeats(pairing: Pairing, round: TournamentRound, results: z.output<typeof seatResult>[]): Seat[] {
  const seats = pairing.seats.map(({ entrantId }) => {
    const given = results.find((result) => parsePlainId(result.entrantId) === entrantId);
    if (!given || results.length !== pairing.seats.length)
      throw badInput("results", "must name each entrant at that table once");
    return { entrantId, place: given.place ?? null, gamesWon: given.gamesWon ?? null, score: given.score ?? null };
  });
  const places = placesFrom(seats);
  if (round.isKnockout && !places.includes(2))
    throw badInput("results", "must have a winner, since a knockout has no draws", "NO_DRAWS");
  return seats.map((seat, index) => ({ ...seat, place: places[index] ?? null }));
}
