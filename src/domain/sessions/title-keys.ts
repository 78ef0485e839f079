import { searchKey } from "../../common/fold.ts";
import type { Database } from "../../db/database.ts";
import { backfill } from "../core/backfill.ts";
import { updateTitleKeys } from "./sessions.sql.ts";

/** Gives a search key to each title from 0.1.0. */
export function fillTitleKeys(db: Database): Promise<void> {
  const where = { title: { not: null }, titleSearch: null };
  return backfill(
    (take) => db.client.session.findMany({ where, select: { id: true, title: true }, orderBy: { id: "asc" }, take }),
    (sessions) => db.query(updateTitleKeys(sessions.map(({ id, title }) => ({ id, key: searchKey(title ?? "") })))),
  );
}
