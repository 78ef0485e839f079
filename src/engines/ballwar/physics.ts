import { clamp, lengthOf, massOf, type Body } from "./body.ts";

export interface Size {
  width: number;
  height: number;
}

export function scaleSpeed(body: Body, factor: number): void {
  body.vx *= factor;
  body.vy *= factor;
}

/** Turns the velocity by about `radians`. It avoids sine and cosine, whose results may differ between platforms. */
export function turn(body: Body, radians: number): void {
  const half = radians / 2;
  const cosine = (1 - half * half) / (1 + half * half);
  const sine = radians / (1 + half * half);
  const { vx, vy } = body;
  body.vx = vx * cosine - vy * sine;
  body.vy = vx * sine + vy * cosine;
}

/** Pushes two touching bodies apart and, unless they are already parting, bounces them elastically. */
export function bounce(a: Body, b: Body): void {
  const distance = lengthOf(b.x - a.x, b.y - a.y);
  // Equal centres have no line between them, so any direction will do.
  const normalX = distance === 0 ? 1 : (b.x - a.x) / distance;
  const normalY = distance === 0 ? 0 : (b.y - a.y) / distance;
  const overlap = Math.max(0, a.radius + b.radius - distance);
  const closingSpeed = Math.max(0, (a.vx - b.vx) * normalX + (a.vy - b.vy) * normalY);
  const recoil = (body: Body, share: number): void => {
    body.x += share * overlap * normalX;
    body.y += share * overlap * normalY;
    body.vx += share * 2 * closingSpeed * normalX;
    body.vy += share * 2 * closingSpeed * normalY;
  };
  const totalMass = massOf(a) + massOf(b);
  recoil(a, -massOf(b) / totalMass);
  recoil(b, massOf(a) / totalMass);
}

export function reflectOffWalls(body: Body, { width, height }: Size): void {
  const x = clamp(body.x, body.radius, width - body.radius);
  const y = clamp(body.y, body.radius, height - body.radius);
  if ((body.x - x) * body.vx > 0) body.vx = -body.vx;
  if ((body.y - y) * body.vy > 0) body.vy = -body.vy;
  body.x = x;
  body.y = y;
}
