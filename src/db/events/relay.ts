import { randomUUID } from "node:crypto";
import { LRUCache } from "lru-cache";
import pg from "pg";
import { plus, SECOND } from "../../common/clock.ts";
import { repeat } from "../../common/repeat.ts";
import { type Sql, sql } from "../sql.ts";
import type { BusEvent, EventBus } from "./event-bus.ts";
import { Notifier } from "./notifier.ts";

const BATCHES = "guildhall_batches";
const SIGNALS = "guildhall_signals";
const SWEEP_INTERVAL = 2 * SECOND;
/** A batch is stamped just before its commit, and may become visible after one with a later stamp. */
const COMMIT_SLACK = 10 * SECOND;

/**
 * Carries events between the processes on one PostgreSQL. Each transaction stores its events as a
 * row, and NOTIFY only says to read it now. A regular sweep finds whatever no notification brought:
 * after a lost connection, or from a process that died right after its commit.
 */
export class Relay {
  private readonly origin = randomUUID();
  private readonly delivered = new LRUCache<string, true>({ max: 100_000 });
  private listener: pg.Client | null = null;
  private sweptUntil: Date | null = null;
  private stopSweeping?: () => Promise<void>;
  /** The ids of stored batches. */
  readonly announcements: Notifier;
  /** Whole events, which are not stored. */
  readonly signals: Notifier;

  private constructor(
    private readonly pool: pg.Pool,
    private readonly bus: EventBus,
    private readonly onError: (error: unknown) => void,
  ) {
    this.announcements = new Notifier(pool, BATCHES, this.origin, onError, 20);
    this.signals = new Notifier(pool, SIGNALS, this.origin, onError, 0);
  }

  static async start(pool: pg.Pool, bus: EventBus, onError: (error: unknown) => void): Promise<Relay> {
    const relay = new Relay(pool, bus, onError);
    await relay.sweep();
    relay.stopSweeping = repeat(SWEEP_INTERVAL, () => relay.sweep(), onError);
    return relay;
  }

  async stop(): Promise<void> {
    await this.stopSweeping?.();
    await Promise.all([this.announcements.sending, this.signals.sending]);
    await this.listener?.end();
  }

  /** The statement that stores the lists of events which `batches` selects. */
  storing(batches: Sql): Sql {
    return sql`INSERT INTO event_batches (origin, events) SELECT ${this.origin}, * FROM (${batches}) batch RETURNING id::text`;
  }

  private hear({ channel, payload = "" }: pg.Notification): void {
    const [origin, ...lines] = payload.split("\n");
    if (origin === this.origin) return;
    if (channel === BATCHES) this.fetch(lines).catch(this.onError);
    else this.bus.deliver(lines.map((line) => JSON.parse(line) as BusEvent));
  }

  private async fetch(ids: string[]): Promise<void> {
    const missing = ids.filter((id) => !this.delivered.has(id));
    if (missing.length === 0) return;
    const { rows } = await this.pool.query<{ id: string; events: BusEvent[] }>(
      "SELECT id, events FROM event_batches WHERE id = ANY($1) ORDER BY id",
      [missing],
    );
    for (const { id, events } of rows) {
      if (this.delivered.has(id)) continue;
      this.delivered.set(id, true);
      this.bus.deliver(events);
    }
  }

  /** It asks through the listening connection, and so also finds out when that has silently died. */
  private async sweep(): Promise<void> {
    const listener = this.listener ?? (await this.listen());
    const { rows } = await listener
      .query<{ now: Date; ids: string[] }>(
        `SELECT now(), array(SELECT id FROM event_batches WHERE origin <> $1 AND "createdAt" > coalesce($2::timestamptz, now()))::text[] AS ids`,
        [this.origin, this.sweptUntil && plus(this.sweptUntil, -COMMIT_SLACK)],
      )
      .catch((error: unknown) => {
        this.drop(listener);
        throw error;
      });
    for (const { now, ids } of rows) {
      await this.fetch(ids);
      this.sweptUntil = now;
    }
  }

  private async listen(): Promise<pg.Client> {
    const listener = new pg.Client({
      ...this.pool.options,
      application_name: "guildhall listener",
      query_timeout: 10 * SECOND,
    });
    listener.on("error", () => this.drop(listener)).on("notification", (message) => this.hear(message));
    try {
      await listener.connect();
      await listener.query(`LISTEN ${BATCHES}; LISTEN ${SIGNALS}`);
    } catch (error) {
      this.drop(listener);
      throw error;
    }
    return (this.listener = listener);
  }

  private drop(listener: pg.Client): void {
    if (this.listener === listener) this.listener = null;
    listener.end().catch(() => undefined);
  }
}
