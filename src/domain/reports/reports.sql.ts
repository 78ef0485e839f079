import type { Report } from "../../db/generated/client.ts";
import { allOf, kysely, whenSet } from "../../db/sql.ts";
import type { List } from "../core/page-loader.ts";

export const reportList: List<Report, boolean | null> = {
  rows: (isResolved) =>
    kysely
      .selectFrom("reports")
      .selectAll()
      .where((eb) => allOf(whenSet(isResolved, (wanted) => eb("resolvedAt", wanted ? "is not" : "is", null)))),
  order: () => ({ name: "reports", direction: "DESC", keys: [["id", "int"]] }),
};
