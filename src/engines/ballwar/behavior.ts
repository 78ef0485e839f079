import type { Random } from "../random.ts";
import type { Body } from "./body.ts";

/** A behaviour can reach the rest of the arena only through this. */
export interface Surroundings {
  readonly tickSeconds: number;
  readonly random: Random;
  /** This is the behaviour that the owner last switched to. */
  readonly switched: Behavior;
  /** Returns false if the ball is protected or already gone. */
  remove(ball: Body): boolean;
  /** Does nothing at the ball limit. */
  copy(ball: Body): void;
  award(ball: Body, points: number): void;
  /** Bounces the two touching balls if both survive. Calling it twice in one contact still bounces them once. */
  bounce(): void;
}

export interface Behavior {
  onTick?(ball: Body, surroundings: Surroundings): void;
  onContact?(ball: Body, other: Body, surroundings: Surroundings): void;
}
