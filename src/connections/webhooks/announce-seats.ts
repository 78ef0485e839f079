import type { Transaction } from "../../db/transaction.ts";
import type { Services } from "../../domain/core/services.ts";
import type { SeatEvent, SeatEventKind } from "../../domain/sessions/seat-changes.ts";
import { sessionDataOf } from "./announce.ts";
import type { SeatAnnouncement } from "./announcement.ts";
import { deliveryOf, WEBHOOK_QUEUES } from "./receivers.ts";

const queue = WEBHOOK_QUEUES.json;

export async function announceSeat(tx: Transaction, event: SeatEvent, { clock }: Services): Promise<void> {
  const { kind, session, playerId } = event;
  if (session.visibility !== "PUBLIC") return;
  const { username, name } = await tx.player.findUniqueOrThrow({ where: { id: playerId } });
  const id = String(playerId);
  const announcement: SeatAnnouncement = {
    type: `seat.${kind.toLowerCase() as Lowercase<SeatEventKind>}`,
    timestamp: clock().toISOString(),
    data: { session: await sessionDataOf(tx, session), playerId: id, player: { id, username, name } },
  };
  await queue.add(tx, { payload: { ...deliveryOf(announcement), playerId }, runAt: clock(), sessionId: session.id });
}
