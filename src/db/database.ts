import { setTimeout as sleep } from "node:timers/promises";
import { PrismaPg } from "@prisma/adapter-pg";
import { backUpBeforeMigrating } from "./backup/kept-backups.ts";
import type { Connection } from "./connection.ts";
import { type BusEvent, EventBus, openOutbox } from "./events/event-bus.ts";
import { Relay } from "./events/relay.ts";
import { isRetryable } from "./failures.ts";
import { type Prisma, PrismaClient } from "./generated/client.ts";
import { migrate } from "./migrate.ts";
import { connectToPostgres } from "./postgres.ts";
import { runSql } from "./run-sql.ts";
import { type Sql, sql } from "./sql.ts";
import { statementNamer } from "./statement-names.ts";

const MAX_ATTEMPTS = 5;
const TIME_LIMIT = 30_000;

export type Transaction = Prisma.TransactionClient;

export type DatabaseLocation = { url: string; poolSize: number } | { directory: string };

export class Database {
  /** Never for use inside a transaction: on the embedded database it would wait for itself. */
  readonly client: PrismaClient;

  readonly bus = new EventBus();
  private relay: Relay | undefined;
  private readonly nameOf = statementNamer();

  constructor(readonly connection: Connection) {
    const adapter = new PrismaPg(connection.pool, {
      statementNameGenerator: (query) => this.nameOf(query.sql, query.args.length),
    });
    this.client = new PrismaClient({ adapter, errorFormat: "minimal" });
  }

  /** For reads outside a transaction. */
  query<Row>(statement: Sql, { isPrepared = true } = {}): Promise<Row[]> {
    return runSql(this.connection.pool, isPrepared ? this.nameOf : () => "", statement);
  }

  /**
   * A change that fits in one statement, and so needs no transaction. `steps` is a list for WITH whose
   * last, `changed`, has the rows to return, each with the `id` and `event` to publish.
   */
  async changeAndPublish<Row extends { id: number }>({ name }: { name: string }, steps: Sql): Promise<Row[]> {
    const events = sql`SELECT jsonb_agg(jsonb_build_array(${name}::text, id, event)) FROM changed HAVING count(*) > 0`;
    const stored = this.relay?.storing(events) ?? sql`SELECT NULL AS id`;
    const rows = await this.query<Row & { event: unknown; batchId: string | null }>(
      sql`WITH ${steps}, stored AS (${stored}) SELECT *, (TABLE stored) AS "batchId" FROM changed`,
    );
    this.bus.deliver(rows.map(({ id, event }) => [name, id, event]));
    if (rows[0]?.batchId) this.relay?.announcements.send(rows[0].batchId);
    return rows;
  }

  /** `work` runs again after a deadlock, so it must have no effect outside the database. */
  async transaction<Result>(work: (tx: Transaction) => Promise<Result>, timeout = TIME_LIMIT): Promise<Result> {
    for (let attempt = 1; ; attempt++) {
      try {
        return await this.attempt(work, timeout);
      } catch (error) {
        if (attempt === MAX_ATTEMPTS || !isRetryable(error)) throw error;
        await sleep(10 * attempt);
      }
    }
  }

  /** Its events go out only after the commit, so that no one hears of what did not happen. */
  private async attempt<Result>(work: (tx: Transaction) => Promise<Result>, timeout: number): Promise<Result> {
    let events: BusEvent[] = [];
    let batchId: string | undefined;
    const result = await this.client.$transaction(
      async (tx) => {
        events = openOutbox(tx);
        const value = await work(tx);
        const storing = events.length > 0 && this.relay?.storing(sql`SELECT ${JSON.stringify(events)}::jsonb`);
        if (storing) [{ id: batchId }] = await tx.$queryRaw<[{ id: string }]>(storing);
        return value;
      },
      { maxWait: TIME_LIMIT, timeout },
    );
    this.bus.deliver(events);
    if (batchId !== undefined) this.relay?.announcements.send(batchId);
    return result;
  }

  signal(event: BusEvent): void {
    this.relay?.signals.send(JSON.stringify(event));
    this.bus.deliver([event]);
  }

  /** Shares events with the other processes on the same PostgreSQL. The embedded database has no others. */
  async joinPeers(onError: (error: unknown) => void): Promise<void> {
    if (this.connection.kind === "postgres") this.relay = await Relay.start(this.connection.pool, this.bus, onError);
  }

  async close(): Promise<void> {
    await this.relay?.stop();
    await this.client.$disconnect();
    await this.connection.close();
  }
}

export async function connect(location: DatabaseLocation): Promise<Connection> {
  if ("url" in location) return connectToPostgres(location.url, location.poolSize);
  // Loaded on demand, so that a server on PostgreSQL carries neither the engine nor the lock's addon.
  const { openEmbedded } = await import("./embedded/open-embedded.ts");
  return openEmbedded(location.directory);
}

export async function openDatabase(location: DatabaseLocation): Promise<Database> {
  const connection = await connect(location);
  try {
    await backUpBeforeMigrating(connection);
    await migrate(connection.pool);
  } catch (error) {
    await connection.close();
    throw error;
  }
  return new Database(connection);
}
