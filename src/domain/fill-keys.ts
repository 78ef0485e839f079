import { searchKey } from "../common/fold.ts";
import type { Database } from "../db/database.ts";
import { backfill } from "./core/backfill.ts";
import { nameKeysOf } from "./games/game-fields.ts";
import { skeletonsOf } from "./players/look-alikes.ts";

/** Gives the rows from 0.1.0 the keys that it did not store. */
export async function fillKeys(db: Database): Promise<void> {
  await backfill(db, { table: "players", source: "username", column: "usernameSkeleton" }, skeletonsOf);
  await backfill(db, { table: "games", source: "name", column: "naturalKey" }, nameKeysOf);
  await backfill(db, { table: "sessions", source: "title", column: "titleSearch" }, (title) => ({
    titleSearch: searchKey(title),
  }));
}
