import { SECOND } from "../../common/clock.ts";
import { conflict, Refusal } from "../../common/errors.ts";
import type { Match } from "../../db/generated/client.ts";
import { TICKS_PER_SECOND } from "../../engines/ballwar/settings.ts";
import { perApp, type Services } from "../core/services.ts";
import { Round } from "./round.ts";

const MAX_ROUNDS_OF_PLAYER = 5;
const TICK_MILLISECONDS = SECOND / TICKS_PER_SECOND;
/** When the server falls further behind than this, the game slows down instead of catching up. */
const MAX_LAG = 10 * TICK_MILLISECONDS;

/** Runs this server's rounds, all on one timer. */
class RoundRunner {
  readonly rounds = new Map<number, Round>();
  /** Each round that is starting or running holds one of these. */
  private readonly slots = new Set<{ starterId: number }>();
  private isStopping = false;
  private isTicking = false;

  constructor(private readonly services: Services) {}

  /** Reserves a slot while `create` stores the match, and then runs the round. */
  async start(starterId: number, create: () => Promise<Match>): Promise<Match> {
    const { maxRounds } = this.services.settings;
    if (this.isStopping || this.slots.size >= maxRounds) {
      throw new Refusal(
        "UNAVAILABLE",
        "TOO_MANY_ROUNDS",
        `This server runs at most ${maxRounds} rounds at once. Try again shortly.`,
      );
    }
    if ([...this.slots].filter((slot) => slot.starterId === starterId).length >= MAX_ROUNDS_OF_PLAYER) {
      throw conflict("LIMIT_REACHED", `You have started ${MAX_ROUNDS_OF_PLAYER} rounds that are still running.`);
    }
    const slot = { starterId };
    this.slots.add(slot);
    const match = await create().catch((error: unknown) => {
      this.slots.delete(slot);
      throw error;
    });
    const release = (): void => {
      this.slots.delete(slot);
      this.rounds.delete(match.id);
    };
    this.rounds.set(match.id, new Round(this.services, match, release));
    if (!this.isTicking) this.tickAt(performance.now() + TICK_MILLISECONDS);
    return match;
  }

  async stop(): Promise<void> {
    this.isStopping = true;
    await Promise.all([...this.rounds.values()].map((round) => round.abandon()));
  }

  /** Each tick is scheduled from when the last one was due, so that the delays of late timers do not add up. */
  private tickAt(due: number): void {
    this.isTicking = this.rounds.size > 0 && !this.isStopping;
    if (!this.isTicking) return;
    const tick = (): void => {
      for (const round of this.rounds.values()) round.tick();
      this.tickAt(Math.max(due + TICK_MILLISECONDS, performance.now() - MAX_LAG));
    };
    setTimeout(tick, Math.max(0, due - performance.now())).unref();
  }
}

export const roundRunnerOf = perApp((services) => new RoundRunner(services));
