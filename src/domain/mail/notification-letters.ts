import { intersection } from "es-toolkit";
import type { Transaction } from "../../db/database.ts";
import type { Notification, Session } from "../../db/generated/client.ts";
import type { DomainEvents } from "../core/events.ts";
import type { Services } from "../core/services.ts";
import { statusIn } from "../sessions/participants.ts";
import { canSee } from "../sessions/session-access.ts";
import { hasEnded } from "../sessions/session-facts.ts";
import { calendarPartOf, reviseDates } from "./calendar-part.ts";
import type { Letter } from "./letter.ts";
import { mailJobs, type NotificationRequest, queueMail } from "./mail-queue.ts";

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
  const shared = { kinds: gist.kinds, hostId: gist.hostId, ...(await reviseDates(tx, gist)) };
  const wanted = notifications.filter(({ playerId }) => readerIds.has(playerId));
  await queueMail(
    tx,
    services,
    wanted.map(({ id, playerId }) => ({ type: "notification", playerId, notificationId: id, ...shared })),
  );
}

function linkOf({ kind, sessionId, pollId, playId, questId }: Notification): { label: string; path: string } {
  // A player who is out of a private session can no longer open it.
  if (sessionId !== null && kind !== "REMOVED" && kind !== "LEFT")
    return { label: "See the session", path: `/sessions/${sessionId}` };
  if (playId !== null) return { label: "See the play", path: `/plays/${playId}` };
  if (pollId !== null) return { label: "See the poll", path: `/polls/${pollId}` };
  return questId !== null
    ? { label: "See the quests", path: "/quests" }
    : { label: "See what is on", path: "/sessions" };
}

/** A retry of "cancelled" must not arrive after "on again", so a player's notifications keep their order. */
async function waitForEarlier(tx: Transaction, { playerId, notificationId }: NotificationRequest): Promise<void> {
  const isEarlier = { payload: { path: ["notificationId"], lt: notificationId } };
  if ((await tx.job.count({ where: { AND: [mailJobs.having("playerId", playerId), isEarlier] } })) > 0)
    throw new Error("An earlier message to this player has yet to be sent.");
}

function isStale({ kind }: Notification, session: Session | null, now: Date): boolean {
  if (kind === "REMINDER") return !session || session.isCancelled || session.startsAt <= now;
  return kind !== "COMMENT" && session !== null && hasEnded(session, now);
}

export async function notificationLetter(
  tx: Transaction,
  services: Services,
  request: NotificationRequest,
): Promise<Letter | null> {
  const { publicUrl } = services.settings;
  const notification = await tx.notification.findUnique({
    where: { id: request.notificationId },
    include: { session: true, player: { include: { mailbox: true } } },
  });
  if (!notification) return null;
  const { kind, text, session, player } = notification;
  const isWanted = intersection(player.mailbox?.kinds ?? [], request.kinds).length > 0;
  if (player.isSuspended || !player.mailbox?.isVerified || !isWanted) return null;
  if (isStale(notification, session, services.clock())) return null;
  await waitForEarlier(tx, request);
  const calendar = await calendarPartOf(tx, services, request);
  const isComing =
    session &&
    (kind === "SEATED" || kind === "REMINDER") &&
    canSee(player, session, await statusIn(tx, session.id, player.id));
  const { label, path } = linkOf(notification);
  return {
    to: player.email,
    subject: text,
    paragraphs: isComing && session.location ? [text, `Where: ${session.location}`] : [text],
    link: { label, url: `${publicUrl}${path}` },
    unsubscribeUrl: `${publicUrl}/unsubscribe/${player.mailbox.unsubscribeKey}`,
    calendar,
  };
}
