import { existsSync } from "node:fs";
import { mkdir, readdir, rm, stat } from "node:fs/promises";
import { join } from "node:path";
import type pg from "pg";
import { isLoopback } from "../../common/loopback.ts";
import type { Connection } from "../connection.ts";
import { inTransaction } from "../in-transaction.ts";
import { knownMigrations, pendingMigrations } from "../migrate.ts";
import { BACKUP_EXTENSION } from "./format.ts";
import { writeBackup } from "./write-backup.ts";

const DAILY_BACKUPS = 7;

/** A PostgreSQL has no folder of its own. */
export function defaultBackupFolder({ directory }: Connection): string | null {
  return directory && join(directory, "backups");
}

async function writeInto(pool: pg.Pool, folder: string, name: string): Promise<void> {
  await mkdir(folder, { recursive: true, mode: 0o700 });
  await writeBackup(pool, join(folder, name));
}

/** Returns whether it wrote a backup, which it does once a day. */
export async function backUpDaily({ pool }: Connection, folder: string, now: Date): Promise<boolean> {
  const today = `daily-${now.toISOString().slice(0, 10)}${BACKUP_EXTENSION}`;
  // If the database was lost and recreated empty, its backups must not replace the ones that could restore it.
  if (existsSync(join(folder, today)) || (await pool.query("SELECT FROM players LIMIT 1")).rowCount === 0) return false;
  await writeInto(pool, folder, today);

  const dailies = (await readdir(folder)).filter(
    (name) => name.startsWith("daily-") && name.endsWith(BACKUP_EXTENSION),
  );
  for (const name of dailies.sort().slice(0, -DAILY_BACKUPS)) await rm(join(folder, name), { force: true });
  return true;
}

/** A PostgreSQL on this machine is taken to be on the disk of `/`, since only a superuser may ask for its folder. */
export async function isOnOtherDisk({ directory, pool }: Connection, folder: string): Promise<boolean> {
  if (directory === null) {
    const { rows } = await pool.query<{ address: string | null }>("SELECT host(inet_server_addr()) AS address");
    if (rows[0]?.address && !isLoopback(rows[0].address)) return true;
  }
  return (await stat(directory ?? "/")).dev !== (await stat(folder)).dev;
}

export async function backUpBeforeMigrating(connection: Connection): Promise<void> {
  const [{ pool }, folder] = [connection, defaultBackupFolder(connection)];
  if (folder === null) return;
  const [next] = await inTransaction(pool, "READ ONLY", pendingMigrations);
  if (next === undefined || next === knownMigrations()[0]) return;
  await writeInto(pool, folder, `before-${next}${BACKUP_EXTENSION}`);
}
