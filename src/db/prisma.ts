import { PrismaPg } from "@prisma/adapter-pg";
import pg from "pg";
import { DAY } from "../common/clock.ts";
import { Prisma, PrismaClient } from "./generated/client.ts";
import type { StatementNamer } from "./statement-names.ts";
import type { OpenTransaction, Transaction } from "./transaction.ts";

// Prisma's own transaction, with typed SQL sent through it, takes three times the processor time of the same statements
// on pg. So `Database` opens each transaction itself, and Prisma Client joins it at the first call of a model.

type Adapter = Awaited<ReturnType<PrismaPg["connect"]>>;
type AdapterTransaction = Awaited<ReturnType<Adapter["startTransaction"]>>;
type Method = (...args: unknown[]) => unknown;
type Models = Record<string | symbol, Record<string | symbol, Method>>;

/** Only a transaction that joins one of ours names an isolation level. `Database` keeps the time limit. */
const JOINING = { isolationLevel: Prisma.TransactionIsolationLevel.ReadCommitted, timeout: DAY, maxWait: DAY };

export class PrismaAccess {
  readonly client: PrismaClient;
  private readonly options: ConstructorParameters<typeof PrismaPg>[1];
  /** Holds the adapters of our transactions, each until Prisma's transaction names it in its first statement. */
  private readonly waiting = new Map<string, Adapter>();
  private serial = 0;

  constructor(pool: pg.Pool, nameOf: StatementNamer) {
    this.options = { statementNameGenerator: (query) => nameOf(query.sql, query.args.length) };
    const factory = new PrismaPg(pool, this.options);
    const connect = factory.connect.bind(factory);
    factory.connect = async () => {
      const adapter = await connect();
      const start = adapter.startTransaction.bind(adapter);
      adapter.startTransaction = (level) => (level ? Promise.resolve(this.joiningTransaction(adapter)) : start());
      return adapter;
    };
    this.client = new PrismaClient({ adapter: factory, errorFormat: "minimal" });
  }

  /** Returns a client whose models work in that transaction, and the function to call when it has ended. */
  clientFor(open: OpenTransaction): [tx: Transaction, leave: () => void] {
    let joined: Promise<Models> | undefined;
    let leave = (): void => undefined;
    const join = (): Promise<Models> => this.join(open, new Promise((resolve) => (leave = resolve)));
    const later =
      (find: (models: Models) => Method | undefined): Method =>
      async (...args) =>
        find(await (joined ??= join()))?.(...args);
    const memberOf = (name: string | symbol): object =>
      String(name).startsWith("$")
        ? later((models) => (models[name] as unknown as Method).bind(models))
        : new Proxy({}, { get: (_, method) => later((models) => models[name]?.[method]) });
    return [new Proxy({} as Transaction, { get: (_, name) => memberOf(name) }), () => leave()];
  }

  private async join(open: OpenTransaction, ended: Promise<void>): Promise<Models> {
    const name = String(this.serial++);
    // This pool never connects. Prisma's adapter accepts nothing but a pool.
    const pool = Object.assign(new pg.Pool(), { query: (statement: pg.QueryConfig) => open.send(statement) });
    this.waiting.set(name, await new PrismaPg(pool, this.options).connect());
    return new Promise((resolve, reject) => {
      const work = async (tx: Transaction): Promise<void> => {
        await tx.$executeRawUnsafe(name);
        resolve(tx as unknown as Models);
        await ended;
      };
      this.client.$transaction(work, JOINING).catch(reject);
    });
  }

  private joiningTransaction({ provider, adapterName }: Adapter): AdapterTransaction {
    let joined: Adapter | undefined;
    return {
      provider,
      adapterName,
      // With this, Prisma sends no COMMIT or ROLLBACK.
      options: { usePhantomQuery: true },
      commit: () => Promise.resolve(),
      rollback: () => Promise.resolve(),
      queryRaw: (query) => (joined as Adapter).queryRaw(query),
      executeRaw: (query) => {
        if (joined) return joined.executeRaw(query);
        joined = this.waiting.get(query.sql);
        this.waiting.delete(query.sql);
        return Promise.resolve(0);
      },
    };
  }
}
