import { badInput } from "../../common/errors.ts";
import { pace } from "../../common/pace.ts";
import type { Match, Move } from "../../db/generated/client.ts";
import type { Seed } from "../../engines/random.ts";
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
  const state = turn === match.turn ? match.state : await replay(scope, match, scenario, turn);
  return { ...(builtInGame(match).rules.view(scenario, state) as object), engine: match.engine };
}

async function replay({ db }: Services, match: Match, scenario: unknown, turn: number): Promise<unknown> {
  requireCurrentRules(match);
  const { rules } = builtInGame(match);
  const moves = await db.client.$queryRaw<Move[]>`
    SELECT * FROM moves WHERE "matchId" = ${match.id} AND turn <= ${turn} AND turn >= coalesce(
      (SELECT max(turn) FROM moves WHERE "matchId" = ${match.id} AND turn <= ${turn} AND checkpoint IS NOT NULL), 0)
    ORDER BY turn`;
  const breathe = pace();
  let state = rules.setup(scenario, match.seed as Seed, match.options);
  for (const { move, checkpoint } of moves) {
    state = checkpoint ?? rules.apply(scenario, state, move);
    await breathe();
  }
  return state;
}
