import { z } from "zod";
import { idOf, listOf, parseInput } from "../../common/input.ts";
import type { Notification } from "../../db/generated/client.ts";
import type { Page, PageArgs } from "../core/pages.ts";
import { recordEvent } from "../core/record-event.ts";
import { actorOf, type Scope } from "../core/scope.ts";
import { isPartShown, notificationKindsOf, type Services } from "../core/services.ts";
import { inPlayerTransaction } from "../core/transactions.ts";
import { watch, type Updates } from "../players/watch.ts";
import { notificationById, pageOfNotifications } from "./notifications.loaders.ts";
import { notificationChannel } from "./notify.ts";

export type { Notification };

/** Leaves out the kinds of a hidden part, and of a plug-in that is turned off. */
export function shownKindNames(services: Services): string[] {
  return [...notificationKindsOf(services).values()]
    .filter(({ part }) => isPartShown(services, part))
    .map(({ name }) => name);
}

export function listNotifications(scope: Scope, args: PageArgs & { unreadOnly: boolean }): Promise<Page<Notification>> {
  return pageOfNotifications(
    scope,
    { unreadOnly: args.unreadOnly, kinds: shownKindNames(scope) },
    args,
    actorOf(scope).id,
  );
}

export async function ownNotification(scope: Scope, id: number): Promise<Notification | null> {
  const notification = await notificationById(scope, id);
  return notification?.playerId === actorOf(scope).id && shownKindNames(scope).includes(notification.kind)
    ? notification
    : null;
}

const selection = z.strictObject({ ids: listOf(idOf("Notification"), 1000).nullish() });

/** Returns how many are still unread. An id that is not one of the caller's is ignored. */
export function markNotificationsRead(scope: Scope, input: z.input<typeof selection>): Promise<number> {
  const { ids } = parseInput(selection, input);
  return inPlayerTransaction(scope, async (tx, actor) => {
    const unread = { playerId: actor.id, isRead: false, kind: { in: shownKindNames(scope) } };
    await tx.notification.updateMany({ where: { ...unread, ...(ids && { id: { in: ids } }) }, data: { isRead: true } });
    await recordEvent(tx, scope, "notifications.read", {});
    return tx.notification.count({ where: unread });
  });
}

export function watchNotifications(scope: Scope): Updates<Notification> {
  return watch<number, Notification>(scope, {
    listen: (inbox) => notificationChannel.listen(scope.db.bus, actorOf(scope).id, (id) => inbox.put(id, id)),
    async read(fresh, id) {
      const value = await ownNotification(fresh, id);
      return value && { value };
    },
  });
}
