import { sql } from "kysely";
import type { Query } from "../../db/sql.ts";

/**
 * Begin each step of a large change with this. A connection keeps its plans, also those of foreign keys, until the next
 * vacuum, and one that was made for a small table reads all of it for every row.
 */
export function discardPlans(): Query<unknown> {
  return sql`DISCARD PLANS`;
}
