import type { BallBehavior, FrameFragment } from "../../generated/operations.ts";

export const TICKS_PER_SECOND = 30;
/** Balls do not glide between frames that are further apart, as after a jump in a replay or a lost connection. */
const MAX_GLIDE_TICKS = TICKS_PER_SECOND;
/** A glide lasts longer than the gap between frames, so that a slightly late frame does not stop the balls. */
const GLIDE_SLACK = 1.4;

export type Ball = FrameFragment["balls"][number];

/** Holds the part of a frame that is shown as text, which changes far less often than the balls do. */
export interface Standing {
  hasBegun: boolean;
  secondsLeft: number;
  targetScore: number | null;
  switcher: BallBehavior[];
  scores: (FrameFragment["scores"][number] & { color?: string })[];
}

/** Holds the frames outside React. The canvas samples it, and the scoreboard subscribes to it. */
export class FrameFeed {
  private frame: FrameFragment | null = null;
  private origins = new Map<number, Ball>();
  private glide = { startsAt: 0, milliseconds: 0 };
  private standing: Standing | null = null;
  private readonly colors = new Map<string, string>();
  private readonly listeners = new Set<() => void>();

  push(frame: FrameFragment): void {
    const now = performance.now();
    const ticks = frame.tick - (this.frame?.tick ?? frame.tick);
    const drawn = ticks > 0 && ticks <= MAX_GLIDE_TICKS ? this.sample(now)?.balls : [];
    this.origins = new Map(drawn?.map((ball) => [ball.key, ball]));
    this.glide = { startsAt: now, milliseconds: (ticks / TICKS_PER_SECOND) * 1000 * GLIDE_SLACK };
    this.frame = frame;
    this.updateStanding(frame);
  }

  /** Returns the newest frame, with each ball part of the way there from where it was last drawn. */
  sample(now: number): FrameFragment | null {
    const progress = Math.max(0, (now - this.glide.startsAt) / this.glide.milliseconds);
    if (!this.frame || this.origins.size === 0 || progress >= 1) return this.frame;
    const balls = this.frame.balls.map((ball) => {
      const origin = this.origins.get(ball.key) ?? ball;
      const mix = (part: "x" | "y" | "vx" | "vy" | "radius"): number =>
        origin[part] + (ball[part] - origin[part]) * progress;
      return { ...ball, x: mix("x"), y: mix("y"), vx: mix("vx"), vy: mix("vy"), radius: mix("radius") };
    });
    return { ...this.frame, balls };
  }

  readonly getStanding = (): Standing | null => this.standing;

  readonly subscribe = (listener: () => void): (() => void) => {
    this.listeners.add(listener);
    return () => this.listeners.delete(listener);
  };

  private updateStanding({ tick, balls, scores, ticksLeft, targetScore, switcher }: FrameFragment): void {
    for (const { playerId, color } of balls) if (playerId) this.colors.set(playerId, color);
    const standing = {
      hasBegun: tick > 0,
      secondsLeft: Math.ceil(ticksLeft / TICKS_PER_SECOND),
      targetScore: targetScore ?? null,
      switcher,
      scores: scores.map((score) => ({ ...score, color: this.colors.get(score.playerId) })),
    };
    if (JSON.stringify(standing) === JSON.stringify(this.standing)) return;
    this.standing = standing;
    for (const listener of this.listeners) listener();
  }
}
