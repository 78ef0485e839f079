import type { Transaction } from "../../db/database.ts";
import { Channel } from "../../db/events/event-bus.ts";
import type { NotificationKind } from "../../db/generated/enums.ts";
import type { Services } from "../core/scope.ts";

/** By player: the id of their new notification. */
export const newNotifications = new Channel<number>("notification");

/** Its text names no player, so that a deleted account leaves nothing behind in it. */
export interface Message {
  kind: NotificationKind;
  text: string;
  sessionId?: number;
  questId?: number;
}

export async function notify(
  tx: Transaction,
  { clock }: Services,
  playerIds: (number | null)[],
  message: Message,
): Promise<void> {
  const ids = playerIds.filter((id) => id !== null);
  if (ids.length === 0) return;
  const { kind, text, sessionId = null, questId = null } = message;
  // The lock waits for an account that is being deleted, and then skips it. If that deletion is in turn
  // waiting for this transaction's session, the deadlock is broken and one of the two runs again.
  const created = await tx.$queryRaw<{ id: number; playerId: number }[]>`
    INSERT INTO notifications ("playerId", kind, text, "sessionId", "questId", "createdAt")
    SELECT id, ${kind}::notification_kind, ${text}, ${sessionId}::int, ${questId}::int, ${clock()}::timestamptz
    FROM players WHERE id = ANY(${ids}::int[]) FOR KEY SHARE
    RETURNING id, "playerId"`;
  for (const { id, playerId } of created) newNotifications.publish(tx, playerId, id);
}
