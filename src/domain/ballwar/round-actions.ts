import { isDeepStrictEqual } from "node:util";
import type { z } from "zod";
import { badInput, conflict, forbidden, notFound } from "../../common/errors.ts";
import { parseId } from "../../common/id.ts";
import { parseInput } from "../../common/input.ts";
import { groupBy } from "../../common/maps.ts";
import type { Transaction } from "../../db/database.ts";
import type { Match, Session } from "../../db/generated/client.ts";
import { ballWar, type Input } from "../../engines/ballwar/ballwar.ts";
import {
  DEFAULT_BALL_COUNT,
  massLimit,
  MAX_BALLS,
  MAX_PLAYERS,
  MAX_RANDOM_RADIUS,
  type Settings,
} from "../../engines/ballwar/settings.ts";
import { STANDARD_BOUNDS } from "../../engines/ballwar/setup.ts";
import { STARTING_RADIUS } from "../../engines/ballwar/steering.ts";
import { batchOf, sql } from "../../db/sql.ts";
import { insertMatch, oversees, requireEngine, requireRunning } from "../arcade/match-life.ts";
import { findMatch, lockMatch } from "../arcade/match-reads.ts";
import { act } from "../core/act.ts";
import { batched } from "../core/batched.ts";
import type { Player } from "../core/player.ts";
import { actorOf, type Scope } from "../core/scope.ts";
import { playerIdsIn } from "../sessions/participants.ts";
import { refuseEnded } from "../sessions/seats.ts";
import { lockManagedSession } from "../sessions/session-access.ts";
import { publishChange } from "../sessions/session-news.ts";
import { hostOf } from "./host.ts";
import { IS_LIVE_ROUND, renewLease } from "./lease.ts";
import * as fields from "./round-fields.ts";
import { intents } from "./signals.ts";

async function refuseFurtherRound(tx: Transaction, session: Session): Promise<void> {
  const running = await tx.$queryRaw<
    unknown[]
  >`SELECT id FROM matches WHERE "sessionId" = ${session.id} AND ${IS_LIVE_ROUND}`;
  if (running.length > 0) throw conflict("A round is running in this session already.");
}

function checkSize({ playerIds, ballsPerPlayer, recipes }: Settings): void {
  if (playerIds.length === 0 || playerIds.length > MAX_PLAYERS) {
    throw conflict(`BallWar is for 1 to ${MAX_PLAYERS} players, and ${playerIds.length} are seated.`);
  }
  const others = recipes?.reduce((sum, { count }) => sum + count, 0) ?? DEFAULT_BALL_COUNT;
  if (playerIds.length * ballsPerPlayer + others > MAX_BALLS) {
    throw badInput("recipes", `must come to at most ${MAX_BALLS} balls, together with the players' own`);
  }
  const mass = (recipes ?? []).reduce((sum, { count, radius }) => sum + count * (radius ?? MAX_RANDOM_RADIUS) ** 2, 0);
  if (mass + playerIds.length * ballsPerPlayer * STARTING_RADIUS ** 2 > massLimit(STANDARD_BOUNDS)) {
    throw badInput("recipes", "must leave room in the arena. Ask for fewer or smaller balls");
  }
}

export function startBallWar(
  scope: Scope,
  sessionId: string,
  input: z.input<typeof fields.roundSettings> | null | undefined,
): Promise<Match> {
  const chosen = parseInput(fields.roundSettings, input ?? {});
  async function create(tx: Transaction, actor: Player): Promise<Match> {
    const session = await lockManagedSession(tx, actor, sessionId);
    refuseEnded(session, scope.clock());
    await refuseFurtherRound(tx, session);
    const settings = { ...chosen, playerIds: await playerIdsIn(tx, session.id, "SEATED") };
    checkSize(settings);
    const match = await insertMatch(tx, scope, {
      engine: "BALLWAR",
      scenarioId: null,
      sessionId: session.id,
      playerIds: settings.playerIds,
      options: settings,
      countsForQuests: isDeepStrictEqual(chosen, fields.DEFAULT_SETTINGS),
      setup: (seed) => ballWar.setup(seed, settings),
    });
    await renewLease(tx, match.id);
    // This is how the other players learn that the round has begun.
    publishChange(tx, session);
    return match;
  }
  return hostOf(scope).start(actorOf(scope).id, () => act(scope, create));
}

/** Steering comes many times a second, so its check reads nothing of the arena. */
const playersOfLiveRound = batched<number, number[]>(async ({ db }, matchIds) => {
  const rows = await db.query<{ id: number; playerId: number }>(sql`
    SELECT id, "playerId" FROM matches JOIN match_players ON "matchId" = id
    WHERE id = ANY(${batchOf(matchIds)}) AND ${IS_LIVE_ROUND}`);
  const byMatch = groupBy(rows, ({ id }) => id);
  return matchIds.map((id) => (byMatch.get(id) ?? []).map(({ playerId }) => playerId));
});

export async function steer(scope: Scope, matchId: string, direction: z.input<typeof fields.thrust>): Promise<boolean> {
  const input = { kind: "steer", playerId: actorOf(scope).id, ...parseInput(fields.thrust, direction) } as const;
  if ((await playersOfLiveRound(scope, parseId(matchId))).includes(input.playerId)) {
    intents.signal(scope.db, parseId(matchId), input);
    return true;
  }
  const match = await findMatch(scope, matchId);
  if (!match) throw notFound("match");
  requireEngine(match, "BALLWAR");
  requireRunning(match);
  throw forbidden("Only those who were seated when the round began may steer.");
}

function intervene(scope: Scope, matchId: string, input: Input): Promise<boolean> {
  return act(scope, async (tx, actor) => {
    const match = await lockMatch(tx, actor, matchId);
    requireEngine(match, "BALLWAR");
    if (!(await oversees(tx, actor, match))) throw forbidden("Only the session's owner or an admin may do that.");
    requireRunning(match);
    await tx.match.updateMany({ where: { id: match.id }, data: { countsForQuests: false } });
    intents.publish(tx, match.id, input);
    return true;
  });
}

export function addBalls(scope: Scope, matchId: string, recipe: z.input<typeof fields.recipe>): Promise<boolean> {
  return intervene(scope, matchId, { kind: "add", recipe: parseInput(fields.recipe, recipe) });
}

export function switchBehaviors(
  scope: Scope,
  matchId: string,
  input: z.input<typeof fields.switching>,
): Promise<boolean> {
  return intervene(scope, matchId, { kind: "switch", ...parseInput(fields.switching, input) });
}

/** Takes a player's balls out of every running round. */
export async function leaveRounds(tx: Transaction, { id: playerId }: Player): Promise<void> {
  const rounds = await tx.$queryRaw<{ id: number }[]>`
    SELECT id FROM matches JOIN match_players ON "matchId" = id WHERE "playerId" = ${playerId} AND ${IS_LIVE_ROUND}`;
  for (const { id } of rounds) intents.publish(tx, id, { kind: "leave", playerId });
}
