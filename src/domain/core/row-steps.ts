import type { DB } from "../../db/generated/kysely/tables.ts";
import { queryIn } from "../../db/transaction.ts";
import { detachRows, type RowAction } from "./row-steps.sql.ts";
import type { WithdrawalStep } from "./services.ts";

const ROWS_PER_UNIT = 10;

/** Does in short steps what a foreign key would do all at once when the player is deleted. */
export function onDeletePlayer<Table extends keyof DB>(
  table: Table,
  column: keyof DB[Table] & string,
  action: RowAction,
): WithdrawalStep {
  return async (tx, { player, isDeleting, limit }) => {
    if (!isDeleting) return 0;
    const rows = await queryIn(tx, detachRows(table, column, action, player.id, Math.ceil(limit * ROWS_PER_UNIT)));
    return rows.length / ROWS_PER_UNIT;
  };
}
