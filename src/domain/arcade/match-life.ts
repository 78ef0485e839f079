import { getRandomValues } from "node:crypto";
import { conflict, forbidden } from "../../common/errors.ts";
import type { Transaction } from "../../db/database.ts";
import { Channel } from "../../db/events/event-bus.ts";
import type { Match, Prisma } from "../../db/generated/client.ts";
import type { Seed } from "../../engines/random.ts";
import { act } from "../core/act.ts";
import type { Player } from "../core/player.ts";
import { isAdmin, type Scope, type Services } from "../core/scope.ts";
import { settleByWin } from "../quests/quest-steps.ts";
import { builtInGame, type Engine } from "./built-in-games.ts";
import { lockMatch, playerIdsOf } from "./match-reads.ts";

// How a match of any game begins and ends.

/** By match. */
export const matchChanges = new Channel<null>("match");

interface Draft extends Pick<Match, "scenarioId" | "sessionId" | "countsForQuests"> {
  engine: Engine;
  playerIds: number[];
  options: unknown;
  setup(seed: Seed): unknown;
}

/** Engines promise plain data, which their types cannot show to Prisma. */
export function asJson(value: unknown): Prisma.InputJsonValue {
  return value as Prisma.InputJsonValue;
}

export async function insertMatch(tx: Transaction, services: Services, draft: Draft): Promise<Match> {
  const { engine, playerIds, options, scenarioId, sessionId, countsForQuests } = draft;
  const seed = [...getRandomValues(new Uint32Array(4))] as Seed;
  const game = await tx.game.findUniqueOrThrow({ where: { engine } });
  return tx.match.create({
    data: {
      engine,
      gameId: game.id,
      scenarioId,
      sessionId,
      countsForQuests,
      rulesVersion: builtInGame(draft).rules.rulesVersion,
      seed,
      options: asJson(options),
      state: asJson(draft.setup(seed)),
      startedAt: services.clock(),
      players: { createMany: { data: playerIds.map((playerId, seat) => ({ playerId, seat })) } },
    },
  });
}

export function requireEngine(match: Pick<Match, "engine">, engine: Engine): void {
  if (match.engine !== engine) throw conflict("This match is of another game.");
}

export function requireRunning(match: Pick<Match, "status">): void {
  if (match.status !== "RUNNING") throw conflict("This match is over.");
}

export function requireCurrentRules(match: Match): void {
  if (match.rulesVersion !== builtInGame(match).rules.rulesVersion) {
    throw conflict("This match was played under other rules, so it can be neither continued nor replayed.");
  }
}

/** Ends a locked, running match, and pays its winners' quests. */
export async function endMatch(
  tx: Transaction,
  services: Services,
  match: Pick<Match, "id" | "gameId" | "startedAt" | "countsForQuests">,
  status: "FINISHED" | "ABANDONED",
  winnerIds: number[] = [],
): Promise<Match> {
  if (winnerIds.length > 0) {
    await tx.matchPlayer.updateMany({
      where: { matchId: match.id, playerId: { in: winnerIds } },
      data: { isWinner: true },
    });
    if (match.countsForQuests) await settleByWin(tx, services, winnerIds, match);
  }
  matchChanges.publish(tx, match.id, null);
  return tx.match.update({ where: { id: match.id }, data: { status, finishedAt: services.clock() } });
}

/** Whether the player is an admin, or owns the match's session. */
export async function oversees(tx: Transaction, player: Player, { sessionId }: Match): Promise<boolean> {
  return isAdmin(player) || (await tx.session.count({ where: { id: sessionId ?? 0, ownerId: player.id } })) > 0;
}

export function abandonMatch(scope: Scope, id: string): Promise<Match> {
  return act(scope, async (tx, actor) => {
    const match = await lockMatch(tx, actor, id);
    // One player of several must not be able to call off a match that they are losing.
    const playsAlone = (await playerIdsOf(tx, match)).every((playerId) => playerId === actor.id);
    if (!playsAlone && !(await oversees(tx, actor, match))) {
      throw forbidden("Only a match's sole player, its session's owner or an admin may abandon it.");
    }
    requireRunning(match);
    return endMatch(tx, scope, match, "ABANDONED");
  });
}
