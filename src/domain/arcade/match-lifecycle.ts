import { getRandomValues } from "node:crypto";
import { SECOND } from "../../common/clock.ts";
import { conflict, forbidden } from "../../common/errors.ts";
import type { Match, Prisma } from "../../db/generated/client.ts";
import type { Transaction } from "../../db/transaction.ts";
import type { Seed } from "../../engines/random.ts";
import type { Player } from "../core/player.ts";
import { refuseOverQuota, type CreationQuota } from "../core/quotas.ts";
import { recordEvent } from "../core/record-event.ts";
import { isAdmin, type Scope } from "../core/scope.ts";
import type { Services } from "../core/services.ts";
import { inPlayerTransaction } from "../core/transactions.ts";
import { canManage } from "../sessions/session-facts.ts";
import { builtInGame, type Engine } from "./built-in-games.ts";
import { lockMatch, playerIdsOf } from "./match-reads.ts";

export const MATCHES: CreationQuota = {
  max: 20_000,
  what: "matches",
  count: (tx, creatorId) => tx.match.count({ where: { creatorId } }),
};

/** Describes a match to start, of any game. */
interface Draft extends Pick<Match, "scenarioId" | "sessionId" | "countsForQuests"> {
  engine: Engine;
  creatorId: number;
  playerIds: number[];
  options: unknown;
  /** This lies ahead for a match that begins with a countdown. */
  startedAt?: Date;
  setup(seed: Seed): unknown;
}

/** An engine's state is plain JSON, but its type does not tell Prisma so. */
export function asJson(value: unknown): Prisma.InputJsonValue {
  return value as Prisma.InputJsonValue;
}

export async function insertMatch(tx: Transaction, services: Services, draft: Draft): Promise<Match> {
  const { engine, creatorId, playerIds, options, scenarioId, sessionId, countsForQuests } = draft;
  await refuseOverQuota(tx, MATCHES, creatorId);
  const seed = [...getRandomValues(new Uint32Array(4))] as Seed;
  const game = await tx.game.findUniqueOrThrow({ where: { engine } });
  const match = await tx.match.create({
    data: {
      engine,
      creatorId,
      gameId: game.id,
      scenarioId,
      sessionId,
      countsForQuests,
      rulesVersion: builtInGame(draft).rules.rulesVersion,
      seed,
      options: asJson(options),
      state: asJson(draft.setup(seed)),
      startedAt: draft.startedAt ?? services.clock(),
      players: { createMany: { data: playerIds.map((playerId, seat) => ({ playerId, seat })) } },
    },
  });
  await recordEvent(tx, services, "match.started", { match });
  return match;
}

export function requireEngine(match: Pick<Match, "engine">, engine: Engine): void {
  if (match.engine !== engine) throw conflict("OTHER_ENGINE", "This match is of another game.");
}

export function requireRunning(match: Pick<Match, "status">): void {
  if (match.status !== "RUNNING") throw conflict("MATCH_OVER", "This match is over.");
}

export function requireCurrentRules(match: Match): void {
  if (match.rulesVersion !== builtInGame(match).rules.rulesVersion) {
    throw conflict(
      "OTHER_RULES",
      "This match was played under other rules, so it can be neither continued nor replayed.",
    );
  }
}

/** Lock the match, and check that it is running, before calling this. */
export async function endMatch(
  tx: Transaction,
  services: Services,
  id: number,
  status: "FINISHED" | "ABANDONED",
  winnerIds: number[] = [],
): Promise<Match> {
  if (winnerIds.length > 0)
    await tx.matchPlayer.updateMany({ where: { matchId: id, playerId: { in: winnerIds } }, data: { isWinner: true } });
  const match = await tx.match.update({ where: { id }, data: { status, finishedAt: services.clock() } });
  await recordEvent(tx, services, "match.ended", { match, winnerIds });
  return match;
}

export function secondsToStart({ status, startedAt }: Match, now: Date): number {
  return status === "RUNNING" ? Math.max(0, startedAt.getTime() - now.getTime()) / SECOND : 0;
}

export async function playsAlone(tx: Transaction, player: Player, match: Match): Promise<boolean> {
  return (await playerIdsOf(tx, match)).every((playerId) => playerId === player.id);
}

/** An admin may oversee any match, and a session's hosts the matches played in it. */
export async function canOverseeMatch(tx: Transaction, player: Player, { sessionId }: Match): Promise<boolean> {
  const session = sessionId === null ? null : await tx.session.findUnique({ where: { id: sessionId } });
  return session ? canManage(player, session) : isAdmin(player);
}

export function abandonMatch(scope: Scope, id: string): Promise<Match> {
  return inPlayerTransaction(scope, async (tx, actor) => {
    const match = await lockMatch(tx, actor, id);
    // One player of several must not be able to call off a match that they are losing.
    if (!(await playsAlone(tx, actor, match)) && !(await canOverseeMatch(tx, actor, match))) {
      throw forbidden("NOT_HOST", "Only a match's sole player, its session's hosts or an admin may abandon it.");
    }
    requireRunning(match);
    return endMatch(tx, scope, match.id, "ABANDONED");
  });
}
