import { isEqual, pick } from "es-toolkit";
import type { z } from "zod";
import { conflict, forbidden, notFound } from "../../common/errors.ts";
import { parsePlainId } from "../../common/id.ts";
import { parseInput } from "../../common/input.ts";
import type { Transaction } from "../../db/transaction.ts";
import { winnerOf } from "../../engines/tournament/knockout.ts";
import { entrantIdsOf, hasResult, isBye, type Seat } from "../../engines/tournament/rounds.ts";
import type { Scope } from "../core/scope.ts";
import { inPlayerTransaction } from "../core/transactions.ts";
import { memberIdsOf, type Result } from "../plays/play-fields.ts";
import { insertPlay } from "../plays/plays.ts";
import { agreeWithPlay, correctOutcomes } from "../plays/reported-plays.ts";
import { refuseRemoved } from "../sessions/session-access.ts";
import { canManage } from "../sessions/session-facts.ts";
import { pairingResult, settleSeats } from "./result-fields.ts";
import { forgetRound, tellOfPairings } from "./round-news.ts";
import type { Pairing, TournamentRound, WholeTournament } from "./tournament-facts.ts";
import { type LockedTournament, lockTournament, recordTournamentChange } from "./tournament-locks.ts";

/** Puts a knockout's new winner where the old one went on to, through any byes. */
async function correctBracket(
  tx: Transaction,
  scope: Scope,
  { rounds, entrants }: WholeTournament,
  round: TournamentRound,
  before: Pairing,
  after: Pairing,
): Promise<void> {
  const [formerId, entrantId] = [winnerOf(before), winnerOf(after)];
  if (formerId === undefined || entrantId === undefined) return;
  const later = rounds.slice(round.number).flatMap(({ pairings }) => pairings);
  const onward = later.filter((next) => entrantIdsOf(next).includes(formerId));
  if (onward.some((next) => !isBye(next) && hasResult(next)))
    throw conflict("NEXT_MATCH_PLAYED", "The next match has a result. Undo its round first.");
  if (formerId === entrantId) return;
  // The old winner has dropped, and the bracket has gone on without this table.
  if (onward.length === 0 && later.length > 0)
    throw conflict("NEXT_MATCH_PLAYED", "The next round was paired without this winner. Undo it first.");
  if (onward.length > 0 && entrants.some(({ id, hasDropped }) => id === entrantId && hasDropped))
    throw conflict("ENTRANT_DROPPED", "The new winner has dropped. Let them return, or undo the next round first.");
  for (const next of onward) {
    const { id, roundId, seats } = next;
    const misinformed = entrants.filter((entrant) => entrantIdsOf(next).includes(entrant.id));
    const nextRound = rounds.find((other) => other.id === roundId) as TournamentRound;
    await forgetRound(tx, nextRound, memberIdsOf(misinformed));
    await tx.pairing.update({
      where: { id },
      data: { seats: seats.map((seat) => (seat.entrantId === formerId ? { ...seat, entrantId } : seat)) },
    });
    await tellOfPairings(tx, scope, roundId, [id]);
  }
}

function outcomeOf({ place, gamesWon, score }: Seat): Pick<Result, "place" | "score" | "isWinner"> {
  return { place, score: score ?? gamesWon, isWinner: place === 1 };
}

async function logResult(
  tx: Transaction,
  scope: Scope,
  { session, tournament }: LockedTournament,
  seats: Seat[],
): Promise<number> {
  const results = seats.map((seat) => {
    const { playerId = null, name = null } = tournament.entrants.find(({ id }) => id === seat.entrantId) ?? {};
    return { playerId, name, team: null, ...outcomeOf(seat) };
  });
  return (await insertPlay(tx, scope, { gameId: String(tournament.gameId), session, results })).id;
}

/** Reporting a result that stands is agreeing with it. Only a host reports another. */
export function reportResult(scope: Scope, pairingId: string, input: z.input<typeof pairingResult>): Promise<Pairing> {
  const { results, drawnGames } = parseInput(pairingResult, input);
  const where = { id: parsePlainId(pairingId) };
  return inPlayerTransaction(scope, async (tx, player) => {
    const found = await tx.pairing.findUnique({ where, include: { round: true } });
    const locked = await lockTournament(tx, player, found?.round.tournamentId, "pairing");
    const { actor, session, status, tournament } = locked;
    const round = tournament.rounds.find(({ id }) => id === found?.roundId);
    const before = round?.pairings.find(({ id }) => id === where.id);
    if (!round || !before) throw notFound("pairing");
    const isAtTable = tournament.entrants.some(
      ({ id, playerId }) => playerId === actor.id && entrantIdsOf(before).includes(id),
    );
    const isHost = canManage(actor, session);
    if (!isHost) refuseRemoved(status);
    if (!isHost && !isAtTable)
      throw forbidden("NOT_AT_TABLE", "Only a player at that table, or a host, may report its result.");
    if (isBye(before)) throw conflict("IS_BYE", "A bye has no result.");

    const after = { ...before, seats: settleSeats(before, round, results), drawnGames };
    const isSame = isEqual(before, after);
    // The play of a result that stands is gone if an admin has removed what its reporter put up.
    if (isSame && before.playId !== null) await agreeWithPlay(tx, scope, actor, before.playId);
    else {
      if (!isSame && hasResult(before) && !isHost)
        throw forbidden("RESULT_STANDS", "This table has another result. Ask a host to change it.");
      if (!isSame && round.isKnockout) await correctBracket(tx, scope, tournament, round, before, after);
      if (after.playId === null) after.playId = await logResult(tx, scope, locked, after.seats);
      else await correctOutcomes(tx, scope, after.playId, after.seats.map(outcomeOf));
      await tx.pairing.update({ where, data: pick(after, ["seats", "drawnGames", "playId"]) });
    }
    await recordTournamentChange(tx, scope, locked);
    return after;
  });
}
