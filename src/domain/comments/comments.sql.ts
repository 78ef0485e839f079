import { sql } from "kysely";
import type { Comment } from "../../db/generated/client.ts";
import { kysely } from "../../db/sql.ts";
import { byColumn, type LogRules } from "../core/change-log.sql.ts";
import type { List } from "../core/page-loader.ts";
import { key } from "../core/pages.sql.ts";
import { canSeeSessionOf } from "../sessions/session-access.sql.ts";

export const commentList: List<Comment, null> = {
  rows: () => kysely.selectFrom("comments").selectAll().where("sessionId", "=", key.parent),
  order: () => ({ name: "comments", direction: "ASC", keys: [["id", "int"]] }),
};

export const commentLogRules: LogRules = {
  table: "comments",
  canSee: (viewer) => canSeeSessionOf(sql.ref("comments.sessionId"), viewer),
  partOf: { Session: [byColumn("comments", "sessionId")] },
  mentions: { Player: [byColumn("comments", "authorId")] },
};
