import { Channel } from "../../db/messages/message-bus.ts";
import { queryIn, type Transaction } from "../../db/transaction.ts";
import type { NotificationKind } from "../core/feature.ts";
import { actorIdIn, recordEvent } from "../core/record-event.ts";
import { isPartShown, notificationKindsOf, type Services } from "../core/services.ts";
import type { DeliveryHints } from "./notifications.events.ts";
import { insertNotifications } from "./notifications.sql.ts";

/** Announces a new notification. The key is the player's id, and the data is the notification's id. */
export const notificationChannel = new Channel<number>("notification");

export interface Message<Values> {
  kind: NotificationKind<Values>;
  /** These are stored as JSON. They hold what the text needs, since its subject may be gone or hidden by then. */
  values: NoInfer<Values>;
  /** This `Node` gives the notification its link. */
  subject: { type: string; id: number } | null;
  /** The values may name this player and no other, so that a deleted account leaves nothing behind in them. */
  namedId?: number | null;
  hints?: DeliveryHints;
  /** It also goes to those who have blocked whoever caused it, as news of their own seat does. */
  reachesBlockers?: boolean;
}

export async function notify<Values extends object>(
  tx: Transaction,
  services: Services,
  playerIds: number[],
  { kind: { name: kind }, values, subject, namedId = null, hints, reachesBlockers }: Message<Values>,
): Promise<void> {
  const declared = notificationKindsOf(services).get(kind);
  if (!declared) throw new Error(`No feature declares the notification kind ${kind}.`);
  if (playerIds.length === 0 || !isPartShown(services, declared.part)) return;
  const causeId = reachesBlockers ? null : (hints?.actorId ?? namedId ?? actorIdIn(tx));
  const notifications = await queryIn(
    tx,
    insertNotifications(playerIds, causeId, {
      kind,
      values: JSON.stringify(values),
      subjectType: subject?.type ?? null,
      subjectId: subject?.id ?? null,
      actorId: namedId,
      createdAt: services.clock(),
    }),
  );
  if (notifications.length === 0) return;
  for (const { id, playerId } of notifications) notificationChannel.publish(tx, playerId, id);
  hints ??= { kinds: [kind], dates: [], droppedDates: [], actorId: namedId };
  await recordEvent(tx, services, "notifications.created", { notifications, hints });
}
