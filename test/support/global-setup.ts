import { randomBytes } from "node:crypto";
import { appendFileSync, cpSync, existsSync, statfsSync } from "node:fs";
import { mkdtemp, rm } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import type { TestProject } from "vitest/node";
import { connect, openDatabase } from "../../src/db/open-database.ts";
import { onPostgres, postgresUrl, urlOf } from "./databases.ts";

const MEMORY_FOLDER = "/dev/shm";
const BYTES_NEEDED = 3 * 2 ** 30;

/** The quick suite keeps its databases in memory if there is room. The slow suites use the disk, as a server would. */
function parentFolder({ vitest }: TestProject) {
  if (vitest.config.mode !== "test" || !existsSync(MEMORY_FOLDER)) return tmpdir();
  const { bavail, bsize } = statfsSync(MEMORY_FOLDER);
  return bavail * bsize > BYTES_NEEDED ? MEMORY_FOLDER : tmpdir();
}

async function createSmallEmbedded(directory: string) {
  await (await connect({ directory })).close();
  // PostgreSQL clears its shared memory at every start, and the tests never read its two template databases.
  appendFileSync(join(directory, "database/postgresql.auto.conf"), "max_connections = 5\n");
  for (const id of ["1", "4"]) await rm(join(directory, "database/base", id), { recursive: true });
}

export default async function setup(project: TestProject) {
  const directory = await mkdtemp(join(parentFolder(project), "guildhall-test-"));
  const prefix = `guildhall_test_${randomBytes(4).toString("hex")}`;
  const [empty, migrated] = [join(directory, "empty"), join(directory, "migrated")];
  await createSmallEmbedded(empty);
  if (postgresUrl) await onPostgres(`CREATE DATABASE ${prefix}`);
  else cpSync(empty, migrated, { recursive: true });
  await (await openDatabase(postgresUrl ? { url: urlOf(prefix), poolSize: 1 } : { directory: migrated })).close();
  project.provide("workspace", { directory, prefix });

  return async () => {
    await rm(directory, { recursive: true, force: true });
    if (!postgresUrl) return;
    const { rows } = await onPostgres(`SELECT datname FROM pg_database WHERE starts_with(datname, '${prefix}')`);
    for (const { datname } of rows) await onPostgres(`DROP DATABASE ${datname} WITH (FORCE)`);
  };
}
