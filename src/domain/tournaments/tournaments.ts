import { range } from "es-toolkit";
import { randomInt } from "node:crypto";
import { z } from "zod";
import { badInput, conflict } from "../../common/errors.ts";
import { parseId } from "../../common/id.ts";
import { between, parseInput } from "../../common/input.ts";
import type { Session } from "../../db/generated/client.ts";
import { TournamentFormat } from "../../db/generated/enums.ts";
import type { Transaction } from "../../db/transaction.ts";
import type { RemovableContent } from "../core/feature.ts";
import { type CreationQuota, refuseOverQuota } from "../core/quotas.ts";
import { recordEvent } from "../core/record-event.ts";
import type { Scope } from "../core/scope.ts";
import type { Services } from "../core/services.ts";
import { inPlayerTransaction, lockRow } from "../core/transactions.ts";
import { placePointsField } from "../plays/play-fields.ts";
import { requireHost } from "../sessions/session-access.ts";
import { MAX_DURATION_MINUTES, refuseCancelled } from "../sessions/session-facts.ts";
import { inHostTransaction } from "../sessions/session-locks.ts";
import { lockGameIfAny } from "../sessions/session-writes.ts";
import { dropUnwelcome } from "./entrants.ts";
import { refuseUnfinishedRound, type Tournament } from "./tournament-facts.ts";
import { changeTournament, lockTournament } from "./tournament-locks.ts";

export const TOURNAMENTS: CreationQuota = {
  max: 500,
  what: "tournaments",
  count: (tx, creatorId) => tx.tournament.count({ where: { creatorId } }),
};

export const newTournament = z
  .strictObject({
    sessionId: z.string(),
    gameId: z.string().nullish(),
    format: z.enum(TournamentFormat),
    tableSize: between(2, 6).default(2),
    placePoints: placePointsField.nullish(),
    roundMinutes: between(1, MAX_DURATION_MINUTES).nullish(),
  })
  .refine(({ format, tableSize }) => format === "SWISS" || tableSize === 2, {
    error: "must be 2 unless it is a Swiss",
    path: ["tableSize"],
  })
  .refine(({ tableSize, placePoints }) => !placePoints || (tableSize > 2 && placePoints.length <= tableSize), {
    error: "must have at most one number for each seat, and is only for tables of three or more",
    path: ["placePoints"],
  });

export function createTournament(scope: Scope, input: z.input<typeof newTournament>): Promise<Tournament> {
  const {
    sessionId,
    gameId,
    format,
    tableSize,
    placePoints: given,
    roundMinutes = null,
  } = parseInput(newTournament, input);
  const placePoints =
    tableSize === 2 ? [] : range(tableSize).map((place) => (given ? (given[place] ?? 0) : tableSize - 1 - place));
  return inHostTransaction(scope, sessionId, async (tx, before, actor) => {
    refuseCancelled(before);
    if (before.hasTournament) throw conflict("HAS_TOURNAMENT", "This session has a tournament already.");
    const playedId = await lockGameIfAny(tx, gameId ?? before.gameId?.toString());
    if (playedId === null) throw badInput("gameId", "must be given, since the session has no game", "REQUIRED");
    await refuseOverQuota(tx, TOURNAMENTS, actor.id);
    const session = await tx.session.update({ where: { id: before.id }, data: { hasTournament: true } });
    const rules = { format, tableSize, placePoints, roundMinutes, seed: randomInt(2 ** 31) };
    const tournament = await tx.tournament.create({
      data: { ...rules, sessionId: session.id, gameId: playedId, creatorId: actor.id },
    });
    await recordEvent(tx, scope, "tournament.created", { session, tournament });
    return tournament;
  });
}

export function setFinished(scope: Scope, id: string, isFinished: boolean): Promise<Tournament> {
  return changeTournament(scope, id, async (tx, { session, tournament }) => {
    if (isFinished && tournament.rounds.length === 0) throw conflict("NO_ROUNDS", "No round has been played.");
    if (isFinished) refuseUnfinishedRound(tournament);
    await tx.tournament.update({ where: { id: tournament.id }, data: { isFinished } });
    if (!isFinished) await dropUnwelcome(tx, session);
  });
}

/** Its plays stay, as those of a deleted session do. */
async function remove(tx: Transaction, services: Services, session: Session, tournament: Tournament): Promise<number> {
  await recordEvent(tx, services, "tournament.deleted", { session, tournament });
  await tx.tournament.deleteMany({ where: { id: tournament.id } });
  await tx.session.update({ where: { id: session.id }, data: { hasTournament: false } });
  return tournament.id;
}

export function deleteTournament(scope: Scope, id: string): Promise<number> {
  return inPlayerTransaction(scope, async (tx, player) => {
    const { actor, session, tournament } = await lockTournament(tx, player, parseId("Tournament", id));
    requireHost(actor, session);
    return remove(tx, scope, session, tournament);
  });
}

export const CREATED_TOURNAMENTS: RemovableContent = {
  what: "tournaments",
  count: TOURNAMENTS.count,
  async remove(tx, { player, limit }, services) {
    const tournament = await tx.tournament.findFirst({ where: { creatorId: player.id } });
    const session = tournament && (await lockRow(tx, "sessions", tournament.sessionId, "NO KEY UPDATE"));
    if (session) await remove(tx, services, session, tournament);
    return tournament ? limit : 0;
  },
};
