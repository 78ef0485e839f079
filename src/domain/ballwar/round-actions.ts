import { isDeepStrictEqual } from "node:util";
import type { z } from "zod";
import { plus, SECOND } from "../../common/clock.ts";
import { badInput, conflict, forbidden, notFound } from "../../common/errors.ts";
import { parseId } from "../../common/id.ts";
import { parseInput } from "../../common/input.ts";
import type { Match, Session } from "../../db/generated/client.ts";
import { queryIn, type Transaction } from "../../db/transaction.ts";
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
import { canOverseeMatch, insertMatch, playsAlone, requireEngine, requireRunning } from "../arcade/match-lifecycle.ts";
import { findMatch, lockMatch } from "../arcade/match-reads.ts";
import type { Player } from "../core/player.ts";
import { recordEvent } from "../core/record-event.ts";
import { actorOf, type Scope } from "../core/scope.ts";
import { inPlayerTransaction } from "../core/transactions.ts";
import { playerIdsIn } from "../sessions/participants.ts";
import { refuseOver } from "../sessions/session-facts.ts";
import { lockManagedSession } from "../sessions/session-locks.ts";
import { playerIdsByRunningRoundId } from "./ballwar.loaders.ts";
import { inputChannel } from "./channels.ts";
import * as fields from "./round-fields.ts";
import { roundRunnerOf } from "./round-runner.ts";
import { renewLease, selectRoundsInSession } from "./rounds.sql.ts";

async function refuseSecondRound(tx: Transaction, session: Session): Promise<void> {
  const running = await queryIn(tx, selectRoundsInSession(session.id));
  if (running.length > 0) throw conflict("ROUND_RUNNING", "A round is running in this session already.");
}

function checkSize({ playerIds, ballsPerPlayer, recipes }: Settings): void {
  if (playerIds.length === 0 || playerIds.length > MAX_PLAYERS) {
    throw conflict(
      "WRONG_PLAYER_COUNT",
      `BallWar is for 1 to ${MAX_PLAYERS} players, and ${playerIds.length} are seated.`,
    );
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

type RoundInput = z.input<typeof fields.roundSettings> | null | undefined;

/** Says where a round is played and by whom. */
type Seating = (tx: Transaction, actor: Player) => Promise<{ sessionId: number | null; playerIds: number[] }>;

function startRound(scope: Scope, input: RoundInput, seat: Seating): Promise<Match> {
  const { countdownSeconds, ...chosen } = parseInput(fields.roundSettings, input ?? {});
  async function create(tx: Transaction, actor: Player): Promise<Match> {
    const { sessionId, playerIds } = await seat(tx, actor);
    const settings = { ...chosen, playerIds };
    checkSize(settings);
    const match = await insertMatch(tx, scope, {
      engine: "BALLWAR",
      creatorId: actor.id,
      scenarioId: null,
      sessionId,
      playerIds,
      options: settings,
      countsForQuests: isDeepStrictEqual(chosen, fields.DEFAULT_SETTINGS),
      startedAt: plus(scope.clock(), countdownSeconds * SECOND),
      setup: (seed) => ballWar.setup(seed, settings),
    });
    await queryIn(tx, renewLease(match.id));
    return match;
  }
  return roundRunnerOf(scope).start(actorOf(scope).id, () => inPlayerTransaction(scope, create));
}

export function startBallWar(scope: Scope, sessionId: string, input: RoundInput): Promise<Match> {
  return startRound(scope, input, async (tx, actor) => {
    const session = await lockManagedSession(tx, actor, sessionId);
    refuseOver(session, scope.clock());
    await refuseSecondRound(tx, session);
    return { sessionId: session.id, playerIds: await playerIdsIn(tx, session.id, "SEATED") };
  });
}

export function startBallWarAlone(scope: Scope, input: RoundInput): Promise<Match> {
  return startRound(scope, input, (_tx, actor) => Promise.resolve({ sessionId: null, playerIds: [actor.id] }));
}

export function settingsOfRound({ engine, options }: Match): Settings | null {
  return engine === "BALLWAR" ? (options as unknown as Settings) : null;
}

export async function steer(scope: Scope, matchId: string, direction: z.input<typeof fields.thrust>): Promise<boolean> {
  const input = { kind: "steer", playerId: actorOf(scope).id, ...parseInput(fields.thrust, direction) } as const;
  if ((await playerIdsByRunningRoundId(scope, parseId("Match", matchId))).includes(input.playerId)) {
    inputChannel.signal(scope.db, parseId("Match", matchId), input);
    return true;
  }
  const match = await findMatch(scope, matchId);
  if (!match) throw notFound("match");
  requireEngine(match, "BALLWAR");
  requireRunning(match);
  throw forbidden("NOT_IN_MATCH", "Only those who were seated when the round began may steer.");
}

function sendOverseerInput(scope: Scope, matchId: string, input: Input): Promise<boolean> {
  return inPlayerTransaction(scope, async (tx, actor) => {
    const match = await lockMatch(tx, actor, matchId);
    requireEngine(match, "BALLWAR");
    const isOwnPractice = match.sessionId === null && (await playsAlone(tx, actor, match));
    if (!isOwnPractice && !(await canOverseeMatch(tx, actor, match)))
      throw forbidden("NOT_HOST", "Only the session's hosts or an admin may do that.");
    requireRunning(match);
    await tx.match.updateMany({ where: { id: match.id }, data: { countsForQuests: false } });
    inputChannel.publish(tx, match.id, input);
    await recordEvent(tx, scope, "match.adjusted", { match });
    return true;
  });
}

export function addBalls(scope: Scope, matchId: string, recipe: z.input<typeof fields.recipe>): Promise<boolean> {
  return sendOverseerInput(scope, matchId, { kind: "add", recipe: parseInput(fields.recipe, recipe) });
}

export function switchBehaviors(
  scope: Scope,
  matchId: string,
  input: z.input<typeof fields.switching>,
): Promise<boolean> {
  return sendOverseerInput(scope, matchId, { kind: "switch", ...parseInput(fields.switching, input) });
}
