import { randomBytes } from "node:crypto";
import { mkdtemp, rm } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import type { TestProject } from "vitest/node";
import { openDatabase } from "../../src/db/open-database.ts";
import { onPostgres, postgresUrl, urlOf } from "./databases.ts";

export default async function setup(project: TestProject) {
  const directory = await mkdtemp(join(tmpdir(), "guildhall-test-"));
  const prefix = `guildhall_test_${randomBytes(4).toString("hex")}`;
  if (postgresUrl) await onPostgres(`CREATE DATABASE ${prefix}`);
  const template = await openDatabase(
    postgresUrl ? { url: urlOf(prefix), poolSize: 1 } : { directory: join(directory, "template") },
  );
  await template.close();
  project.provide("workspace", { directory, prefix });

  return async () => {
    await rm(directory, { recursive: true, force: true });
    if (!postgresUrl) return;
    const { rows } = await onPostgres(`SELECT datname FROM pg_database WHERE starts_with(datname, '${prefix}')`);
    for (const { datname } of rows) await onPostgres(`DROP DATABASE ${datname} WITH (FORCE)`);
  };
}
