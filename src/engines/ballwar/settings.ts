import type { BEHAVIORS } from "./behaviors.ts";

export type BallBehavior = keyof typeof BEHAVIORS;
export type BallPaint = "BALL" | "SQUARE" | "TRIANGLE" | "FISH" | "PLANET";

export interface Recipe {
  behaviors: BallBehavior[];
  paint: BallPaint;
  count: number;
  /** When this or the speed is null, each ball gets a random one. */
  radius: number | null;
  speed: number | null;
}

export interface Settings {
  playerIds: number[];
  seconds: number;
  ballsPerPlayer: number;
  /** Null selects the default mix. */
  recipes: Recipe[] | null;
}

export const TICKS_PER_SECOND = 30;
export const MAX_BALLS = 300;
export const MAX_PLAYERS = 8;
export const MAX_BALLS_PER_PLAYER = 5;
export const MIN_RADIUS = 2;
export const MAX_RADIUS = 200;
export const MAX_RANDOM_RADIUS = 11;
/** This is in units a second. */
export const MAX_SPEED = 600;

/** Balls may cover about 60% of the arena. In a denser crowd, contacts and a tick's cost grow with the square of their number. */
export function massLimit({ width, height }: { width: number; height: number }): number {
  return (width * height) / 5;
}

// Views do not show behaviours, so the dangerous balls each have a paint to themselves.
export const DEFAULT_MIX: Recipe[] = [
  { behaviors: ["WANDER", "COLLIDE"], paint: "FISH", count: 36, radius: null, speed: null },
  { behaviors: ["CURVE", "COLOR"], paint: "BALL", count: 14, radius: 7, speed: 70 },
  { behaviors: ["SWITCHER", "COLLIDE"], paint: "SQUARE", count: 8, radius: 9, speed: 30 },
  { behaviors: ["BREATHE", "FRICTION", "COLLIDE"], paint: "BALL", count: 4, radius: 19, speed: 40 },
  { behaviors: ["EAT", "COLLIDE"], paint: "PLANET", count: 2, radius: 32, speed: 35 },
  { behaviors: ["KILL"], paint: "TRIANGLE", count: 1, radius: 10, speed: 45 },
];
export const DEFAULT_BALL_COUNT = DEFAULT_MIX.reduce((sum, { count }) => sum + count, 0);
