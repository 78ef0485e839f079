import { setTimeout as sleep } from "node:timers/promises";
import { PrismaPg } from "@prisma/adapter-pg";
import { SECOND } from "../common/clock.ts";
import { FairShare } from "../common/fair-share.ts";
import type { Connection } from "./connection.ts";
import { type BusEvent, EventBus, openOutbox } from "./events/event-bus.ts";
import { Relay } from "./events/relay.ts";
import { isRetryable } from "./failures.ts";
import { type Prisma, PrismaClient } from "./generated/client.ts";
import { runSql } from "./run-sql.ts";
import { type Sql, sql } from "./sql.ts";
import { statementNamer } from "./statement-names.ts";

const MAX_ATTEMPTS = 5;
const TIME_LIMIT = 30 * SECOND;
/** A sender who has lately kept the database this busy shares no statement with others. */
const SLOW_SENDER_MILLISECONDS = 250;

export type Transaction = Prisma.TransactionClient;

/** What all views of one database have in common. */
interface Parts {
  connection: Connection;
  client: PrismaClient;
  bus: EventBus;
  share: FairShare;
  nameOf: (text: string, parameters: number) => string;
  relay?: Relay;
}

/** A view of the database, whose statements are charged to the senders that it was made for. */
export class Database {
  private chargedClient: PrismaClient | undefined;

  private constructor(
    private readonly parts: Parts,
    /** None for the server's own work, one for a request, and one for each key of a batch that requests share. */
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
        patience: 20 * SECOND,
      },
      limitsSenders,
    );
    return new Database({ connection, client, bus: new EventBus(), share, nameOf });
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

  get bus(): EventBus {
    return this.parts.bus;
  }

  /** Never for use inside a transaction: it would wait for the connection that the transaction holds. */
  get client(): PrismaClient {
    if (this.senders.length === 0) return this.parts.client;
    return (this.chargedClient ??= this.parts.client.$extends({
      query: { $allOperations: ({ args, query }) => this.withinShare(async (): Promise<unknown> => query(args)) },
    }) as unknown as PrismaClient);
  }

  /** For reads outside a transaction. */
  query<Row>(statement: Sql, { isPrepared = true } = {}): Promise<Row[]> {
    const { connection, nameOf } = this.parts;
    return this.withinShare(() => runSql(connection.pool, isPrepared ? nameOf : () => "", statement));
  }

  /**
   * A change that fits in one statement, and so needs no transaction. `steps` is a list for WITH whose
   * last, `changed`, has the rows to return, each with the `id` and `event` to publish.
   */
  async changeAndPublish<Row extends { id: number }>({ name }: { name: string }, steps: Sql): Promise<Row[]> {
    const events = sql`SELECT jsonb_agg(jsonb_build_array(${name}::text, id, event)) FROM changed HAVING count(*) > 0`;
    const stored = this.parts.relay?.storing(events) ?? sql`SELECT NULL AS id`;
    const rows = await this.query<Row & { event: unknown; batchId: string | null }>(
      sql`WITH ${steps}, stored AS (${stored}) SELECT *, (TABLE stored) AS "batchId" FROM changed`,
    );
    this.publishCommitted(
      rows.map(({ id, event }) => [name, id, event]),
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

  /** Its events go out only after the commit, so that no one hears of what did not happen. */
  private async attempt<Result>(work: (tx: Transaction) => Promise<Result>, timeout: number): Promise<Result> {
    const { client, relay } = this.parts;
    let events: BusEvent[] = [];
    let batchId: string | undefined;
    const result = await client.$transaction(
      async (tx) => {
        events = openOutbox(tx);
        const value = await work(tx);
        const storing = events.length > 0 && relay?.storing(sql`SELECT ${JSON.stringify(events)}::jsonb`);
        if (storing) [{ id: batchId }] = await tx.$queryRaw<[{ id: string }]>(storing);
        return value;
      },
      { maxWait: TIME_LIMIT, timeout },
    );
    this.publishCommitted(events, batchId);
    return result;
  }

  private publishCommitted(events: BusEvent[], batchId: string | null | undefined): void {
    if (batchId) this.parts.relay?.publish(batchId, events);
    else this.bus.deliver(events);
  }

  /** One sender's work waits for their turn. Work for several starts at once, and they split its time. */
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

  signal(event: BusEvent): void {
    this.parts.relay?.signals.send(JSON.stringify(event));
    this.bus.deliver([event]);
  }

  /** Shares events with the other processes on the same PostgreSQL. The embedded database has no others. */
  async joinPeers(onError: (error: unknown) => void): Promise<void> {
    if (this.connection.kind === "postgres") this.parts.relay = await Relay.start(this.connection, this.bus, onError);
  }

  async close(): Promise<void> {
    await this.parts.relay?.stop();
    await this.parts.client.$disconnect();
    await this.connection.close();
  }
}
