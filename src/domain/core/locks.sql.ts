import { sql, type Selectable } from "kysely";
import type { Community } from "../../db/generated/client.ts";
import type { DB } from "../../db/generated/kysely/tables.ts";
import { kysely, type Query } from "../../db/sql.ts";

/** KEY SHARE keeps a row from being deleted, NO KEY UPDATE from being changed, and UPDATE excludes all other locks. */
export type LockMode = "KEY SHARE" | "NO KEY UPDATE" | "UPDATE";

export type TableWithId = {
  [Table in keyof DB]: Selectable<DB[Table]> extends { id: number } ? Table : never;
}[keyof DB];

export type RowOf<Table extends keyof DB> = Selectable<DB[Table]>;

export function selectAndLock<Table extends TableWithId>(
  table: Table,
  id: number,
  mode: LockMode,
): Query<RowOf<Table>> {
  return sql<RowOf<Table>>`SELECT * FROM ${sql.table(table)} WHERE id = ${id} FOR ${sql.raw(mode)}`;
}

/** The player's row cannot serve, since two requests that hold it in KEY SHARE would deadlock over a stronger lock. */
export function lockQuotasOf(playerId: number): Query<unknown> {
  return sql`SELECT FROM pg_advisory_xact_lock(hashtext('quotas'), ${playerId}::int)`;
}

export function selectAndLockCommunity(): Query<Community> {
  return kysely.selectFrom("community").selectAll().forUpdate();
}

/** This locks no row, but fails on a read-only database, which is what the readiness probe needs. */
export function lockNothing(): Query<unknown> {
  return kysely.selectFrom("community").select("id").where(sql.lit(false)).forKeyShare();
}
