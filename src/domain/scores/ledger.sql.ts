import type { ScoreEntry } from "../../db/generated/client.ts";
import { kysely } from "../../db/sql.ts";
import type { List } from "../core/page-loader.ts";
import { key } from "../core/pages.sql.ts";

export const scoreEntryList: List<ScoreEntry, null> = {
  rows: () => kysely.selectFrom("score_entries").selectAll().where("playerId", "=", key.parent),
  order: () => ({ name: "score entries", direction: "DESC", keys: [["id", "int"]] }),
};
