import type { Transaction } from "../../db/database.ts";
import { queryIn } from "../../db/run-sql.ts";
import { type CalendarEntry, calendarText } from "../calendar/calendar-text.ts";
import { selectOwnEntriesById } from "../calendar/calendar.sql.ts";
import type { Gist } from "../core/events.ts";
import type { Mail } from "../core/mailer.ts";
import type { Services } from "../core/services.ts";
import { STAND_IN_GAME_ID } from "../games/games.sql.ts";
import { displayName } from "../sessions/session-facts.ts";
import type { DroppedDate } from "./mail-queue.ts";

interface Dates {
  dateIds: number[];
  dropped: DroppedDate[];
}

/** A calendar takes a change only with a higher SEQUENCE, and a change of seats would leave it as it is. */
export async function reviseDates(tx: Transaction, { dates, droppedDates }: Gist): Promise<Dates> {
  const all = [...dates, ...droppedDates];
  if (all.length === 0) return { dateIds: [], dropped: [] };
  const revised = await tx.session.updateManyAndReturn({
    where: { id: { in: all.map(({ id }) => id) } },
    data: { revision: { increment: 1 } },
  });
  const games = await tx.game.findMany({ where: { id: { in: droppedDates.map(({ gameId }) => gameId) } } });
  const dropped = droppedDates.map((session) => ({
    id: session.id,
    revision: revised.find(({ id }) => id === session.id)?.revision ?? session.revision + 1,
    name: displayName(session, games.find(({ id }) => id === session.gameId)?.name ?? ""),
    startsAt: session.startsAt.toISOString(),
    endsAt: session.endsAt.toISOString(),
  }));
  return { dateIds: dates.map(({ id }) => id), dropped };
}

function cancelledEntry({ name, startsAt, endsAt, ...date }: DroppedDate, communityId: string): CalendarEntry {
  const blank = { gameId: STAND_IN_GAME_ID, gameName: "", description: null, location: null, cancelReason: null };
  const times = { startsAt: new Date(startsAt), endsAt: new Date(endsAt) };
  return { ...date, ...blank, ...times, title: name, isCancelled: true, communityId };
}

/** A date is added only if the player's feed holds it too, so those who merely wait get none. */
export async function calendarPartOf(
  tx: Transaction,
  { mailer, clock }: Services,
  { playerId, dateIds, dropped }: Dates & { playerId: number },
): Promise<Mail["calendar"]> {
  const { id: communityId } = await tx.community.findFirstOrThrow();
  const entries = [
    ...(dateIds.length > 0 ? await queryIn(tx, selectOwnEntriesById(playerId, dateIds)) : []),
    ...dropped.map((date) => cancelledEntry(date, communityId)),
  ];
  if (!mailer || entries.length === 0) return null;
  // REQUEST would invite replies that nothing reads, and RFC 5546 lets CANCEL name only one event.
  const method = entries.length === 1 && entries[0]?.isCancelled ? "CANCEL" : "PUBLISH";
  return { method, content: await calendarText({ method, organizer: mailer.from }, entries, clock()) };
}
