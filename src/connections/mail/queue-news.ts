import { intersection } from "es-toolkit";
import type { Session } from "../../db/generated/client.ts";
import type { Transaction } from "../../db/transaction.ts";
import type { EventOf } from "../../domain/core/events.ts";
import type { Services } from "../../domain/core/services.ts";
import type { DeliveryHints } from "../../domain/notifications/notifications.events.ts";
import { subjectIdOf } from "../../domain/notifications/wording.ts";
import { droppedDateOf } from "./calendar-entries.ts";
import { queueMail, type NewsItem, type NewsRequest } from "./mail-queue.ts";

/** A calendar takes a change only with a higher SEQUENCE, and a change of seats would leave it as it is. */
async function reviseDates(
  tx: Transaction,
  { dates, droppedDates }: Pick<DeliveryHints, "dates" | "droppedDates">,
): Promise<Pick<NewsItem, "dateIds" | "dropped">> {
  const all = [...dates, ...droppedDates];
  if (all.length === 0) return { dateIds: [], dropped: [] };
  const revised = await tx.session.updateManyAndReturn({
    where: { id: { in: all.map(({ id }) => id) } },
    data: { revision: { increment: 1 } },
  });
  const games = await tx.game.findMany({ where: { id: { in: droppedDates.flatMap(({ gameId }) => gameId ?? []) } } });
  const dropped = droppedDates.map((session) =>
    droppedDateOf({
      ...session,
      revision: revised.find(({ id }) => id === session.id)?.revision ?? session.revision + 1,
      gameName: games.find(({ id }) => id === session.gameId)?.name ?? null,
    }),
  );
  return { dateIds: dates.map(({ id }) => id), dropped };
}

export function newsRequest(playerId: number, item: NewsItem): NewsRequest {
  return { type: "news", playerId, actorId: item.actorId, items: [item] };
}

export async function queueNotificationMails(
  tx: Transaction,
  { notifications, hints }: EventOf<"notifications.created">,
  services: Services,
): Promise<void> {
  if (hints.kinds.length === 0) return;
  const mailboxes = await tx.mailbox.findMany({
    where: { playerId: { in: notifications.map(({ playerId }) => playerId) }, isVerified: true },
  });
  const readerIds = new Set(
    mailboxes.filter(({ kinds }) => intersection(kinds, hints.kinds).length > 0).map(({ playerId }) => playerId),
  );
  if (readerIds.size === 0) return;
  const announcementId = notifications[0] && subjectIdOf(notifications[0], "Announcement");
  if (announcementId)
    return queueMail(
      tx,
      services,
      Array.from(readerIds, (playerId) => ({ type: "announcement", playerId, announcementId })),
    );
  const shared = { kinds: hints.kinds, actorId: hints.actorId, ...(await reviseDates(tx, hints)) };
  const wanted = notifications.filter(({ playerId }) => readerIds.has(playerId));
  await queueMail(
    tx,
    services,
    wanted.map(({ id, playerId }) => newsRequest(playerId, { notificationId: id, ...shared })),
  );
}

/**
 * No one is notified of what they did themselves, but an event that was mailed to them must follow it. Whether that means
 * updating or withdrawing it is decided when the mail is written.
 */
export async function followMailedEvent(
  tx: Transaction,
  services: Services,
  session: Session,
  playerId: number | null,
): Promise<void> {
  if (playerId === null || (await tx.mailedEvent.count({ where: { playerId, sessionId: session.id } })) === 0) return;
  const dates = await reviseDates(tx, { dates: [session], droppedDates: [session] });
  await queueMail(tx, services, [
    newsRequest(playerId, { notificationId: null, kinds: [], actorId: playerId, ...dates }),
  ]);
}
