import { randomBytes } from "node:crypto";
import { cp, mkdtemp } from "node:fs/promises";
import { join } from "node:path";
import pg from "pg";

export const postgresUrl = process.env.TEST_DATABASE_URL;

export async function onPostgres(statement: string, url = postgresUrl) {
  const client = new pg.Client(url);
  await client.connect();
  return client.query(statement).finally(() => client.end());
}

export function urlOf(database: string, server = postgresUrl) {
  return Object.assign(new URL(server ?? ""), { pathname: database }).href;
}

/** What one test run owns: a directory, and on PostgreSQL every database whose name starts with `prefix`. */
export interface Workspace {
  directory: string;
  prefix: string;
}

/** The settings of a database of its own: a copy of the migrated template, or an empty one. */
export async function createDatabase(
  { directory, prefix }: Workspace,
  { empty = false } = {},
): Promise<Record<string, string>> {
  const dataDirectory = await mkdtemp(join(directory, "data-"));
  if (!postgresUrl) {
    if (!empty) await cp(join(directory, "template"), dataDirectory, { recursive: true });
    return { GUILDHALL_DATA_DIR: dataDirectory };
  }
  const name = `${prefix}_${randomBytes(4).toString("hex")}`;
  await onPostgres(`CREATE DATABASE ${name} ${empty ? "" : `TEMPLATE ${prefix}`}`);
  return { GUILDHALL_DATA_DIR: dataDirectory, DATABASE_URL: urlOf(name) };
}
