import { isNotNil, keyBy, sortBy, uniq } from "es-toolkit";
import { queryIn, type Transaction } from "../../db/transaction.ts";
import { displayName, hasEnded } from "../../domain/sessions/session-facts.ts";
import type { CalendarEntry } from "../calendar/calendar-text.ts";
import { selectOwnEntriesById } from "../calendar/calendar.sql.ts";
import type { DroppedDate, NewsItem } from "./mail-queue.ts";

export function droppedDateOf(entry: Omit<CalendarEntry, "communityId">): DroppedDate {
  const { id, revision, startsAt, endsAt } = entry;
  const name = displayName(entry, entry.gameName);
  return { id, revision, name, startsAt: startsAt.toISOString(), endsAt: endsAt.toISOString() };
}

function cancelledEntry({ name, startsAt, endsAt, ...date }: DroppedDate, communityId: string): CalendarEntry {
  const blank = { gameName: null, description: null, location: null, cancelReason: null };
  const times = { startsAt: new Date(startsAt), endsAt: new Date(endsAt) };
  return { ...date, ...blank, ...times, title: name, isCancelled: true, communityId };
}

export function sessionIdsOf({ dateIds, dropped }: NewsItem): number[] {
  return [...dateIds, ...dropped.map(({ id }) => id)];
}

/**
 * Returns the coming dates of these items as they are now, in order of start. A date is on only if the player's feed
 * holds it too, so those who merely wait get none.
 */
export async function entriesOf(
  tx: Transaction,
  playerId: number,
  items: NewsItem[],
  now: Date,
): Promise<CalendarEntry[]> {
  const ids = uniq(items.flatMap(sessionIdsOf));
  if (ids.length === 0) return [];
  const { id: communityId } = await tx.community.findFirstOrThrow();
  const own = keyBy(await queryIn(tx, selectOwnEntriesById(playerId, ids)), ({ id }) => id);
  const dropped = sortBy(
    items.flatMap((item) => item.dropped),
    ["revision"],
  );
  const withdrawn = keyBy(
    dropped.map((date) => cancelledEntry(date, communityId)),
    ({ id }) => id,
  );
  const entries = ids.map((id) => own[id] ?? withdrawn[id]).filter(isNotNil);
  return sortBy(
    entries.filter((entry) => !hasEnded(entry, now)),
    [({ startsAt }) => startsAt.getTime()],
  );
}
