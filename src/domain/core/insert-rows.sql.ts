import { sql, type Insertable } from "kysely";
import type { DB } from "../../db/generated/kysely/tables.ts";
import type { Query } from "../../db/sql.ts";
import type { RowOf } from "./locks.sql.ts";

/**
 * Inserts one or more rows that all have the same fields, in their order. Prisma's `createMany` compiles each row anew, which for a
 * hundred takes longer than storing them.
 */
export function insertRows<Table extends keyof DB>(table: Table, rows: Insertable<DB[Table]>[]): Query<RowOf<Table>> {
  const columns = sql.join(Object.keys(rows[0] ?? {}).map((name) => sql.id(name)));
  return sql<RowOf<Table>>`
    INSERT INTO ${sql.table(table)} (${columns})
    SELECT ${columns} FROM json_populate_recordset(NULL::${sql.table(table)}, ${JSON.stringify(rows)}::json)
    WITH ORDINALITY ORDER BY ordinality RETURNING *`;
}
