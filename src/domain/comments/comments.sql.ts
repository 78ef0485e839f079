import type { Comment } from "../../db/generated/client.ts";
import { kysely } from "../../db/sql.ts";
import type { List } from "../core/page-loader.ts";
import { key } from "../core/pages.sql.ts";

export const commentList: List<Comment, null> = {
  rows: () => kysely.selectFrom("comments").selectAll().where("sessionId", "=", key.parent),
  order: () => ({ name: "comments", direction: "ASC", keys: [["id", "int"]] }),
};
