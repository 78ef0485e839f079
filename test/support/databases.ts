import { randomBytes } from "node:crypto";
import { cpSync, mkdtempSync } from "node:fs";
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

/** Copies one of the embedded databases that the global set-up made, which is far quicker than `initdb`. */
export function copyEmbedded({ directory }: Workspace, template: "migrated" | "empty", parent = directory) {
  const GUILDHALL_DATA_DIR = mkdtempSync(join(parent, "data-"));
  cpSync(join(directory, template), GUILDHALL_DATA_DIR, { recursive: true });
  return { GUILDHALL_DATA_DIR };
}

/** Returns the settings of a new database, which is migrated unless it is to be `empty`. */
export async function createDatabase(workspace: Workspace, { empty = false } = {}): Promise<Record<string, string>> {
  if (!postgresUrl) return copyEmbedded(workspace, empty ? "empty" : "migrated");
  const name = `${workspace.prefix}_${randomBytes(4).toString("hex")}`;
  await onPostgres(`CREATE DATABASE ${name} ${empty ? "" : `TEMPLATE ${workspace.prefix}`}`);
  return { GUILDHALL_DATA_DIR: mkdtempSync(join(workspace.directory, "data-")), DATABASE_URL: urlOf(name) };
}
