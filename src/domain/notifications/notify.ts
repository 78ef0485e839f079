import type { NotificationKind } from "../../db/generated/client.ts";
import { Channel } from "../../db/messages/message-bus.ts";
import { queryIn, type Transaction } from "../../db/transaction.ts";
import type { DeliveryHints } from "../core/events.ts";
import { recordEvent } from "../core/record-event.ts";
import type { Services } from "../core/services.ts";
import { insertNotifications } from "./notifications.sql.ts";

/** Announces a new notification. The key is the player's id, and the data is the notification's id. */
export const notificationChannel = new Channel<number>("notification");

export interface Message {
  kind: NotificationKind;
  text: string;
  sessionId?: number | null;
  questId?: number;
  pollId?: number;
  playId?: number;
  /** The text may name this player and no other, so that a deleted account leaves nothing behind in it. */
  actorId?: number | null;
}

export async function notify(
  tx: Transaction,
  services: Services,
  playerIds: number[],
  message: Message,
  hints: DeliveryHints = { kinds: [message.kind], dates: [], droppedDates: [], actorId: message.actorId ?? null },
): Promise<void> {
  if (playerIds.length === 0) return;
  const fields = {
    sessionId: null,
    questId: null,
    pollId: null,
    playId: null,
    actorId: null,
    ...message,
    createdAt: services.clock(),
  };
  const notifications = await queryIn(tx, insertNotifications(playerIds, fields));
  for (const { id, playerId } of notifications) notificationChannel.publish(tx, playerId, id);
  await recordEvent(tx, services, "notifications.created", { notifications, hints });
}
