import { hash } from "node:crypto";
import { readdirSync, readFileSync } from "node:fs";
import type pg from "pg";
import { messageOf, SetupError } from "../common/errors.ts";
import { packagePath } from "../common/package.ts";
import { inTransaction } from "./in-transaction.ts";

/** The lock and the history table are those of `prisma migrate`, so either can migrate the same database. */
const PRISMA_LOCK = 72707369;
const CREATE_HISTORY = `
  CREATE TABLE IF NOT EXISTS _prisma_migrations (
    id varchar(36) PRIMARY KEY,
    checksum varchar(64) NOT NULL,
    finished_at timestamptz,
    migration_name varchar(255) NOT NULL,
    logs text,
    rolled_back_at timestamptz,
    started_at timestamptz NOT NULL DEFAULT now(),
    applied_steps_count integer NOT NULL DEFAULT 0
  )`;

export function knownMigrations(): string[] {
  const entries = readdirSync(packagePath("prisma/migrations"), { withFileTypes: true });
  return entries.flatMap((entry) => (entry.isDirectory() ? [entry.name] : [])).sort();
}

export function scriptOf(migration: string): string {
  return readFileSync(packagePath(`prisma/migrations/${migration}/migration.sql`), "utf8");
}

/** Brings the database up to this release, all or nothing. */
export function migrate(pool: pg.Pool): Promise<void> {
  return underMigrationLock(pool, async (client) => {
    await applyMigrations(client, await pendingMigrations(client));
  });
}

/** Runs `work` in one transaction, with no time limit, while no other process can migrate. */
export function underMigrationLock<Result>(
  pool: pg.Pool,
  work: (client: pg.PoolClient) => Promise<Result>,
): Promise<Result> {
  return inTransaction(pool, "ISOLATION LEVEL READ COMMITTED", async (client) => {
    await client.query(`SELECT pg_advisory_xact_lock(${PRISMA_LOCK})`);
    await client.query(CREATE_HISTORY).catch((error: unknown) => {
      throw new SetupError(`The database's user cannot create tables: ${messageOf(error)}`);
    });
    return work(client);
  });
}

export async function appliedMigrations(client: pg.ClientBase): Promise<string[]> {
  if ((await client.query("SELECT WHERE to_regclass('public._prisma_migrations') IS NULL")).rowCount === 1) return [];
  const { rows } = await client.query<{ name: string }>(
    "SELECT migration_name AS name FROM _prisma_migrations WHERE finished_at IS NOT NULL AND rolled_back_at IS NULL",
  );
  return rows.map(({ name }) => name).sort();
}

export async function pendingMigrations(client: pg.ClientBase): Promise<string[]> {
  const known = knownMigrations();
  const applied = await appliedMigrations(client);
  const unknown = applied.find((name) => !known.includes(name));
  if (unknown === undefined) return known.filter((name) => !applied.includes(name));
  throw new SetupError(
    `The database was written by a newer release (migration ${unknown}). It was left as it is; upgrade Guildhall.`,
  );
}

export async function applyMigrations(client: pg.ClientBase, names: string[]): Promise<void> {
  for (const name of names) {
    const script = scriptOf(name);
    await client.query(script).catch((error: unknown) => {
      throw new SetupError(`Migration ${name} failed and nothing was changed: ${messageOf(error)}`);
    });
    await client.query(
      `INSERT INTO _prisma_migrations (id, checksum, migration_name, finished_at, applied_steps_count)
       VALUES (gen_random_uuid(), $1, $2, clock_timestamp(), 1)`,
      [hash("sha256", script), name],
    );
  }
}
