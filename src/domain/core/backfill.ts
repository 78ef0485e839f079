import type { Database } from "../../db/database.ts";
import { selectUnfilled, updateUnfilled } from "./backfill.sql.ts";
import type { RowOf, TableWithId } from "./locks.sql.ts";

/**
 * Fills in derived columns that a migration cannot, since SQL does not make their values. It takes the rows in which
 * `column` is null and `source` is not.
 */
export async function backfill<Table extends TableWithId, Source extends keyof RowOf<Table> & string>(
  db: Database,
  { table, source, column }: { table: Table; source: Source; column: keyof RowOf<Table> & string },
  derive: (text: string) => Partial<RowOf<Table>>,
): Promise<void> {
  const unfilled = selectUnfilled(table, source, column);
  for (let rows = await db.query(unfilled); rows.length > 0; rows = await db.query(unfilled)) {
    const filled = rows.map(({ id, text }) => ({ ...derive(text), id }));
    await db.query(updateUnfilled(table, column, filled));
  }
}
