import { badInput } from "../../common/errors.ts";
import { adventure } from "../../engines/adventure/adventure.ts";
import { ballWar } from "../../engines/ballwar/ballwar.ts";
import { MAX_PLAYERS } from "../../engines/ballwar/settings.ts";
import type { LiveEngine, TurnEngine } from "../../engines/engine.ts";
import { maze } from "../../engines/maze/maze.ts";

/** Describes a built-in game's entry in the catalogue. */
export interface Entry {
  name: string;
  genres: string[];
  maxPlayers: number;
}

/** `file` is relative to `src/engines`. */
export interface ShippedScenario {
  name: string;
  file: string;
}

export type BuiltInGame =
  { entry: Entry; rules: TurnEngine; scenario: ShippedScenario } | { entry: Entry; rules: LiveEngine; scenario: null };

/** Lists every game that the server runs. Each key is stored in the database, and is a value of the API's `Engine`. */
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
  BALLWAR: {
    entry: { name: "BallWar", genres: ["Action", "Party"], maxPlayers: MAX_PLAYERS },
    rules: ballWar,
    scenario: null,
  },
} satisfies Record<string, BuiltInGame>;

export type Engine = keyof typeof BUILT_IN_GAMES;

export function builtInGame({ engine }: { engine: string }): BuiltInGame {
  return BUILT_IN_GAMES[engine as Engine];
}

export function turnEngine(of: { engine: string }): TurnEngine {
  const game = builtInGame(of);
  if (game.scenario === null)
    throw badInput("engine", `must be a game with scenarios, and ${game.entry.name} has none`);
  return game.rules;
}
