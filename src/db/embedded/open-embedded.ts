import { existsSync } from "node:fs";
import { readFile, rename, rm } from "node:fs/promises";
import { join } from "node:path";
import type { PGlite } from "@electric-sql/pglite";
import pg from "pg";
import { SetupError } from "../../common/errors.ts";
import { syncPath, syncTree } from "../../common/sync-files.ts";
import type { Connection } from "../connection.ts";
import { openDurablePglite } from "./durable-pglite.ts";
import { unpackEmptyDatabase } from "./empty-database.ts";
import { lockDirectory } from "./lock-directory.ts";
import { PgliteSocket, type Engine } from "./pglite-socket.ts";

/** The pinned PGlite embeds this version of PostgreSQL. Another major version cannot read its files. */
const POSTGRES_VERSION = "19";

export async function openEmbedded(dataDirectory: string): Promise<Connection> {
  const unlock = lockDirectory(dataDirectory);
  const pglite = await openFiles(dataDirectory).catch((error: unknown) => {
    unlock();
    throw error;
  });
  const engine: Engine = { pglite, hasCrashed: false, onCrash: () => undefined };
  const crash = new Promise<string>((resolve) => {
    engine.onCrash = (cause) => {
      engine.hasCrashed = true;
      resolve(cause);
    };
  });
  const pool = new pg.Pool({
    stream: () => new PgliteSocket(engine),
    max: 1,
    pipeline: true,
    idleTimeoutMillis: 0,
    connectionTimeoutMillis: 30_000,
    ssl: false,
    user: "postgres",
    database: "postgres",
    // No timeouts here: statement_timeout does nothing in PGlite, and the idle one hangs it.
    // eslint-disable-next-line @typescript-eslint/no-misused-promises -- pg awaits this, whatever its types say
    onConnect: (client) => client.query("SET TIME ZONE 'UTC'"),
  });
  // A broken connection fails its own queries and leaves the pool. Without a listener, its error would end the process.
  pool.on("error", () => undefined).on("connect", (client) => client.on("error", () => undefined));
  const close = async (): Promise<void> => {
    await pool.end();
    if (!engine.hasCrashed) await pglite.close();
    unlock();
  };
  return { kind: "embedded", pool, directory: dataDirectory, crash, close };
}

async function openFiles(dataDirectory: string): Promise<PGlite> {
  const path = join(dataDirectory, "database");
  if (!existsSync(path)) await initialize(dataDirectory, path);
  const version = (await readFile(join(path, "PG_VERSION"), "utf8").catch(() => "")).trim();
  if (version === POSTGRES_VERSION) return openDurablePglite(path);
  const found = version === "" ? "no PG_VERSION file" : `files of PostgreSQL ${version}`;
  throw new SetupError(
    `${path} has ${found}, and this release embeds PostgreSQL ${POSTGRES_VERSION}. It was left as it is.`,
  );
}

/** Creates the database under a draft name and renames it, since an interruption leaves files that never open. */
async function initialize(dataDirectory: string, path: string): Promise<void> {
  const draft = `${path}.new`;
  await rm(draft, { recursive: true, force: true });
  unpackEmptyDatabase(draft);
  await syncTree(draft);
  await rename(draft, path);
  await syncPath(dataDirectory);
}
