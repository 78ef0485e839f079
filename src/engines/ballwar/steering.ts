import { lengthOf, type Body, type Vector } from "./body.ts";
import { TICKS_PER_SECOND } from "./settings.ts";

export const STARTING_RADIUS = 18;
const STARTING_TOP_SPEED = 150;
/** Each tick closes this fraction of the gap between a ball's velocity and the one that its player wants. */
const GRIP = 4 / TICKS_PER_SECOND;

/** Diagonal thrust is no stronger than straight thrust. */
export function limitThrust({ x, y }: Vector): Vector {
  const excess = Math.max(1, lengthOf(x, y));
  return Number.isFinite(excess) ? { x: x / excess, y: y / excess } : { x: 0, y: 0 };
}

export function applyThrust(ball: Body, thrust: Vector): void {
  // Growth costs speed, so that prey can get away.
  const topSpeed = STARTING_TOP_SPEED * Math.sqrt(STARTING_RADIUS / ball.radius);
  ball.vx += (thrust.x * topSpeed - ball.vx) * GRIP;
  ball.vy += (thrust.y * topSpeed - ball.vy) * GRIP;
}
