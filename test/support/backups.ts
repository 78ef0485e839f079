import { gunzipSync } from "node:zlib";
import { STAND_IN_GAME_ID } from "../../src/domain/games/games.sql.ts";
import type { Client } from "./client.ts";

export async function downloadBackup(admin: Client) {
  return Buffer.from(await (await admin.fetch("/backup")).arrayBuffer());
}

/** A backup's head, and each table's rows as objects in a fixed order. */
export function readBackup(file: Buffer) {
  const [head, ...lines] = String(gunzipSync(file))
    .trimEnd()
    .split("\n")
    .map((line) => JSON.parse(line));
  const tables = {};
  let heading;
  for (const line of lines) {
    if (line.table) tables[(heading = line).table] = [];
    else if (Array.isArray(line))
      tables[heading.table].push(Object.fromEntries(heading.columns.map((name, at) => [name, line[at]])));
  }
  for (const rows of Object.values(tables)) rows.sort((a, b) => JSON.stringify(a).localeCompare(JSON.stringify(b)));
  return { ...head, tables };
}

/** Leaves out the one row that a migration adds to a release's tables. */
export function withoutStandIn(tables) {
  return { ...tables, games: tables.games.filter(({ id }) => Number(id) !== STAND_IN_GAME_ID) };
}
