import type { Random } from "../random.ts";
import type { Body } from "./body.ts";

/** All that a behaviour may know of, or ask of, the world beyond the balls it is handed. */
export interface Surroundings {
  readonly tickSeconds: number;
  readonly random: Random;
  /** What the owner last switched to. */
  readonly switched: Behavior;
  /** False if the ball is protected, or already gone. */
  remove(ball: Body): boolean;
  /** Does nothing at the ball limit. */
  copy(ball: Body): void;
  award(ball: Body, points: number): void;
  /** Bounces the two balls in contact, once however often it is asked, if both survive the contact. */
  bounce(): void;
}

export interface Behavior {
  onTick?(ball: Body, surroundings: Surroundings): void;
  onContact?(ball: Body, other: Body, surroundings: Surroundings): void;
}
