import type pg from "pg";
import { expectReplies } from "./postgres/silence-guard.ts";

/** Runs a transaction without Prisma, so that it works on the tables of any release. It has no time limit. */
export async function inTransaction<Result>(
  pool: pg.Pool,
  mode: string,
  work: (client: pg.PoolClient) => Promise<Result>,
): Promise<Result> {
  const client = await pool.connect();
  expectReplies(client, false);
  try {
    await client.query(`BEGIN ${mode};
      SET LOCAL statement_timeout = 0; SET LOCAL lock_timeout = 0; SET LOCAL idle_in_transaction_session_timeout = 0`);
    const result = await work(client);
    await client.query("COMMIT");
    return result;
  } catch (error) {
    await client.query("ROLLBACK").catch(() => undefined);
    throw error;
  } finally {
    client.release();
  }
}
