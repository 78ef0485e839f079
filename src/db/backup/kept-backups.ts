import { existsSync } from "node:fs";
import { mkdir, readdir, rm } from "node:fs/promises";
import { join } from "node:path";
import type { Connection } from "../connection.ts";
import { inTransaction } from "../in-transaction.ts";
import { knownMigrations, pendingMigrations } from "../migrate.ts";
import { BACKUP_EXTENSION } from "./format.ts";
import { writeBackup } from "./write-backup.ts";

// Only the embedded database is backed up automatically. The operator of a PostgreSQL has their own backups.

const DAILY_BACKUPS = 7;

async function folderOf(directory: string): Promise<string> {
  const folder = join(directory, "backups");
  await mkdir(folder, { recursive: true, mode: 0o700 });
  return folder;
}

export async function backUpDaily({ pool, directory }: Connection, now: Date): Promise<void> {
  // If the database was lost and recreated empty, its backups must not replace the ones that could restore it.
  if (directory === null || (await pool.query("SELECT FROM players LIMIT 1")).rowCount === 0) return;
  const folder = await folderOf(directory);
  const path = join(folder, `daily-${now.toISOString().slice(0, 10)}${BACKUP_EXTENSION}`);
  if (existsSync(path)) return;
  await writeBackup(pool, path);
  const dailies = (await readdir(folder)).filter(
    (name) => name.startsWith("daily-") && name.endsWith(BACKUP_EXTENSION),
  );
  for (const name of dailies.sort().slice(0, -DAILY_BACKUPS)) await rm(join(folder, name));
}

export async function backUpBeforeMigrating({ pool, directory }: Connection): Promise<void> {
  if (directory === null) return;
  const [next] = await inTransaction(pool, "READ ONLY", pendingMigrations);
  if (next === undefined || next === knownMigrations()[0]) return;
  await writeBackup(pool, join(await folderOf(directory), `before-${next}${BACKUP_EXTENSION}`));
}
