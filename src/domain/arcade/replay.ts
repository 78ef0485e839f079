import { badInput } from "../../common/errors.ts";
import { pace } from "../../common/pace.ts";
import { Prisma, type Match } from "../../db/generated/client.ts";
import type { Seed } from "../../engines/random.ts";
import type { Scope } from "../core/scope.ts";
import type { Services } from "../core/services.ts";
import { builtInGame } from "./built-in-games.ts";
import { requireCurrentRules } from "./match-lifecycle.ts";
import { parsedScenario } from "./scenario-reads.ts";

/** Each engine's view is tagged with the engine's key, from which the API picks its GraphQL type. */
export interface MatchView {
  engine: string;
}

export async function viewOfMatch(scope: Scope, match: Match, turn?: number | null): Promise<MatchView> {
  turn ??= match.turn;
  if (turn < 0 || turn > match.turn) throw badInput("turn", `must be from 0 to ${match.turn}`);
  const scenario = await parsedScenario(scope.db.client, scope, match.scenarioId);
  const playback = playbackOf(match, scenario);
  const state = turn === match.turn ? match.state : await replay(scope, match, playback, turn);
  return { ...(playback.view(state) as object), engine: match.engine };
}

/** Gives turn-based and real-time engines one interface for replays. */
interface Playback {
  start(): unknown;
  advance(state: unknown, move: unknown): unknown;
  view(state: unknown): unknown;
}

function playbackOf(match: Match, scenario: unknown): Playback {
  const game = builtInGame(match);
  const seed = match.seed as Seed;
  if (game.scenario !== null) {
    return {
      start: () => game.rules.setup(scenario, seed, match.options),
      advance: (state, move) => game.rules.apply(scenario, state, move),
      view: (state) => game.rules.view(scenario, state),
    };
  }
  return {
    start: () => game.rules.setup(seed, match.options),
    advance(state, inputs = []) {
      game.rules.step(state, inputs as unknown[]);
      return state;
    },
    view: (state) => game.rules.view(state),
  };
}

async function replay({ db }: Services, match: Match, playback: Playback, turn: number): Promise<unknown> {
  requireCurrentRules(match);
  const origin = await db.client.move.findFirst({
    where: { matchId: match.id, turn: { lte: turn }, checkpoint: { not: Prisma.DbNull } },
    orderBy: { turn: "desc" },
  });
  const rows = await db.client.move.findMany({
    where: { matchId: match.id, turn: { gt: origin?.turn ?? 0, lte: turn } },
  });
  const moves = new Map(rows.map((row) => [row.turn, row.move]));
  const yieldIfDue = pace();
  await yieldIfDue();
  let state = origin?.checkpoint ?? playback.start();
  for (let next = (origin?.turn ?? 0) + 1; next <= turn; next++) {
    await yieldIfDue();
    state = playback.advance(state, moves.get(next));
  }
  return state;
}
