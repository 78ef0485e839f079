import { z } from "zod";
import { between, listOf } from "../../common/input.ts";
import {
  MAX_BALLS,
  MAX_BALLS_PER_PLAYER,
  MAX_RADIUS,
  MAX_SPEED,
  MIN_RADIUS,
  type BallBehavior,
  type BallPaint,
} from "../../engines/ballwar/settings.ts";

export const MAX_COUNTDOWN_SECONDS = 30;
export const DEFAULT_SETTINGS = { seconds: 90, ballsPerPlayer: 1, recipes: null };

const behaviors = z
  .array(z.custom<BallBehavior>())
  .min(1, "must name at least one behaviour")
  .refine((list) => new Set(list).size === list.length, "must not name a behaviour twice");

export const recipe = z.strictObject({
  behaviors,
  paint: z.custom<BallPaint>(),
  count: between(1, MAX_BALLS),
  radius: between(MIN_RADIUS, MAX_RADIUS).nullable().default(null),
  speed: between(0, MAX_SPEED).nullable().default(null),
});

export const roundSettings = z.strictObject({
  seconds: between(5, 600).default(DEFAULT_SETTINGS.seconds),
  ballsPerPlayer: between(1, MAX_BALLS_PER_PLAYER).default(DEFAULT_SETTINGS.ballsPerPlayer),
  recipes: listOf(recipe, 20).nullable().default(DEFAULT_SETTINGS.recipes),
  countdownSeconds: between(0, MAX_COUNTDOWN_SECONDS).default(0),
});

export const switching = z.strictObject({
  behaviors: behaviors.refine((list) => !list.includes("SWITCHER"), "must not hold SWITCHER itself"),
});

/** Steering is rounded, since no player can tell the difference. */
const thrustComponent = between(-1, 1).transform((value) => Math.round(value * 1000) / 1000 || 0);

export const thrust = z.strictObject({ x: thrustComponent, y: thrustComponent });
