import { z } from "zod";
import { conflict, forbidden, Refusal } from "../../common/errors.ts";
import { filled, line, parseInput } from "../../common/input.ts";
import type { Match } from "../../db/generated/client.ts";
import type { Transaction } from "../../db/transaction.ts";
import { IllegalMove } from "../../engines/engine.ts";
import type { Player } from "../core/player.ts";
import { recordEvent } from "../core/record-event.ts";
import type { Scope } from "../core/scope.ts";
import { inPlayerTransaction } from "../core/transactions.ts";
import { hostIdsOf, refuseOver } from "../sessions/session-facts.ts";
import { lockSession } from "../sessions/session-locks.ts";
import { turnEngine, type Engine } from "./built-in-games.ts";
import {
  asJson,
  endMatch,
  insertMatch,
  requireCurrentRules,
  requireEngine,
  requireRunning,
} from "./match-lifecycle.ts";
import { lockMatch, playerIdsOf } from "./match-reads.ts";
import { lockScenario, parsedScenario } from "./scenario-reads.ts";

export const MAX_TURNS = 5000;
const MAX_RUNNING = 20;
const TURNS_PER_CHECKPOINT = 100;

export interface MatchSetting {
  scenarioId?: string | null;
  sessionId?: string | null;
}

async function lockOwnSession(tx: Transaction, scope: Scope, actor: Player, id: string): Promise<number> {
  const { session, status } = await lockSession(tx, actor, id);
  if (status !== "SEATED" && !hostIdsOf(session).includes(actor.id))
    throw forbidden("NOT_SEATED", "Join the session to play in it.");
  refuseOver(session, scope.clock());
  return session.id;
}

export function startMatch(scope: Scope, engine: Engine, setting: MatchSetting, options: object = {}): Promise<Match> {
  return inPlayerTransaction(
    scope,
    async (tx, actor) => {
      const running = await tx.matchPlayer.count({ where: { playerId: actor.id, match: { status: "RUNNING" } } });
      if (running >= MAX_RUNNING)
        throw conflict("LIMIT_REACHED", `You have ${MAX_RUNNING} matches running. Finish or abandon one first.`);
      const sessionId =
        typeof setting.sessionId === "string" ? await lockOwnSession(tx, scope, actor, setting.sessionId) : null;
      const { id: scenarioId, isBuiltIn } = await lockScenario(tx, engine, setting.scenarioId);
      const scenario = await parsedScenario(tx, scope, scenarioId);
      return insertMatch(tx, scope, {
        engine,
        creatorId: actor.id,
        scenarioId,
        sessionId,
        options,
        playerIds: [actor.id],
        countsForQuests: isBuiltIn,
        setup: (seed) => turnEngine({ engine }).setup(scenario, seed, options),
      });
    },
    "NO KEY UPDATE",
  );
}

const adventurer = z.strictObject({ characterName: filled(line(60)) });

export function startAdventure(scope: Scope, characterName: string, setting: MatchSetting): Promise<Match> {
  return startMatch(scope, "ADVENTURE", setting, parseInput(adventurer, { characterName }));
}

export interface Turn {
  matchId: string;
  /** This is the match's turn as the player last saw it. */
  turn: number;
}

export function makeMove(scope: Scope, engine: Engine, { matchId, turn: seen }: Turn, move: unknown): Promise<Match> {
  const rules = turnEngine({ engine });
  return inPlayerTransaction(scope, async (tx, actor) => {
    const match = await lockMatch(tx, actor, matchId);
    if (!(await playerIdsOf(tx, match)).includes(actor.id))
      throw forbidden("NOT_IN_MATCH", "Only the match's player may move.");
    requireEngine(match, engine);
    if (seen !== match.turn) {
      throw new Refusal(
        "STALE_MOVE",
        "STALE_MOVE",
        `The match is at turn ${match.turn}, not ${seen}. Read it again, then move.`,
      );
    }
    requireRunning(match);
    requireCurrentRules(match);

    const scenario = await parsedScenario(tx, scope, match.scenarioId);
    const state = asJson(refusingIllegal(() => rules.apply(scenario, match.state, move)));
    const turn = match.turn + 1;
    await tx.move.create({
      data: {
        matchId: match.id,
        turn,
        move: asJson(move),
        ...(turn % TURNS_PER_CHECKPOINT === 0 && { checkpoint: state }),
      },
    });
    const moved = await tx.match.update({ where: { id: match.id }, data: { state, turn } });
    if (rules.isWon(state)) return endMatch(tx, scope, match.id, "FINISHED", [actor.id]);
    if (turn === MAX_TURNS) return endMatch(tx, scope, match.id, "FINISHED");
    await recordEvent(tx, scope, "match.moved", { match: moved });
    return moved;
  });
}

function refusingIllegal<State>(apply: () => State): State {
  try {
    return apply();
  } catch (error) {
    throw error instanceof IllegalMove ? new Refusal("ILLEGAL_MOVE", "ILLEGAL_MOVE", error.message) : error;
  }
}
