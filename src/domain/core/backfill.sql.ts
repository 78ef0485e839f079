import { sql } from "kysely";
import type { Query } from "../../db/sql.ts";

const BATCH_SIZE = 2000;

export function selectUnfilled(table: string, source: string, column: string): Query<{ id: number; text: string }> {
  return sql<{ id: number; text: string }>`
    SELECT id, ${sql.id(source)} AS text FROM ${sql.table(table)}
    WHERE ${sql.id(source)} IS NOT NULL AND ${sql.id(column)} IS NULL LIMIT ${sql.lit(BATCH_SIZE)}`;
}

/** A row that another server has written meanwhile is left alone. */
export function updateUnfilled(table: string, column: string, rows: { id: number }[]): Query<unknown> {
  const names = Object.keys(rows[0] ?? {}).filter((name) => name !== "id");
  return sql`
    UPDATE ${sql.table(table)} old SET ${sql.join(names.map((name) => sql`${sql.id(name)} = ${sql.id("new", name)}`))}
    FROM json_populate_recordset(NULL::${sql.table(table)}, ${JSON.stringify(rows)}::json) new
    WHERE old.id = new.id AND ${sql.id("old", column)} IS NULL`;
}
