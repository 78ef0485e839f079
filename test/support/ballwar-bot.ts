import type { BallWarView } from "../../src/engines/ballwar/ballwar.ts";
import { EATING_RATIO } from "../../src/engines/ballwar/behaviors.ts";
import { lengthOf } from "../../src/engines/ballwar/body.ts";

const WARY_GAP = 90;
const LOOK_AHEAD_SECONDS = 0.3;

/** Chases the best meal for the distance, and veers off triangles and whatever might eat it. */
export function steer(view: BallWarView, playerId: number | string): { x: number; y: number } {
  const isMine = (ball) => String(ball.playerId) === String(playerId);
  const [me] = view.balls.filter(isMine).sort((a, b) => b.radius - a.radius);
  if (!me) return { x: 0, y: 0 };

  let meal = { x: 0, y: 0, appeal: 0 };
  const escape = { x: 0, y: 0 };
  for (const ball of view.balls) {
    if (isMine(ball)) continue;
    const dx = ball.x - me.x + ball.vx * LOOK_AHEAD_SECONDS;
    const dy = ball.y - me.y + ball.vy * LOOK_AHEAD_SECONDS;
    const distance = lengthOf(dx, dy) || 1;
    const gap = Math.max(1, distance - me.radius - ball.radius);
    const isHunter = ball.paint === "PLANET" || ball.playerId !== null;
    if (ball.paint === "TRIANGLE" || (isHunter && ball.radius > me.radius * 1.1)) {
      const fear = 3 * Math.max(0, 1 - gap / WARY_GAP);
      escape.x -= (fear * dx) / distance;
      escape.y -= (fear * dy) / distance;
    } else if (me.radius > ball.radius * EATING_RATIO) {
      const appeal = ball.radius / (gap + 20);
      if (appeal > meal.appeal) meal = { x: dx / distance, y: dy / distance, appeal };
    }
  }

  const [x, y] = [meal.x + escape.x, meal.y + escape.y];
  const largest = Math.max(Math.abs(x), Math.abs(y)) || 1;
  return { x: x / largest, y: y / largest };
}
