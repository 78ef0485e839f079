import { z } from "zod";
import { parseId } from "../../common/id.ts";
import { listOf, parseInput } from "../../common/input.ts";
import type { Notification } from "../../db/generated/client.ts";
import { allOf, sql } from "../../db/sql.ts";
import { act } from "../core/act.ts";
import { rowsById } from "../core/batched.ts";
import { type Page, type PageArgs, paged } from "../core/paged.ts";
import { actorOf, type Scope } from "../core/scope.ts";
import { type Updates, watch } from "../players/watch.ts";
import { newNotifications } from "./notify.ts";

export type { Notification };
export type { NotificationKind } from "../../db/generated/enums.ts";

const notificationById = rowsById<Notification>("notifications");

const notifications = paged<Notification, { unreadOnly: boolean }>({
  rows: ({ unreadOnly }) =>
    sql`SELECT * FROM notifications WHERE ${allOf(sql`"playerId" = key.parent`, unreadOnly && sql`NOT "isRead"`)}`,
  order: () => ({ name: "notifications", direction: "DESC", keys: [["id", "int"]] }),
});

export function listNotifications(scope: Scope, args: PageArgs & { unreadOnly: boolean }): Promise<Page<Notification>> {
  return notifications(scope, { unreadOnly: args.unreadOnly }, args, actorOf(scope).id);
}

const selection = z.object({ ids: listOf(z.string().transform(parseId), 1000).nullish() });

/** Returns how many are still unread. An id that is not one of the caller's is passed over. */
export function markNotificationsRead(scope: Scope, input: z.input<typeof selection>): Promise<number> {
  const { ids } = parseInput(selection, input);
  return act(scope, async (tx, actor) => {
    const unread = { playerId: actor.id, isRead: false };
    await tx.notification.updateMany({ where: { ...unread, ...(ids && { id: { in: ids } }) }, data: { isRead: true } });
    return tx.notification.count({ where: unread });
  });
}

export function watchNotifications(scope: Scope): Updates<Notification> {
  return watch<number, Notification>(scope, {
    listen: (inbox) => newNotifications.listen(scope.db.bus, actorOf(scope).id, (id) => inbox.put(id, id)),
    async read(fresh, id) {
      const value = await notificationById(fresh, id);
      return value && { value };
    },
  });
}
