import type { Seed } from "./random.ts";

/** The rules forbid a move. The message tells the player why. */
export class IllegalMove extends Error {}

/** A scenario's text cannot be played. `line` counts from 1. */
export class BrokenScenario extends Error {
  constructor(
    readonly line: number,
    cause: string,
  ) {
    super(`line ${line}: ${cause}`);
  }
}

/**
 * Holds the rules of a turn-based game for one player. Every function is pure, and changes none of its arguments.
 * `Options`, `State` and `Move` are stored as JSON, which may reorder an object's keys.
 */
export interface TurnEngine<Scenario = unknown, Options = unknown, State = unknown, Move = unknown, View = unknown> {
  /** Raise it when the same moves would give another result. */
  rulesVersion: number;
  /** Throws `BrokenScenario`, and nothing else, whatever the text. */
  parse(source: string): Scenario;
  /** Throws `BrokenScenario` for an upload that would take too long to parse. Stored scenarios are not checked. */
  checkSize?(source: string): void;
  setup(scenario: Scenario, seed: Seed, options: Options): State;
  /** Throws `IllegalMove`. A state's size must not grow with the number of moves. */
  apply(scenario: Scenario, state: State, move: Move): State;
  isWon(state: State): boolean;
  /** Only what this returns is shown to players. */
  view(scenario: Scenario, state: State): View;
}

/**
 * Holds the rules of a real-time game. It is deterministic like a `TurnEngine`, but `step` changes the state in place.
 */
export interface LiveEngine<Options = unknown, State = unknown, Input = unknown, View = unknown> {
  rulesVersion: number;
  setup(seed: Seed, options: Options): State;
  /** Advances the state by one tick. */
  step(state: State, inputs: Input[]): void;
  view(state: State): View;
}
