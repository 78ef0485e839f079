import { isOut, type Arena, type Ball } from "./arena.ts";
import { colorOf } from "./colors.ts";
import type { BallBehavior } from "./settings.ts";

export interface BallView extends Pick<Ball, "key" | "x" | "y" | "vx" | "vy" | "radius" | "paint" | "playerId"> {
  color: string;
}

export interface BallWarView {
  tick: number;
  ticksLeft: number;
  width: number;
  height: number;
  targetScore: number | null;
  switcher: BallBehavior[];
  balls: BallView[];
  scores: { playerId: number; score: number; isOut: boolean }[];
}

// Adding zero turns a negative zero, which JSON cannot carry, into zero.
const toTenths = (value: number): number => Math.round(value * 10) / 10 + 0;

export function viewArena(arena: Arena): BallWarView {
  return {
    tick: arena.tick,
    ticksLeft: Math.max(0, arena.lastTick - arena.tick),
    width: arena.width,
    height: arena.height,
    targetScore: arena.targetScore,
    switcher: [...arena.switcher],
    balls: arena.balls.map((ball) => ({
      key: ball.key,
      x: toTenths(ball.x),
      y: toTenths(ball.y),
      vx: toTenths(ball.vx),
      vy: toTenths(ball.vy),
      radius: toTenths(ball.radius),
      color: colorOf(ball),
      paint: ball.paint,
      playerId: ball.playerId,
    })),
    scores: arena.players.map((player) => ({ playerId: player.id, score: player.score, isOut: isOut(arena, player) })),
  };
}
