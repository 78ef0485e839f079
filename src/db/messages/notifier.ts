import { setTimeout as sleep } from "node:timers/promises";
import type pg from "pg";

/** NOTIFY accepts at most 8,000 bytes. */
const MAX_PAYLOAD = 7500;
const MANY_WAITING = 20;
const MAX_WAITING = 10_000;

/**
 * Sends lines of ASCII to the other servers, in order. NOTIFY takes a lock across the whole database server, so it is
 * sent outside transactions, and one NOTIFY carries all the waiting lines.
 */
export class Notifier {
  sending: Promise<void> | null = null;
  private readonly waiting: string[] = [];

  constructor(
    private readonly pool: pg.Pool,
    private readonly channel: string,
    private readonly origin: string,
    private readonly onError: (error: unknown) => void,
    /** The notifier waits this long after each NOTIFY, so that a busy server sends few of them. */
    private readonly pauseMilliseconds: number,
  ) {}

  send(line: string): void {
    if (this.waiting.length < MAX_WAITING) this.waiting.push(line);
    this.sending ??= this.sendAll();
  }

  private async sendAll(): Promise<void> {
    // Lines from the same turn of the event loop travel together.
    await Promise.resolve();
    while (this.waiting.length > 0) {
      let payload = this.origin;
      do payload += `\n${this.waiting.shift() ?? ""}`;
      while (payload.length + (this.waiting[0]?.length ?? Infinity) < MAX_PAYLOAD);
      await this.pool.query("SELECT pg_notify($1, $2)", [this.channel, payload]).catch(this.onError);
      if (this.waiting.length < MANY_WAITING) await sleep(this.pauseMilliseconds);
    }
    this.sending = null;
  }
}
