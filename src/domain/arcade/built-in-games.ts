import { adventure } from "../../engines/adventure/adventure.ts";
import type { TurnEngine } from "../../engines/engine.ts";
import { maze } from "../../engines/maze/maze.ts";

export interface BuiltInGame {
  /** How it first appears in the catalogue. */
  entry: { name: string; genres: string[]; maxPlayers: number };
  rules: TurnEngine;
  /** The one that ships, as a file under `src/engines`. */
  scenario: { name: string; file: string };
}

/** Every game that the server runs. A key is stored in the database, and is a value of the API's `Engine`. */
export const BUILT_IN_GAMES = {
  ADVENTURE: {
    entry: { name: "Guildhall Adventure", genres: ["Adventure", "Puzzle"], maxPlayers: 1 },
    rules: adventure,
    scenario: { name: "The Overdue Tide", file: "adventure/world.yaml" },
  },
  MAZE: {
    entry: { name: "Guildhall Maze", genres: ["Puzzle"], maxPlayers: 1 },
    rules: maze,
    scenario: { name: "The Three Floors", file: "maze/built-in.maze" },
  },
} satisfies Record<string, BuiltInGame>;

export type Engine = keyof typeof BUILT_IN_GAMES;

export function builtInGame({ engine }: { engine: string }): BuiltInGame {
  return BUILT_IN_GAMES[engine as Engine];
}
