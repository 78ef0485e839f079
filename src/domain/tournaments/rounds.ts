import { isEqual } from "es-toolkit";
import { z } from "zod";
import { MINUTE, plus } from "../../common/clock.ts";
import { badInput, badInputs, conflict, notFound, Refusal } from "../../common/errors.ts";
import { parseId, parsePlainId } from "../../common/id.ts";
import { listOf, parseInput } from "../../common/input.ts";
import type { Session } from "../../db/generated/client.ts";
import type { Transaction } from "../../db/transaction.ts";
import { cutBracket, isInKnockout, remainingIdsOf } from "../../engines/tournament/knockout.ts";
import { activeIdsOf, type Seat, type Seating } from "../../engines/tournament/rounds.ts";
import { budgetsOf } from "../core/rate-limits.ts";
import { actorOf, createScope, playerSender, type Scope } from "../core/scope.ts";
import { deletePlays } from "../plays/play-moderation.ts";
import { requireHost } from "../sessions/session-access.ts";
import { refuseCancelled } from "../sessions/session-facts.ts";
import { sessionById } from "../sessions/sessions.loaders.ts";
import { forgetRound, tellOfRound } from "./round-news.ts";
import { seatInThread } from "./seat-in-thread.ts";
import { refuseFinished, refuseUnfinishedRound, type Tournament, type WholeTournament } from "./tournament-facts.ts";
import { changeTournament } from "./tournament-locks.ts";
import { visibleTournament, wholeOf } from "./tournament-reads.ts";

const MAX_ROUNDS = 64;

export const TOURNAMENT_BUDGETS = budgetsOf({
  pairingsOfPlayer: { points: 200, seconds: 3600, isShared: true, what: "pairings of rounds" },
});

const byHand = z.strictObject({
  tables: listOf(listOf(z.string(), 6).min(1, "must seat someone"), 512).min(1, "must have a table").nullish(),
});

function refuseNextRound(session: Session, tournament: WholeTournament): void {
  refuseCancelled(session);
  refuseFinished(tournament);
  refuseUnfinishedRound(tournament);
  if (tournament.rounds.length >= MAX_ROUNDS)
    throw conflict("LIMIT_REACHED", `A tournament can have at most ${MAX_ROUNDS} rounds.`);
  if (remainingIdsOf(tournament).length < 2)
    throw conflict("TOO_FEW_ENTRANTS", "Fewer than two entrants are left to pair.");
}

function checkSeating(tournament: WholeTournament, tables: string[][]): Seating {
  const size = isInKnockout(tournament) ? 2 : tournament.tableSize;
  const freeIds = new Set(remainingIdsOf(tournament));
  return tables.map((table, index) => {
    const refuse = (message: string): Refusal => badInputs([{ steps: ["tables", index], message }]);
    if (table.length > size) throw refuse(`must seat at most ${size}`);
    const ids = table.map(parsePlainId);
    if (!ids.every((id) => freeIds.delete(id)))
      throw refuse("must seat only entrants who are still in, and each of them once");
    return ids;
  });
}

function emptySeats(ids: number[]): Seat[] {
  return ids.map((entrantId) => ({ entrantId, place: ids.length === 1 ? 1 : null, gamesWon: null, score: null }));
}

async function addRound(
  tx: Transaction,
  scope: Scope,
  tournament: WholeTournament,
  seating: Seating,
  isKnockout: boolean,
): Promise<void> {
  const { id: tournamentId, roundMinutes, rounds } = tournament;
  let tables = 0;
  const data = seating.flatMap((ids, position) =>
    ids.length === 0 ? [] : { position, tableNumber: ids.length === 1 ? null : ++tables, seats: emptySeats(ids) },
  );
  const endsAt = roundMinutes === null ? null : plus(scope.clock(), roundMinutes * MINUTE);
  const round = await tx.tournamentRound.create({
    data: { tournamentId, number: rounds.length + 1, isKnockout, endsAt, pairings: { createMany: { data } } },
  });
  await tellOfRound(tx, scope, round.id);
}

/** This is what a seating depends on. */
function basisOf({ entrants, rounds }: WholeTournament): unknown {
  return [entrants, rounds.map(({ pairings }) => pairings.map(({ seats, drawnGames }) => [seats, drawnGames]))];
}

/** The seating is worked out before the transaction, which would hold the embedded database's one connection. */
export async function pairRound(scope: Scope, id: string, input: z.input<typeof byHand>): Promise<Tournament> {
  const { tables } = parseInput(byHand, input);
  // A scope remembers what it has read, and the reply must show the new round.
  const before = createScope(scope, scope.caller);
  const found = await visibleTournament(before, parseId("Tournament", id));
  const session = found && (await sessionById(before, found.sessionId));
  if (!session) throw notFound("tournament");
  requireHost(actorOf(scope), session);
  const seen = await wholeOf(before, found);
  refuseNextRound(session, seen);
  await scope.rateLimits.spend(TOURNAMENT_BUDGETS.pairingsOfPlayer, playerSender(actorOf(scope).id));
  const prepared = tables ? null : await seatInThread(scope, seen);

  return changeTournament(scope, id, async (tx, locked) => {
    const { tournament } = locked;
    // Another host has paired this round meanwhile.
    if (!tables && tournament.rounds.length > seen.rounds.length) return;
    refuseNextRound(locked.session, tournament);
    const isCurrent = isEqual(basisOf(seen), basisOf(tournament));
    const seating = tables
      ? checkSeating(tournament, tables)
      : isCurrent
        ? prepared
        : await seatInThread(scope, tournament);
    if (!seating) {
      const cause =
        tournament.format === "SWISS"
          ? "Every pairing that is left has a rematch or a second bye."
          : "Everyone has played everyone.";
      throw conflict("NO_CLEAN_PAIRING", `${cause} Pair by hand, cut to a knockout, or finish.`);
    }
    await addRound(tx, scope, tournament, seating, isInKnockout(tournament));
  });
}

/** Pairs the knockout's first round. Undoing that round takes the cut back. */
export function cutToKnockout(scope: Scope, id: string, top: number): Promise<Tournament> {
  return changeTournament(scope, id, async (tx, { session, tournament }) => {
    if (isInKnockout(tournament)) throw conflict("KNOCKOUT_BEGUN", "This tournament is a knockout already.");
    if (tournament.rounds.length === 0) throw conflict("NO_ROUNDS", "No round has been played.");
    refuseNextRound(session, tournament);
    const { length } = activeIdsOf(tournament);
    if (top < 2 || top > length) throw badInput("top", `must be from 2 to the ${length} entrants who are left`);
    await addRound(tx, scope, tournament, cutBracket(tournament, top), true);
  });
}

/** The round's results go with it, and so do their plays. */
export function undoRound(scope: Scope, id: string, number?: number | null): Promise<Tournament> {
  return changeTournament(scope, id, async (tx, { tournament }) => {
    refuseFinished(tournament);
    const round = tournament.rounds.at(-1);
    if (!round) throw conflict("NO_ROUNDS", "No round has been paired.");
    if (round.number !== (number ?? round.number))
      throw conflict("OTHER_ROUND", `The last round is now round ${round.number}.`);
    await deletePlays(
      tx,
      scope,
      round.pairings.flatMap(({ playId }) => playId ?? []),
    );
    await forgetRound(tx, round);
    await tx.tournamentRound.delete({ where: { id: round.id } });
  });
}
