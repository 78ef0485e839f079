import { range } from "es-toolkit";
import { placesOf } from "../../src/engines/tournament/place-points.ts";

export function competitionOf(players: number, fields = {}) {
  const entrants = range(1, players + 1).map((id) => ({ id, hasDropped: false }));
  return { format: "SWISS", tableSize: 2, placePoints: [], seed: 1, entrants, rounds: [], ...fields };
}

/** Adds a round with its results. A lower mark is a better place. */
export function play(
  competition,
  seating: number[][],
  markOf: (id: number) => number = (id) => id,
  isKnockout = false,
) {
  const pairings = seating.flatMap((ids, position) => {
    const places = placesOf(ids.map(markOf));
    const seats = ids.map((entrantId, seat) => ({ entrantId, place: places[seat], gamesWon: null, score: null }));
    return ids.length === 0 ? [] : { position, seats, drawnGames: 0 };
  });
  competition.rounds.push({ isKnockout, pairings });
}

/** Counts each meeting of two players beyond their first. */
export function repeatsIn({ rounds }) {
  const pairs = rounds.flatMap(({ pairings }) =>
    pairings.flatMap(({ seats }) =>
      seats.flatMap((one) =>
        seats.filter((other) => one.entrantId < other.entrantId).map((other) => `${one.entrantId} ${other.entrantId}`),
      ),
    ),
  );
  return pairs.length - new Set(pairs).size;
}
