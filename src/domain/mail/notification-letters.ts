import { intersection } from "es-toolkit";
import type { Transaction } from "../../db/database.ts";
import type { Notification } from "../../db/generated/client.ts";
import type { DomainEvents } from "../core/events.ts";
import type { Services } from "../core/services.ts";
import { calendarPartOf, reviseDates } from "./calendar-part.ts";
import type { Letter } from "./letter.ts";
import { type MailRequest, queueMail } from "./mail-queue.ts";

export async function queueNotificationMails(
  tx: Transaction,
  { notifications, gist }: DomainEvents["notifications.created"],
  services: Services,
): Promise<void> {
  if (!services.mailer || gist.kinds.length === 0) return;
  const mailboxes = await tx.mailbox.findMany({
    where: { playerId: { in: notifications.map(({ playerId }) => playerId) }, isVerified: true },
  });
  const readerIds = new Set(
    mailboxes.filter(({ kinds }) => intersection(kinds, gist.kinds).length > 0).map(({ playerId }) => playerId),
  );
  if (readerIds.size === 0) return;
  const dates = await reviseDates(tx, gist);
  const wanted = notifications.filter(({ playerId }) => readerIds.has(playerId));
  await queueMail(
    tx,
    services,
    wanted.map(({ id, playerId }) => ({ type: "notification", playerId, notificationId: id, ...dates })),
  );
}

function linkOf({ kind, sessionId, pollId, questId }: Notification): { label: string; path: string } {
  // A player who is out of a private session can no longer open it.
  if (sessionId !== null && kind !== "REMOVED" && kind !== "LEFT")
    return { label: "See the session", path: `/sessions/${sessionId}` };
  if (pollId !== null) return { label: "See the poll", path: `/polls/${pollId}` };
  return questId !== null
    ? { label: "See the quests", path: "/quests" }
    : { label: "See what is on", path: "/sessions" };
}

export async function notificationLetter(
  tx: Transaction,
  services: Services,
  request: MailRequest & { type: "notification" },
): Promise<Letter | null> {
  const { publicUrl } = services.settings;
  const notification = await tx.notification.findUnique({
    where: { id: request.notificationId },
    include: { session: true, player: { include: { mailbox: true } } },
  });
  if (!notification) return null;
  const { kind, text, session, player } = notification;
  if (player.isSuspended || !player.mailbox?.isVerified || player.mailbox.kinds.length === 0) return null;
  if (kind === "REMINDER" && (!session || session.isCancelled || session.startsAt <= services.clock())) return null;
  const { label, path } = linkOf(notification);
  return {
    to: player.email,
    subject: text,
    paragraphs: [text],
    link: { label, url: `${publicUrl}${path}` },
    unsubscribeUrl: `${publicUrl}/unsubscribe/${player.mailbox.unsubscribeKey}`,
    calendar: await calendarPartOf(tx, services, request),
  };
}
