import { LRUCache } from "lru-cache";
import { randomUUID } from "node:crypto";
import type pg from "pg";
import { plus, SECOND } from "../../common/clock.ts";
import { repeat } from "../../common/repeat.ts";
import type { Connection } from "../connection.ts";
import { queryPool } from "../run-sql.ts";
import type { BusMessage } from "../transaction.ts";
import type { MessageBus } from "./message-bus.ts";
import { Notifier } from "./notifier.ts";
import { OrderedDelivery } from "./ordered-delivery.ts";
import { selectBatches, selectBatchIds } from "./relay.sql.ts";

const BATCHES = "guildhall_batches";
const SIGNALS = "guildhall_signals";
const SWEEP_INTERVAL = 2 * SECOND;
/** A batch gets its timestamp before its commit, so it may become visible after a batch with a later one. */
const COMMIT_SLACK = 10 * SECOND;

/**
 * Carries messages between the processes on one PostgreSQL. Each transaction stores its messages as a
 * row, and NOTIFY only says to read it now. A regular sweep finds whatever no notification brought:
 * after a lost connection, from a process that died right after its commit, or from a commit
 * of this process whose reply was lost.
 */
export class Relay {
  readonly origin = randomUUID();
  private readonly delivered = new LRUCache<string, true>({ max: 100_000 });
  private sweptUntil: Date | null = null;
  private stopSweeping?: () => Promise<void>;
  /** This one sends the ids of stored batches. */
  private readonly announcements: Notifier;
  /** This one sends whole messages, which are not stored. */
  readonly signals: Notifier;
  readonly ordered: OrderedDelivery;

  private constructor(
    private readonly pool: pg.Pool,
    private readonly bus: MessageBus,
    private readonly onError: (error: unknown) => void,
  ) {
    this.announcements = new Notifier(pool, BATCHES, this.origin, onError, 20);
    this.signals = new Notifier(pool, SIGNALS, this.origin, onError, 0);
    this.ordered = new OrderedDelivery(() => this.sweep(), onError);
  }

  static async start(connection: Connection, bus: MessageBus, onError: (error: unknown) => void): Promise<Relay> {
    const relay = new Relay(connection.pool, bus, onError);
    await connection.listen?.({
      channels: [BATCHES, SIGNALS],
      onNotification: (message) => relay.receive(message),
      onError,
    });
    await relay.sweep();
    relay.stopSweeping = repeat(SWEEP_INTERVAL, () => relay.sweep(), onError);
    return relay;
  }

  async stop(): Promise<void> {
    await this.stopSweeping?.();
    await Promise.all([this.announcements.sending, this.signals.sending, this.ordered.stop()]);
  }

  forgetDelivered(): void {
    this.delivered.clear();
  }

  /** Hands a committed batch to the listeners here, and tells the other processes to read it. */
  publish(batchId: string, messages: BusMessage[]): void {
    this.deliverOnce(batchId, messages);
    this.announcements.send(batchId);
  }

  private receive({ channel, payload = "" }: pg.Notification): void {
    const [origin, ...lines] = payload.split("\n");
    if (origin === this.origin) return;
    if (channel === BATCHES) this.fetch(lines).catch(this.onError);
    else this.bus.deliver(lines.map((line) => JSON.parse(line) as BusMessage));
  }

  private async fetch(ids: string[]): Promise<void> {
    const missing = ids.filter((id) => !this.delivered.has(id));
    if (missing.length === 0) return;
    for (const { id, events } of await queryPool(this.pool, selectBatches(missing)))
      this.deliverOnce(String(id), events as BusMessage[]);
  }

  private deliverOnce(batchId: string, messages: BusMessage[]): void {
    if (this.delivered.has(batchId)) return;
    this.delivered.set(batchId, true);
    this.bus.deliver(messages);
    this.ordered.add(Number(batchId), messages);
  }

  private async sweep(): Promise<void> {
    const since = this.sweptUntil && plus(this.sweptUntil, -COMMIT_SLACK);
    for (const { now, ids } of await queryPool(this.pool, selectBatchIds(since))) {
      await this.fetch(ids);
      this.sweptUntil = now;
    }
  }
}
