import { groupBy, partition, uniqBy } from "es-toolkit";
import { digest } from "../../common/secrets.ts";
import { MAX_CHARACTERS } from "../../domain/sessions/session-fields.ts";
import { CALENDAR_LIMITS } from "../limits.ts";
import { unreadable } from "../reading/table.ts";
import { textOf } from "./blocks.ts";
import type { Context } from "./calendar-file.ts";
import type { FileEvent } from "./file-event.ts";
import { groupDates, type Tally } from "./group-dates.ts";
import { seriesCount, type ImportedEvent } from "./imported-events.ts";
import { isRepeating } from "./occurrences.ts";
import { wallIn, type Moment } from "./wall-times.ts";

/** When "this and following events" are edited, Google continues the event under its UID with this added. */
const GOOGLE_CONTINUATION = /_R\d{8}(T\d{6}Z?)?(?=@google\.com$)/;

export function eventKeyOf({ uid, title, block }: FileEvent): string {
  if (uid) return digest(uid.replace(GOOGLE_CONTINUATION, ""));
  return digest(JSON.stringify([title, textOf(block, "DTSTART"), textOf(block, "LOCATION")]));
}

function keyOfMoment(moment: Moment): string {
  return wallIn(moment, "UTC");
}

/**
 * Of a repeated event, the highest SEQUENCE counts, and then the later in the file. Some programs give different events
 * one UID, so those that have the same SEQUENCE and start at different times all count.
 */
function latestVersions(events: FileEvent[]): FileEvent[] {
  if (events.length === 1) return events;
  const byDate = groupBy(events, ({ uid, replaces }) => `${uid} ${replaces ? keyOfMoment(replaces) : ""}`);
  return Object.values(byDate).flatMap((versions) => {
    const highest = Math.max(...versions.map(({ sequence }) => sequence));
    const latest = versions.filter(({ sequence }) => sequence === highest).reverse();
    return uniqBy(latest, ({ start, replaces }) => keyOfMoment(replaces ?? start)).reverse();
  });
}

/** Puts together the VEVENTs that share a key, of which there is at least one. */
export function joinEvents(
  eventKey: string,
  all: FileEvent[],
  context: Context,
): { event: ImportedEvent; skipped: number } {
  const events = latestVersions(all);
  const { title } = events[0] as FileEvent;
  if (events.length < all.length) context.remarks.add("repeated", title);
  const tally: Tally = { datesOnDay: new Map(), kept: 0, skipped: all.length - events.length };
  const [overrides, parents] = partition(events, ({ replaces }) => replaces !== undefined);
  const overridesByUid = new Map(Object.entries(groupBy(overrides, ({ uid }) => `uid ${uid}`)));
  const groups = parents.flatMap((parent) => {
    const own = overridesByUid.get(`uid ${parent.uid}`) ?? [];
    overridesByUid.delete(`uid ${parent.uid}`);
    return groupDates(parent, own, tally, context);
  });
  // An exception whose event is not in the file stands alone, under the day that it replaces.
  for (const orphan of [...overridesByUid.values()].flat()) {
    const start = { ...orphan.start, wall: wallIn(orphan.replaces ?? orphan.start, orphan.start.zone) };
    groups.push(...groupDates({ ...orphan, start, rules: [], added: [] }, [orphan], tally, context));
  }
  if (seriesCount({ groups }) > CALENDAR_LIMITS.seriesOfEvent)
    throw unreadable(`It would make more than ${CALENDAR_LIMITS.seriesOfEvent} series.`);
  const isSingle = events.length === 1 && parents.some((parent) => !isRepeating(parent));
  return { event: { eventKey, title: title.slice(0, MAX_CHARACTERS.title), isSingle, groups }, skipped: tally.skipped };
}
