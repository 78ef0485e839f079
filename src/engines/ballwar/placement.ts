import type { Random } from "../random.ts";
import type { Arena, Ball } from "./arena.ts";
import { lengthOf, massOf, type Vector } from "./body.ts";
import { massLimit, MAX_RANDOM_RADIUS, type Recipe } from "./settings.ts";
import { STARTING_RADIUS } from "./steering.ts";

const MASS_PER_POINT = 10;
const GAP_BETWEEN_PLAYERS = 500;
const GAP_FROM_PLAYERS = 100;
const PLACING_TRIES = 20;

type Newcomer = Omit<Ball, "key" | "worth">;

const between = (random: Random, low: number, high: number): number => low + (high - low) * random.fraction();

function randomDirection(random: Random): Vector {
  for (;;) {
    const x = between(random, -1, 1);
    const y = between(random, -1, 1);
    const length = lengthOf(x, y);
    if (length > 0 && length <= 1) return { x: x / length, y: y / length };
  }
}

/** Finds a spot at least `wantedGap` from every player's ball, or else the best spot that was tried. */
function findSpot(arena: Arena, random: Random, radius: number, wantedGap: number): Vector {
  const steered = arena.balls.filter((ball) => ball.playerId !== null);
  let best = { x: 0, y: 0, gap: -Infinity };
  for (let tries = 0; tries < PLACING_TRIES && best.gap < wantedGap; tries++) {
    const x = between(random, radius, arena.width - radius);
    const y = between(random, radius, arena.height - radius);
    const gap = Math.min(...steered.map((ball) => lengthOf(ball.x - x, ball.y - y) - ball.radius - radius));
    if (gap > best.gap) best = { x, y, gap };
  }
  return best;
}

function hasRoom({ balls, ballLimit, width, height }: Arena, radius: number): boolean {
  if (balls.length >= ballLimit) return false;
  return balls.reduce((mass, ball) => mass + massOf(ball), radius * radius) <= massLimit({ width, height });
}

function addBall(arena: Arena, newcomer: Newcomer): void {
  const { x, y, vx, vy, radius, hue, age, playerId, paint } = newcomer;
  const worth = Math.max(1, Math.round(massOf(newcomer) / MASS_PER_POINT));
  const behaviors = [...newcomer.behaviors];
  const memory = { ...newcomer.memory };
  // Naming each field gives all balls one layout in memory, which keeps ticks fast.
  arena.balls.push({ key: arena.nextKey++, x, y, vx, vy, radius, hue, age, worth, playerId, paint, behaviors, memory });
}

export function dropPlayerBall(arena: Arena, random: Random, playerId: number, hue: number): void {
  const radius = STARTING_RADIUS;
  const { x, y } = findSpot(arena, random, radius, GAP_BETWEEN_PLAYERS);
  const behaviors: Ball["behaviors"] = ["EAT", "COLLIDE"];
  addBall(arena, { x, y, vx: 0, vy: 0, radius, hue, age: 0, playerId, paint: "BALL", behaviors, memory: {} });
}

export function dropRecipe(arena: Arena, random: Random, recipe: Recipe): void {
  const { behaviors, paint } = recipe;
  const hue = random.below(360);
  for (let dropped = 0; dropped < recipe.count; dropped++) {
    const radius = recipe.radius ?? between(random, 5, MAX_RANDOM_RADIUS);
    if (!hasRoom(arena, radius)) return;
    const speed = recipe.speed ?? between(random, 20, 50);
    const { x, y } = findSpot(arena, random, radius, GAP_FROM_PLAYERS);
    const heading = randomDirection(random);
    const [vx, vy] = [heading.x * speed, heading.y * speed];
    addBall(arena, { x, y, vx, vy, radius, hue, age: 0, playerId: null, paint, behaviors, memory: {} });
  }
}

/** The copy starts just clear of its parent, heading away at the parent's speed. */
export function dropCopy(arena: Arena, random: Random, parent: Ball): void {
  if (!hasRoom(arena, parent.radius)) return;
  const heading = randomDirection(random);
  const distance = 2 * parent.radius + 1;
  const speed = lengthOf(parent.vx, parent.vy);
  addBall(arena, {
    ...parent,
    x: parent.x + heading.x * distance,
    y: parent.y + heading.y * distance,
    vx: heading.x * speed,
    vy: heading.y * speed,
  });
}
