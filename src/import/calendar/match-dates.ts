import { groupBy, partition, sumBy } from "es-toolkit";
import { queryIn, type Transaction } from "../../db/transaction.ts";
import type { RowOf } from "../../domain/core/locks.sql.ts";
import { selectAndLockTwins, selectImportedDates } from "./calendar.sql.ts";
import { datesOf, type DateGroup, type ImportedDate, type ImportedEvent } from "./imported-events.ts";
import type { Remarks } from "./remarks.ts";

type Earlier = RowOf<"imported_dates">;

/** Says what the database has of some events. */
export interface DateMatches {
  /** These hold only the dates that were never imported and are to be. */
  events: ImportedEvent[];
  /** Gives the session that the club has already for such a date. */
  twinIds: Map<ImportedDate, number>;
  /** Counts the dates that were imported before. */
  known: number;
  /** These records no longer count. */
  lapsedIds: number[];
}

function withDates(event: ImportedEvent, isWanted: (date: ImportedDate) => boolean): ImportedEvent {
  const groups = event.groups.map((group) => ({ ...group, dates: group.dates.filter(isWanted) }));
  return { ...event, groups: groups.filter(({ dates }) => dates.length > 0) };
}

function matchEvent(event: ImportedEvent, earlier: Earlier[], now: Date, remarks: Remarks): [ImportedEvent, number] {
  if (earlier.length === 0) return [event, 0];
  const byKey = new Map(earlier.map((record) => [record.dateKey, record]));
  const recordOf = ({ dateKey }: ImportedDate): Earlier | undefined =>
    byKey.get(dateKey) ?? (event.isSingle ? earlier[0] : undefined);
  const dates = datesOf(event);
  const known = dates.filter(recordOf);
  const matched = new Set(known.map(recordOf));
  const vanished = earlier.filter((record) => record.startsAt > now && !matched.has(record));
  const edited = known.filter((date) => recordOf(date)?.digest !== date.digest).map(recordOf);
  if ([...vanished, ...edited].some((record) => record?.sessionId)) remarks.add("changed", event.title);
  if (known.some((date) => recordOf(date)?.sessionId === null)) remarks.add("deleted", event.title);

  // A series is the club's own from its import on. It may have been moved, ended or extended since.
  const hasSeries = earlier.some(({ isInSeries }) => isInSeries);
  // If dates have vanished, the new ones among the imported may be the same nights on other days.
  const lastKey = vanished.length > 0 ? ([...byKey.keys()].sort().at(-1) ?? "") : "";
  const fresh = withDates(event, (date) => !recordOf(date) && !hasSeries && date.dateKey > lastKey);
  if (known.length + datesOf(fresh).length < dates.length) remarks.add("withheld", event.title);
  return [fresh, known.length];
}

/** Meetup gives a repeating night a new UID once someone replies, and a club may have entered a night itself. */
async function findTwins(
  tx: Transaction,
  events: ImportedEvent[],
  lastSessionId: number,
): Promise<Map<ImportedDate, number>> {
  const dates = events.flatMap(datesOf);
  const wanted = dates.map(({ startsAt, details: { title, location } }) => ({ startsAt, title, location }));
  const twins = await queryIn(tx, selectAndLockTwins(wanted, lastSessionId));
  return new Map(twins.map(({ place, id }) => [dates[place - 1] as ImportedDate, id]));
}

/** Only the sessions up to `lastSessionId` can be twins, so that no event of a file is taken for another of it. */
export async function matchDates(
  tx: Transaction,
  all: ImportedEvent[],
  { now, lastSessionId, remarks }: { now: Date; lastSessionId: number; remarks: Remarks },
): Promise<DateMatches> {
  const records = await queryIn(tx, selectImportedDates(all.map(({ eventKey }) => eventKey)));
  // Sessions that went with their importer's account were never unwanted, so another admin may bring them again.
  const [lapsed, counting] = partition(records, ({ sessionId, importerId }) => !sessionId && !importerId);
  const byEvent = groupBy(counting, ({ eventKey }) => eventKey);
  const matches = all.map((event) => matchEvent(event, byEvent[event.eventKey] ?? [], now, remarks));
  const events = matches.map(([event]) => event).filter(({ groups }) => groups.length > 0);
  const twinIds = await findTwins(tx, events, lastSessionId);
  for (const event of events) if (datesOf(event).some((date) => twinIds.has(date))) remarks.add("twin", event.title);
  return { events, twinIds, known: sumBy(matches, ([, known]) => known), lapsedIds: lapsed.map(({ id }) => id) };
}

/** Returns the groups of dates that need sessions. */
export function groupsToCreate({ events, twinIds }: DateMatches): DateGroup[] {
  return events.flatMap((event) => withDates(event, (date) => !twinIds.has(date)).groups);
}
