import { sql } from "kysely";
import { compileOnce, keyArray, kysely, type Condition, type Query } from "../../db/sql.ts";
import type { TableWithId } from "./locks.sql.ts";
import type { Viewer } from "./pages.sql.ts";

export interface RowAndViewer {
  id: number;
  viewer: number;
}

export function isAdminViewer(viewer: Viewer): Condition {
  const isAdmin = kysely
    .selectFrom("players as viewing")
    .select(({ eb }) => eb("viewing.role", "=", sql.lit("ADMIN")).as("isAdmin"))
    .where("viewing.id", "=", viewer);
  return isAdmin.$asScalar();
}

/** Selects those of the pairs for which the rule holds. */
export function selectWhereRuleHolds(
  table: TableWithId,
  rule: (viewer: Viewer) => Condition,
): (pairs: Record<"ids" | "viewers", number[]>) => Query<RowAndViewer> {
  return compileOnce(
    ({ ids, viewers }) => sql<RowAndViewer>`
      SELECT pair.* FROM unnest(${keyArray(ids, "int")}, ${keyArray(viewers, "int")}) pair(id, viewer)
      WHERE (SELECT ${rule(sql.ref("pair.viewer"))} FROM ${sql.table(table)} WHERE ${sql.id(table, "id")} = pair.id)`,
  );
}
