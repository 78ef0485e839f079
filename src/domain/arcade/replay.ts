import { badInput } from "../../common/errors.ts";
import { pace } from "../../common/pace.ts";
import type { Match, Move } from "../../db/generated/client.ts";
import type { Seed } from "../../engines/random.ts";
import { sql } from "../../db/sql.ts";
import type { Scope, Services } from "../core/scope.ts";
import { builtInGame } from "./built-in-games.ts";
import { requireCurrentRules } from "./match-life.ts";
import { parsedScenario } from "./scenario-reads.ts";

/** An engine's view, and whose it is. */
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

/** What both kinds of engine do, in one form. */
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
  const rows = await db.query<Move>(sql`
    SELECT * FROM moves WHERE "matchId" = ${match.id} AND turn <= ${turn} AND turn >= coalesce(
      (SELECT max(turn) FROM moves WHERE "matchId" = ${match.id} AND turn <= ${turn} AND checkpoint IS NOT NULL), 0)
    ORDER BY turn`);
  const breathe = pace();
  const moves = new Map(rows.map((row) => [row.turn, row.move]));
  const origin = rows.find(({ checkpoint }) => checkpoint !== null);
  await breathe();
  let state = origin?.checkpoint ?? playback.start();
  for (let next = (origin?.turn ?? 0) + 1; next <= turn; next++) {
    await breathe();
    state = playback.advance(state, moves.get(next));
  }
  return state;
}
