import pg from "pg";
import { messageOf, SetupError } from "../common/errors.ts";
import type { Connection } from "./connection.ts";

const OLDEST_VERSION = 15;

/** In any other zone the adapter shifts both reads and writes, and a round trip hides it. */
const SESSION_SETTINGS = `
  SET TIME ZONE 'UTC';
  SET statement_timeout = '15s';
  SET lock_timeout = '10s';
  SET idle_in_transaction_session_timeout = '60s';
  SET work_mem = '16MB';
  SET jit = off`;

export async function connectToPostgres(url: string, poolSize: number): Promise<Connection> {
  const pool = new pg.Pool({
    connectionString: url,
    application_name: "guildhall",
    max: poolSize,
    connectionTimeoutMillis: 10_000,
    idleTimeoutMillis: 300_000,
    keepAlive: true,
    // eslint-disable-next-line @typescript-eslint/no-misused-promises -- pg awaits this, whatever its types say
    onConnect: (client) => client.query(SESSION_SETTINGS),
  });
  // A broken connection fails its own queries and leaves the pool; unheard, its event would end the process.
  pool.on("error", () => undefined).on("connect", (client) => client.on("error", () => undefined));
  try {
    await checkServer(pool);
  } catch (error) {
    await pool.end();
    throw new SetupError(`DATABASE_URL cannot be used: ${messageOf(error)}`);
  }
  return { kind: "postgres", pool, directory: null, close: () => pool.end() };
}

async function checkServer(pool: pg.Pool): Promise<void> {
  const { rows } = await pool.query<{ version: number; encoding: string }>(
    `SELECT current_setting('server_version_num')::int / 10000 AS version, current_setting('server_encoding') AS encoding`,
  );
  for (const { version, encoding } of rows) {
    if (version < OLDEST_VERSION) throw new Error(`it is PostgreSQL ${version}; use ${OLDEST_VERSION} or later.`);
    if (encoding !== "UTF8") throw new Error(`its encoding is ${encoding}; create the database with UTF8.`);
  }
}
