import type { TurnEngine } from "../engine.ts";
import type { Maze } from "./level.ts";
import { parseMaze } from "./parser.ts";
import { isWon, playTurn, setUpMaze, type MazeMove, type MazeState } from "./rules.ts";
import { viewMaze, type MazeView } from "./view.ts";

export type { MazeMove, MazeView };

export const maze: TurnEngine<Maze, null, MazeState, MazeMove, MazeView> = {
  rulesVersion: 1,
  parse: parseMaze,
  setup: setUpMaze,
  apply: playTurn,
  isWon,
  view: viewMaze,
};
