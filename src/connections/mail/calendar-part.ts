import { keyBy, partition } from "es-toolkit";
import { digest } from "../../common/secrets.ts";
import type { Transaction } from "../../db/transaction.ts";
import type { Mail, Mailer } from "../../domain/core/mailer.ts";
import type { Player } from "../../domain/core/player.ts";
import type { Services } from "../../domain/core/services.ts";
import { displayName } from "../../domain/sessions/session-facts.ts";
import { calendarText, type CalendarEntry } from "../calendar/calendar-text.ts";
import { droppedDateOf, entriesOf, sessionIdsOf } from "./calendar-entries.ts";
import { mailJobs, queueMail, type NewsItem, type NewsRequest } from "./mail-queue.ts";
import { newsRequest } from "./queue-news.ts";

// A calendar acts by itself on one event of a message, and RFC 5546 allows an invitation no more. So the other dates go
// in a file, and each of those that once came as an invitation follows in a message of its own.

export interface CalendarPart extends Pick<Mail, "calendar" | "calendarFile"> {
  /** No notification in the message tells of these. */
  untold: CalendarEntry[];
  noteSent(tx: Transaction): Promise<void>;
}

function detailsHashOf(entry: CalendarEntry): string {
  const { isCancelled, gameName, startsAt, endsAt, location } = entry;
  return digest(JSON.stringify(isCancelled || [displayName(entry, gameName), startsAt, endsAt, location]));
}

/** Each takes the place of any that is still waiting for its date. */
async function queueFollowUps(
  tx: Transaction,
  services: Services,
  { playerId, actorId }: NewsRequest,
  entries: CalendarEntry[],
): Promise<void> {
  if (entries.length === 0) return;
  const isFollowUp = { payload: { path: ["isFollowUp"], equals: true } };
  const OR = entries.map(({ id }) => ({ payload: { path: ["items", "0", "dateIds", "0"], equals: id } }));
  await tx.job.deleteMany({ where: { AND: [mailJobs.having("playerId", playerId), isFollowUp], OR } });
  const requests = entries.map((entry) => {
    const item = { notificationId: null, kinds: [], actorId, dateIds: [entry.id], dropped: [droppedDateOf(entry)] };
    return { ...newsRequest(playerId, item), isFollowUp: true };
  });
  await queueMail(tx, services, requests);
}

/** Returns null if there is nothing for the player's calendar. */
export async function calendarPartOf(
  tx: Transaction,
  services: Services & { mailer: Mailer },
  { id: playerId, email }: Player,
  request: NewsRequest,
): Promise<CalendarPart | null> {
  const now = services.clock();
  const all = await entriesOf(tx, playerId, request.items, now);
  if (all.length === 0) return null;
  const rows = await tx.mailedEvent.findMany({ where: { playerId, sessionId: { in: all.map(({ id }) => id) } } });
  const mailed = keyBy(rows, ({ sessionId }) => sessionId);
  const toldIds = new Set(request.items.filter(hasNotification).flatMap(sessionIdsOf));
  const isOutdated = (entry: CalendarEntry): boolean => mailed[entry.id]?.detailsHash !== detailsHashOf(entry);
  const entries = all.filter((entry) => toldIds.has(entry.id) || isOutdated(entry));
  const [invited, attached] = partition(
    entries,
    (entry) => mailed[entry.id]?.isInvitation === true && isOutdated(entry),
  );
  const first = invited.shift() ?? attached.shift();
  if (!first) return null;

  // These are noted before the message goes, so that a leave while it is on its way withdraws them too.
  const added = entries.filter(({ isCancelled }) => !isCancelled);
  const data = added.map(({ id, endsAt }) => ({ playerId, sessionId: id, expiresAt: endsAt }));
  await tx.mailedEvent.createMany({ data, skipDuplicates: true });
  const method = first.isCancelled ? "CANCEL" : "REQUEST";
  const invitation = { method, organizer: services.mailer.from, attendee: email } as const;
  return {
    untold: entries.filter(({ id }) => !toldIds.has(id)),
    calendar: { method, content: await calendarText({ invitation }, [first], now) },
    calendarFile: entries.length > 1 ? await calendarText({}, entries, now) : undefined,
    async noteSent(later) {
      for (const entry of [first, ...attached]) {
        await later.mailedEvent.updateMany({
          where: { playerId, sessionId: entry.id },
          data: {
            detailsHash: detailsHashOf(entry),
            expiresAt: entry.endsAt,
            ...(entry === first && { isInvitation: true }),
          },
        });
      }
      await queueFollowUps(later, services, request, invited);
    },
  };
}

function hasNotification({ notificationId }: NewsItem): boolean {
  return notificationId !== null;
}
