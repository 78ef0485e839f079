import { sql, type Expression } from "kysely";
import type { Query } from "../../db/sql.ts";
import type { TableWithId } from "./locks.sql.ts";

/** Deletes some of a player's rows, or takes the player out of them, as a foreign key would do to all at once. */
export function detachRows(
  { table, column, onDelete }: { table: string; column: string; onDelete: string },
  playerId: number,
  limit: number,
): Query<unknown> {
  const [rows, key] = [sql.table(table), sql.id(column)];
  const change = onDelete === "DELETE" ? sql`DELETE FROM ${rows}` : sql`UPDATE ${rows} SET ${key} = NULL`;
  return sql`${change} WHERE ctid = ANY(array(SELECT ctid FROM ${rows} WHERE ${key} = ${playerId} LIMIT ${limit} FOR UPDATE))
    RETURNING 1 AS done`;
}

export function deleteExpiredRows(table: string, column: string, until: Date): Query<unknown> {
  return sql`DELETE FROM ${sql.table(table)} WHERE ${sql.id(column)} <= ${until}`;
}

/** Gives rows as a JSON array, in the order of their first column. */
export function asList(rows: Expression<unknown>, omitted: string[] = []): Expression<unknown> {
  return sql`array(SELECT to_jsonb(item) - ${omitted}::text[] FROM (${rows} ORDER BY 1) item)`;
}

export function rowsOfPlayer(table: string, column: string, playerId: number, columns = "*"): Expression<unknown> {
  return sql`(SELECT ${sql.raw(columns)} FROM ${sql.table(table)} WHERE ${sql.id(column)} = ${playerId})`;
}

/** Serves a rule's `select`, where the rows hold nothing else of the player's. */
export function idsOnly(table: TableWithId, column: string): (playerId: number) => Expression<unknown> {
  return (playerId) => asList(rowsOfPlayer(table, column, playerId, "id"));
}
