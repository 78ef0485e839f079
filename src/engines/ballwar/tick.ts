import { Random } from "../random.ts";
import { findPlayer, type Arena, type Ball } from "./arena.ts";
import type { Behavior, Surroundings } from "./behavior.ts";
import { BEHAVIORS } from "./behaviors.ts";
import { clamp, lengthOf, touches, type Body } from "./body.ts";
import { findContacts } from "./grid.ts";
import { applyInput, type Input } from "./inputs.ts";
import { bounce, reflectOffWalls, scaleSpeed } from "./physics.ts";
import { dropCopy } from "./placement.ts";
import { MAX_RADIUS, MAX_SPEED, MIN_RADIUS, TICKS_PER_SECOND, type BallBehavior } from "./settings.ts";
import { applyThrust } from "./steering.ts";

const PROTECTED_TICKS = 3 * TICKS_PER_SECOND;

/** Plays one tick, and acts as the behaviours' `Surroundings` during it. */
class Tick implements Surroundings {
  readonly tickSeconds = 1 / TICKS_PER_SECOND;
  readonly random: Random;
  readonly switched: Behavior = {
    onTick: (ball) => this.runOnTick(this.arena.switcher, ball),
    onContact: (ball, other) => this.runOnContact(this.arena.switcher, ball, other),
  };
  private readonly arena: Arena;
  private readonly removed = new Set<Body>();
  private bouncesAsked = 0;

  constructor(arena: Arena) {
    this.arena = arena;
    this.random = new Random(arena.randomState);
  }

  play(inputs: Input[]): void {
    const { arena, random, removed } = this;
    for (const input of inputs) applyInput(arena, random, input);
    for (const ball of arena.balls) this.move(ball);
    for (const [a, b] of findContacts(arena.balls, arena)) this.meet(a, b);
    if (removed.size > 0) arena.balls = arena.balls.filter((ball) => !removed.has(ball));
    for (const ball of arena.balls) this.confine(ball);
    arena.randomState = random.state;
    arena.tick++;
  }

  remove(ball: Body): boolean {
    const isProtected = ball.playerId !== null && this.arena.tick < PROTECTED_TICKS;
    if (isProtected || this.removed.has(ball)) return false;
    this.removed.add(ball);
    return true;
  }

  copy(ball: Ball): void {
    dropCopy(this.arena, this.random, ball);
  }

  award(ball: Body, points: number): void {
    ball.worth += points;
    const player = findPlayer(this.arena, ball.playerId);
    if (player) player.score += points;
  }

  bounce(): void {
    this.bouncesAsked++;
  }

  private runOnTick(names: BallBehavior[], ball: Body): void {
    for (const name of names) BEHAVIORS[name].onTick?.(ball, this);
  }

  private runOnContact(names: BallBehavior[], ball: Body, other: Body): void {
    for (const name of names) BEHAVIORS[name].onContact?.(ball, other, this);
  }

  private move(ball: Ball): void {
    const player = ball.playerId === null ? undefined : findPlayer(this.arena, ball.playerId);
    if (player) applyThrust(ball, player.thrust);
    this.runOnTick(ball.behaviors, ball);
    ball.x += ball.vx * this.tickSeconds;
    ball.y += ball.vy * this.tickSeconds;
    ball.age += this.tickSeconds;
  }

  private meet(a: Ball, b: Ball): void {
    // An earlier contact in this tick may have parted or removed them.
    if (!touches(a, b) || !this.bothRemain(a, b)) return;
    this.bouncesAsked = 0;
    // Both act even if one is removed, so that being the older ball is no advantage.
    this.runOnContact(a.behaviors, a, b);
    this.runOnContact(b.behaviors, b, a);
    if (this.bouncesAsked > 0 && this.bothRemain(a, b)) bounce(a, b);
  }

  private bothRemain(a: Ball, b: Ball): boolean {
    return !this.removed.has(a) && !this.removed.has(b);
  }

  private confine(ball: Ball): void {
    ball.radius = clamp(ball.radius, MIN_RADIUS, MAX_RADIUS);
    const speed = lengthOf(ball.vx, ball.vy);
    if (speed > MAX_SPEED) scaleSpeed(ball, MAX_SPEED / speed);
    reflectOffWalls(ball, this.arena);
  }
}

export function playTick(arena: Arena, inputs: Input[]): void {
  new Tick(arena).play(inputs);
}
