import type { Seed } from "../random.ts";
import type { Body, Vector } from "./body.ts";
import type { Size } from "./physics.ts";
import type { BallBehavior, BallPaint } from "./settings.ts";

export interface Ball extends Body {
  key: number;
  paint: BallPaint;
  behaviors: BallBehavior[];
}

export interface Player {
  id: number;
  score: number;
  thrust: Vector;
}

export interface Bounds extends Size {
  ballLimit: number;
}

/** Holds a round's whole state, as plain JSON. */
export interface Arena extends Bounds {
  tick: number;
  lastTick: number;
  targetScore: number | null;
  randomState: Seed;
  nextKey: number;
  switcher: BallBehavior[];
  players: Player[];
  balls: Ball[];
}

export const findPlayer = (arena: Arena, id: number | null): Player | undefined =>
  arena.players.find((player) => player.id === id);

export const isOut = (arena: Arena, { id }: Player): boolean => !arena.balls.some((ball) => ball.playerId === id);
