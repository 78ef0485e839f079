import { sql } from "kysely";
import type { Query } from "../../db/sql.ts";

export type RowAction = "DELETE" | "SET NULL";

export function detachRows(
  table: string,
  column: string,
  action: RowAction,
  playerId: number,
  limit: number,
): Query<unknown> {
  const [rows, key] = [sql.table(table), sql.id(column)];
  const change = action === "DELETE" ? sql`DELETE FROM ${rows}` : sql`UPDATE ${rows} SET ${key} = NULL`;
  return sql`${change} WHERE ctid = ANY(array(SELECT ctid FROM ${rows} WHERE ${key} = ${playerId} LIMIT ${limit} FOR UPDATE))
    RETURNING 1 AS done`;
}
