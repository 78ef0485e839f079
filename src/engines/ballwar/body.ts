export interface Vector {
  x: number;
  y: number;
}

export interface Circle extends Vector {
  radius: number;
}

/** A ball as physics and behaviours see it. */
export interface Body extends Circle {
  /** In units a second. */
  vx: number;
  vy: number;
  /** In degrees, from 0 up to 360. */
  hue: number;
  /** In seconds. */
  age: number;
  /** The points that eating it earns. */
  worth: number;
  playerId: number | null;
  /** What behaviours keep between ticks, each under names of its own. */
  memory: Record<string, number>;
}

export const lengthOf = (x: number, y: number): number => Math.sqrt(x * x + y * y);
export const clamp = (value: number, low: number, high: number): number => Math.min(Math.max(value, low), high);
export const massOf = ({ radius }: Circle): number => radius * radius;

export function touches(a: Circle, b: Circle): boolean {
  const dx = b.x - a.x;
  const dy = b.y - a.y;
  const reach = a.radius + b.radius;
  return dx * dx + dy * dy < reach * reach;
}
