import { winningMoves } from "./adventure-solver.ts";
import type { Client } from "./client.ts";
import * as op from "./generated/operations.ts";
import { nextMove } from "./maze-bot.ts";

export async function builtInGameId(client: Client, engine: string) {
  const { nodes } = await client.ok("{ games(filter: { isBuiltIn: true }) { nodes { id engine } } }");
  return nodes.find((game) => game.engine === engine).id;
}

/** Each gives the match as it was after every turn, from the start on. */
export async function winMaze(player: Client, match) {
  const history = [match];
  while (match.status === "RUNNING") {
    match = await player.ok(op.MoveInMaze, { id: match.id, turn: match.turn, move: nextMove(match.view) });
    history.push(match);
  }
  return history;
}

export async function winAdventure(player: Client, match) {
  const history = [match];
  for (const [turn, key] of winningMoves().entries())
    history.push(await player.ok(op.Choose, { id: match.id, turn, key }));
  return history;
}
