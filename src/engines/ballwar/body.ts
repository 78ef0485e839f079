export interface Vector {
  x: number;
  y: number;
}

export interface Circle extends Vector {
  radius: number;
}

/** Holds the parts of a ball that physics and behaviours use. */
export interface Body extends Circle {
  /** Speeds are in units a second. */
  vx: number;
  vy: number;
  /** The hue is in degrees, from 0 up to 360. */
  hue: number;
  /** The age is in seconds. */
  age: number;
  /** Eating this ball earns this many points. */
  worth: number;
  playerId: number | null;
  /** Behaviours keep values here between ticks, each under its own names. */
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
