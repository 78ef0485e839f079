import { setTimeout as sleep } from "node:timers/promises";
import { SECOND } from "../common/clock.ts";
import { FairShare } from "../common/fair-share.ts";
import type { Connection } from "./connection.ts";
import { DatabaseUnreachable, isRetryable } from "./failures.ts";
import type { PrismaClient } from "./generated/client.ts";
import { MessageBus } from "./messages/message-bus.ts";
import { insertBatch } from "./messages/relay.sql.ts";
import { Relay } from "./messages/relay.ts";
import { PrismaAccess } from "./prisma.ts";
import { queryPool } from "./run-sql.ts";
import { inOneStatement, type Query } from "./sql.ts";
import { statementNamer } from "./statement-names.ts";
import { OpenTransaction, openTransactions, type BusMessage, type Transaction } from "./transaction.ts";

const MAX_ATTEMPTS = 5;
const TIME_LIMIT = 30 * SECOND;
/** A sender who has recently used this much database time gets statements of their own, and so delays no one else. */
const SLOW_SENDER_MILLISECONDS = 250;

/** Every `Database` that `chargedTo` returns shares these. */
interface Parts {
  connection: Connection;
  prisma: PrismaAccess;
  bus: MessageBus;
  share: FairShare;
  nameOf: ReturnType<typeof statementNamer>;
  relay?: Relay;
}

function withinTime<Result>(milliseconds: number, work: () => Promise<Result>): Promise<Result> {
  return new Promise((resolve, reject) => {
    const timer = setTimeout(() => reject(new DatabaseUnreachable("The transaction took too long.")), milliseconds);
    void work()
      .then(resolve, reject)
      .finally(() => clearTimeout(timer));
  });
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
    return new Database({
      connection,
      prisma: new PrismaAccess(connection.pool, nameOf),
      bus: new MessageBus(),
      share,
      nameOf,
    });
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
    if (this.senders.length === 0) return this.parts.prisma.client;
    return (this.chargedClient ??= this.parts.prisma.client.$extends({
      query: { $allOperations: ({ args, query }) => this.withinShare(async (): Promise<unknown> => query(args)) },
    }) as unknown as PrismaClient);
  }

  /** Runs a statement outside a transaction. Inside one, use `queryIn`. */
  query<Row>(query: Query<Row>, { isPrepared = true } = {}): Promise<Row[]> {
    const { connection, nameOf } = this.parts;
    return this.withinShare(() => queryPool(connection.pool, query, isPrepared ? nameOf : undefined));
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
    const { connection, prisma, nameOf, relay, bus } = this.parts;
    const client = await connection.pool.connect();
    const open = new OpenTransaction(client, nameOf);
    const [tx, leave] = prisma.clientFor(open);
    openTransactions.set(tx, open);
    let isBroken = false;
    try {
      const result = await withinTime(timeout, async () => {
        const value = await work(tx);
        for (const step of open.lastSteps) await step();
        return value;
      });
      const { lastWrites, messages } = open;
      const batch = relay && messages.length > 0 ? insertBatch(relay.origin, messages) : null;
      const [stored] = await open.commit(inOneStatement(lastWrites, batch));
      if (stored) relay?.publish(String(stored.id), messages);
      else bus.deliver(messages);
      for (const callback of open.callbacks) callback();
      return result;
    } catch (error) {
      await open.rollBack().catch(() => (isBroken = true));
      throw error;
    } finally {
      leave();
      client.release(isBroken);
    }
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

  /** A restore makes every table and type anew, so what was prepared or counted before no longer holds. */
  forgetTables(): void {
    this.parts.nameOf.forget();
    this.parts.relay?.forgetDelivered();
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
    await this.parts.prisma.client.$disconnect();
    await this.connection.close();
  }
}
