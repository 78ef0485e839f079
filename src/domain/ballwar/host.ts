import { SECOND } from "../../common/clock.ts";
import { Refusal } from "../../common/errors.ts";
import type { Match } from "../../db/generated/client.ts";
import { TICKS_PER_SECOND } from "../../engines/ballwar/settings.ts";
import { perApp, type Services } from "../core/scope.ts";
import { Round } from "./round.ts";

const TICK_MILLISECONDS = SECOND / TICKS_PER_SECOND;
/** Further behind than this, the game slows down rather than racing to catch up. */
const MAX_LAG = 10 * TICK_MILLISECONDS;

/** Runs this server's rounds, all on one timer. */
class Host {
  readonly rounds = new Map<number, Round>();
  private starting = 0;
  private isStopping = false;
  private isTicking = false;

  constructor(private readonly services: Services) {}

  /** Holds a place while `create` stores the match, and then runs it. */
  async start(create: () => Promise<Match>): Promise<Match> {
    const { maxRounds } = this.services.settings;
    if (this.isStopping || this.rounds.size + this.starting >= maxRounds) {
      throw new Refusal("UNAVAILABLE", `This server runs at most ${maxRounds} rounds at once. Try again shortly.`);
    }
    this.starting++;
    const match = await create().finally(() => this.starting--);
    this.rounds.set(match.id, new Round(this.services, match, () => this.rounds.delete(match.id)));
    if (!this.isTicking) this.tickAt(performance.now() + TICK_MILLISECONDS);
    return match;
  }

  async stop(): Promise<void> {
    this.isStopping = true;
    await Promise.all([...this.rounds.values()].map((round) => round.abandon()));
  }

  /** Each time is counted from the last that was due, so that late timers do not add up. */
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

export const hostOf = perApp((services) => new Host(services));
