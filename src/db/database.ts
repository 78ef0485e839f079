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

  constructor(readonly connection: Connection) {
    const adapter = new PrismaPg(connection.pool, { statementNameGenerator: statementNamer() });
    this.client = new PrismaClient({ adapter, errorFormat: "minimal" });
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
    const result = await this.client.$transaction(async (tx) => {
      events = openOutbox(tx);
      const value = await work(tx);
      if (events.length > 0) batchId = await this.relay?.store(tx, events);
      return value;
    }, { maxWait: TIME_LIMIT, timeout });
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
