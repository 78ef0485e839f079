import { randomUUID } from "node:crypto";
import { LRUCache } from "lru-cache";
import type pg from "pg";
import { plus, SECOND } from "../../common/clock.ts";
import { repeat } from "../../common/repeat.ts";
import type { Connection } from "../connection.ts";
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
 * after a lost connection, from a process that died right after its commit, or from a commit
 * of this process whose reply was lost.
 */
export class Relay {
  private readonly origin = randomUUID();
  private readonly delivered = new LRUCache<string, true>({ max: 100_000 });
  private sweptUntil: Date | null = null;
  private stopSweeping?: () => Promise<void>;
  /** The ids of stored batches. */
  private readonly announcements: Notifier;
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

  static async start(connection: Connection, bus: EventBus, onError: (error: unknown) => void): Promise<Relay> {
    const relay = new Relay(connection.pool, bus, onError);
    await connection.listen?.({
      channels: [BATCHES, SIGNALS],
      onNotification: (message) => relay.hear(message),
      onError,
    });
    await relay.sweep();
    relay.stopSweeping = repeat(SWEEP_INTERVAL, () => relay.sweep(), onError);
    return relay;
  }

  async stop(): Promise<void> {
    await this.stopSweeping?.();
    await Promise.all([this.announcements.sending, this.signals.sending]);
  }

  /** The statement that stores the lists of events which `batches` selects. */
  storing(batches: Sql): Sql {
    return sql`INSERT INTO event_batches (origin, events) SELECT ${this.origin}, * FROM (${batches}) batch RETURNING id::text`;
  }

  /** Hands a committed batch to the listeners here, and tells the other processes to read it. */
  publish(batchId: string, events: BusEvent[]): void {
    this.deliverOnce(batchId, events);
    this.announcements.send(batchId);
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
    for (const { id, events } of rows) this.deliverOnce(id, events);
  }

  private deliverOnce(batchId: string, events: BusEvent[]): void {
    if (this.delivered.has(batchId)) return;
    this.delivered.set(batchId, true);
    this.bus.deliver(events);
  }

  private async sweep(): Promise<void> {
    const { rows } = await this.pool.query<{ now: Date; ids: string[] }>(
      `SELECT now(), array(SELECT id FROM event_batches WHERE "createdAt" > coalesce($1::timestamptz, now()))::text[] AS ids`,
      [this.sweptUntil && plus(this.sweptUntil, -COMMIT_SLACK)],
    );
    for (const { now, ids } of rows) {
      await this.fetch(ids);
      this.sweptUntil = now;
    }
  }
}
