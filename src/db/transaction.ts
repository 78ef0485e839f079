import type pg from "pg";
import type { Prisma } from "./generated/client.ts";
import { statementOf } from "./run-sql.ts";
import type { Query } from "./sql.ts";
import type { StatementNamer } from "./statement-names.ts";

/** Prisma Client, within a transaction. Typed SQL runs in it through `queryIn`. */
export type Transaction = Prisma.TransactionClient;

/** A message holds a channel's name, the id that it is about, and JSON. */
export type BusMessage = [channel: string, key: number, data: unknown];

/** Holds a transaction's connection, and what must wait for its end. */
export class OpenTransaction {
  /** These run in the transaction, after its work. */
  readonly lastSteps: (() => unknown)[] = [];
  /** These go to the database as one statement, together with the commit. So none sees what another writes. */
  readonly lastWrites: Query<unknown>[] = [];
  /** These go to the database in front of the next statement, whichever that is. */
  readonly writesAhead: Query<unknown>[] = [];
  /** These are published, and these called, only once the transaction has committed. */
  readonly messages: BusMessage[] = [];
  readonly callbacks: (() => void)[] = [];
  /** This is the text of the first statement that changed a row. */
  firstWrite: string | undefined;
  private state: "new" | "begun" | "ended" = "new";

  constructor(
    private readonly connection: pg.PoolClient,
    private readonly nameOf: StatementNamer,
  ) {}

  async query<Row>(query: Query<Row>): Promise<Row[]> {
    return (await this.send(statementOf(query, this.nameOf))).rows as Row[];
  }

  async send(statement: pg.QueryConfig): Promise<pg.QueryResult> {
    const result = (await this.sendTogether([statement]))[0] as pg.QueryResult;
    if (result.rowCount && result.command !== "SELECT") this.firstWrite ??= statement.text;
    return result;
  }

  /** Returns the rows of `last`. If that fails, the database takes the COMMIT behind it as a ROLLBACK. */
  async commit<Row>(last: Query<Row> | null): Promise<Row[]> {
    const sending = this.sendTogether([...(last ? [statementOf(last, this.nameOf)] : []), { text: "COMMIT" }]);
    this.state = "ended";
    const results = await sending;
    if (results.at(-1)?.command !== "COMMIT")
      throw new Error("A transaction went on after one of its statements failed.");
    return results[0]?.rows as Row[];
  }

  async rollBack(): Promise<void> {
    const isOpen = this.state === "begun";
    this.state = "ended";
    if (isOpen) await this.connection.query("ROLLBACK");
  }

  /** The statements make one trip to the database, and BEGIN goes with the first. */
  private async sendTogether(statements: pg.QueryConfig[]): Promise<pg.QueryResult[]> {
    // The connection may belong to another transaction by now.
    if (this.state === "ended") throw new Error("This transaction has ended.");
    const ahead = this.writesAhead.splice(0).map((write) => statementOf(write, this.nameOf));
    const all = [...(this.state === "new" ? [{ text: "BEGIN" }] : []), ...ahead, ...statements];
    this.state = "begun";
    const { stream } = this.connection.connection;
    stream.cork();
    const replies = all.map((statement) => this.connection.query(statement));
    stream.uncork();
    return (await Promise.all(replies)).slice(-statements.length);
  }
}

export const openTransactions = new WeakMap<Transaction, OpenTransaction>();

export function openTransactionOf(tx: Transaction): OpenTransaction {
  const open = openTransactions.get(tx);
  if (!open) throw new Error("This needs a transaction that `db.transaction` has opened.");
  return open;
}

/** Runs typed SQL in a transaction. Given `db.client`, it runs by itself. */
export function queryIn<Row>(tx: Transaction, query: Query<Row>): Promise<Row[]> {
  const open = openTransactions.get(tx);
  if (open) return open.query(query);
  const { text, values = [] } = statementOf(query);
  return tx.$queryRawUnsafe<Row[]>(text, ...values);
}

/** Adds a write to the transaction's last statement, where it costs no trip to the database. */
export function writeAtCommit(tx: Transaction, write: Query<unknown>): void {
  openTransactionOf(tx).lastWrites.push(write);
}

/** Sends a write along with the next statement, where it costs no trip either, and sees the rows as they are now. */
export function writeAhead(tx: Transaction, write: Query<unknown>): void {
  openTransactionOf(tx).writesAhead.push(write);
}
