import { setTimeout as sleep } from "node:timers/promises";
import { PrismaPg } from "@prisma/adapter-pg";
import { SECOND } from "../common/clock.ts";
import { FairShare } from "../common/fair-share.ts";
import type { Connection } from "./connection.ts";
import { isRetryable } from "./failures.ts";
import { type Prisma, PrismaClient } from "./generated/client.ts";
import { MessageBus } from "./messages/message-bus.ts";
import { attachOutbox, type BusMessage, type Outbox } from "./messages/outbox.ts";
import { insertBatch } from "./messages/relay.sql.ts";
import { Relay } from "./messages/relay.ts";
import { queryIn, queryPool } from "./run-sql.ts";
import type { Query } from "./sql.ts";
import { statementNamer, type StatementNamer } from "./statement-names.ts";

const MAX_ATTEMPTS = 5;
const TIME_LIMIT = 30 * SECOND;
/** A sender who has recently used this much database time gets statements of their own, and so delays no one else. */
const SLOW_SENDER_MILLISECONDS = 250;

export type Transaction = Prisma.TransactionClient;

export interface Published {
  message: BusMessage;
  batchId: bigint | null;
}

/** Every `Database` that `chargedTo` returns shares these. */
interface Parts {
  connection: Connection;
  client: PrismaClient;
  bus: MessageBus;
  share: FairShare;
  nameOf: StatementNamer;
  relay?: Relay;
}

/** Runs statements, and charges their time to its `senders`. */
export class Database {
  private chargedClient: PrismaClient | undefined;

  private constructor(
    private readonly parts: Parts,
    /** This is empty for the server's own work. A request has one sender, and a shared batch has one for each key. */
    readonly senders: string[] = [],
  ) {}

  static over(connection: Connection, limitsSenders: boolean): Database {
    const nameOf = statementNamer(connection.pool);
    const adapter = new PrismaPg(connection.pool, {
      statementNameGenerator: (query) => nameOf(query.sql, query.args.length),
    });
    const client = new PrismaClient({ adapter, errorFormat: "minimal" });
    const share = new FairShare(
      {
        what: "slow or simultaneous requests",
        capacity: Math.ceil(connection.pool.options.max / 4),
        reducedCapacity: 1,
        fullWeight: 1,
        allowance: 15 * SECOND,
        maxWait: 20 * SECOND,
      },
      limitsSenders,
    );
    return new Database({ connection, client, bus: new MessageBus(), share, nameOf });
  }

  chargedTo(senders: string[]): Database {
    return new Database(this.parts, senders);
  }

  isSlowSender(sender: string): boolean {
    return this.parts.share.excessOf(sender) > SLOW_SENDER_MILLISECONDS;
  }

  get connection(): Connection {
    return this.parts.connection;
  }

  get bus(): MessageBus {
    return this.parts.bus;
  }

  /** Delivers the messages about one locked row in the order of their commits, and a little later than `bus` does. */
  get orderedBus(): MessageBus {
    return this.parts.relay?.ordered.bus ?? this.bus;
  }

  /** Never use this client inside a transaction, where it would wait for the connection that the transaction holds. */
  get client(): PrismaClient {
    if (this.senders.length === 0) return this.parts.client;
    return (this.chargedClient ??= this.parts.client.$extends({
      query: { $allOperations: ({ args, query }) => this.withinShare(async (): Promise<unknown> => query(args)) },
    }) as unknown as PrismaClient);
  }

  /** Runs a statement outside a transaction. Inside one, use `queryIn`. */
  query<Row>(query: Query<Row>, { isPrepared = true } = {}): Promise<Row[]> {
    const { connection, nameOf } = this.parts;
    return this.withinShare(() => queryPool(connection.pool, query, isPrepared ? nameOf : undefined));
  }

  /**
   * Runs a write that fits in one statement, and publishes each row's `message`. The statement must
   * store the messages as one batch under `origin`, unless that is null, as it is on the embedded database.
   */
  async queryAndPublish<Row extends Published>(build: (origin: string | null) => Query<Row>): Promise<Row[]> {
    const rows = await this.query(build(this.parts.relay?.origin ?? null));
    this.publishCommitted(
      rows.map(({ message }) => message),
      rows[0]?.batchId,
    );
    return rows;
  }

  /** `work` runs again after a deadlock, so it must have no effect outside the database. */
  async transaction<Result>(work: (tx: Transaction) => Promise<Result>, timeout = TIME_LIMIT): Promise<Result> {
    for (let attempt = 1; ; attempt++) {
      try {
        return await this.withinShare(() => this.attempt(work, timeout));
      } catch (error) {
        if (attempt === MAX_ATTEMPTS || !isRetryable(error)) throw error;
        await sleep(10 * attempt);
      }
    }
  }

  /** Messages are published only after the commit, so that no one hears of a change that was rolled back. */
  private async attempt<Result>(work: (tx: Transaction) => Promise<Result>, timeout: number): Promise<Result> {
    const { client, relay } = this.parts;
    const outbox: Outbox = { lastSteps: [], messages: [], callbacks: [] };
    let batchId: bigint | undefined;
    const result = await client.$transaction(
      async (tx) => {
        attachOutbox(tx, outbox);
        const value = await work(tx);
        for (const step of outbox.lastSteps) await step();
        if (relay && outbox.messages.length > 0)
          batchId = (await queryIn(tx, insertBatch(relay.origin, outbox.messages)))[0]?.id;
        return value;
      },
      { maxWait: TIME_LIMIT, timeout },
    );
    this.publishCommitted(outbox.messages, batchId);
    for (const callback of outbox.callbacks) callback();
    return result;
  }

  private publishCommitted(messages: BusMessage[], batchId: bigint | null | undefined): void {
    if (batchId) this.parts.relay?.publish(String(batchId), messages);
    else this.bus.deliver(messages);
  }

  /**
   * Work for one sender waits for that sender's turn. Work for several starts at once, and its time is split among
   * them.
   */
  private async withinShare<Result>(work: () => Promise<Result>): Promise<Result> {
    const { senders, parts } = this;
    const [first] = senders;
    if (first !== undefined && senders.every((sender) => sender === first)) return parts.share.run(first, 1, work);
    const startedAt = performance.now();
    try {
      return await work();
    } finally {
      const each = (performance.now() - startedAt) / senders.length;
      for (const sender of senders) parts.share.charge(sender, each);
    }
  }

  signal(message: BusMessage): void {
    this.parts.relay?.signals.send(JSON.stringify(message));
    this.bus.deliver([message]);
  }

  /** Shares messages with the other processes on the same PostgreSQL. The embedded database has no others. */
  async joinPeers(onError: (error: unknown) => void): Promise<void> {
    if (this.connection.kind === "postgres") this.parts.relay = await Relay.start(this.connection, this.bus, onError);
  }

  async close(): Promise<void> {
    await this.parts.relay?.stop();
    await this.parts.client.$disconnect();
    await this.connection.close();
  }
}
