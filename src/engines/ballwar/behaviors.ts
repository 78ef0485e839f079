import type { Behavior } from "./behavior.ts";
import { lengthOf, massOf } from "./body.ts";
import { scaleSpeed, turn } from "./physics.ts";

const CURVE_RADIANS_A_SECOND = 1;
const WANDER_RADIANS_A_SECOND = 6;
const WANDER_SLOWEST = 15;
const BREATH_SECONDS = 3;
const BREATH_SWELL = 0.4;
const COLOR_DEGREES_A_SECOND = 90;
const FRICTION_A_SECOND = 0.5;
const SPAWN_COOL_DOWN_SECONDS = 3;
/** A ball can eat another only if its radius is this many times as large. */
export const EATING_RATIO = 1.2;

function swellAt(age: number): number {
  const breaths = age / BREATH_SECONDS;
  return 1 + 2 * BREATH_SWELL * Math.abs(breaths - Math.round(breaths));
}

const definitions = {
  STRAIGHT: {},

  CURVE: {
    onTick(ball, { tickSeconds }): void {
      turn(ball, CURVE_RADIANS_A_SECOND * tickSeconds);
    },
  },

  WANDER: {
    onTick(ball, { tickSeconds, random }): void {
      const swerve = 2 * random.fraction() - 1;
      turn(ball, swerve * WANDER_RADIANS_A_SECOND * tickSeconds);
      // Turning alone would leave a ball at rest where it is.
      if (lengthOf(ball.vx, ball.vy) < WANDER_SLOWEST) {
        ball.vx += swerve * WANDER_SLOWEST;
        ball.vy += (2 * random.fraction() - 1) * WANDER_SLOWEST;
      }
    },
  },

  BREATHE: {
    onTick(ball, { tickSeconds }): void {
      ball.radius *= swellAt(ball.age + tickSeconds) / swellAt(ball.age);
    },
  },

  COLOR: {
    onTick(ball, { tickSeconds }): void {
      ball.hue += COLOR_DEGREES_A_SECOND * tickSeconds;
      if (ball.hue >= 360) ball.hue -= 360;
    },
  },

  FRICTION: {
    onTick(ball, { tickSeconds }): void {
      scaleSpeed(ball, 1 - FRICTION_A_SECOND * tickSeconds);
    },
  },

  COLLIDE: {
    onContact(_ball, _other, surroundings): void {
      surroundings.bounce();
    },
  },

  EAT: {
    onContact(ball, other, surroundings): void {
      const isTeammate = ball.playerId !== null && ball.playerId === other.playerId;
      if (isTeammate || ball.radius < other.radius * EATING_RATIO || !surroundings.remove(other)) return;
      ball.radius = Math.sqrt(massOf(ball) + massOf(other));
      surroundings.award(ball, other.worth);
    },
  },

  KILL: {
    onContact(_ball, other, surroundings): void {
      surroundings.remove(other);
    },
  },

  SPAWN: {
    onContact(ball, _other, surroundings): void {
      if (ball.age - (ball.memory.spawnedAt ?? 0) < SPAWN_COOL_DOWN_SECONDS) return;
      ball.memory.spawnedAt = ball.age;
      surroundings.copy(ball);
    },
  },

  SWITCHER: {
    onTick(ball, surroundings): void {
      surroundings.switched.onTick?.(ball, surroundings);
    },
    onContact(ball, other, surroundings): void {
      surroundings.switched.onContact?.(ball, other, surroundings);
    },
  },
} satisfies Record<string, Behavior>;

export const BEHAVIORS: Record<keyof typeof definitions, Behavior> = definitions;
