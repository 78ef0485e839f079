import { sql } from "kysely";
import type { Notification } from "../../db/generated/client.ts";
import { allOf, anyOf, keyArray, kysely, type Query } from "../../db/sql.ts";
import type { List } from "../core/page-loader.ts";
import { key } from "../core/pages.sql.ts";

export type NewNotification = Omit<Notification, "id" | "playerId" | "isRead" | "text">;

/**
 * Skips those who have blocked the player who caused it. The lock waits for an account that is being deleted, and then skips it. If the deletion is waiting for this
 * transaction's session, PostgreSQL breaks the deadlock and one of the two is retried.
 */
export function insertNotifications(
  playerIds: number[],
  causeId: number | null,
  fields: NewNotification,
): Query<Notification> {
  const columns = Object.keys(fields) as (keyof NewNotification)[];
  const rows = kysely
    .selectFrom("players")
    .select(["id", ...columns.map((column) => sql.val(fields[column]).as(column))])
    .where("id", "=", anyOf(playerIds))
    .where(
      "id",
      "not in",
      kysely
        .selectFrom("blocks")
        .select("playerId")
        .where("blockedId", "=", sql<number>`${causeId}::int`),
    )
    .forKeyShare();
  return kysely
    .insertInto("notifications")
    .columns(["playerId", ...columns])
    .expression(rows)
    .returningAll();
}

/** `kinds` leaves out those of a plug-in that is turned off. */
export const notificationList: List<Notification, { unreadOnly: boolean; kinds: string[] }> = {
  rows: ({ unreadOnly, kinds }) =>
    kysely
      .selectFrom("notifications")
      .selectAll()
      .where((eb) =>
        allOf(
          eb("playerId", "=", key.parent),
          eb("kind", "=", eb.fn.any(keyArray(kinds, "text"))),
          unreadOnly && eb.not(eb.ref("isRead")),
        ),
      ),
  order: () => ({ name: "notifications", direction: "DESC", keys: [["id", "int"]] }),
};
