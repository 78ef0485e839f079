import { DAY, MINUTE } from "../../common/clock.ts";
import { digest } from "../../common/secrets.ts";
import type { Schedule } from "../../domain/series/series.ts";
import { MAX_DURATION_MINUTES } from "../../domain/sessions/session-facts.ts";
import { isTooFarAhead, MAX_YEARS_AHEAD } from "../../domain/sessions/session-fields.ts";
import { CALENDAR_LIMITS } from "../limits.ts";
import { unreadable } from "../reading/table.ts";
import type { Context } from "./calendar-file.ts";
import type { FileEvent } from "./file-event.ts";
import type { DateGroup, ImportedDate } from "./imported-events.ts";
import { followRule, isRepeating, occurrenceOf, occurrencesOf, type Occurrence } from "./occurrences.ts";
import type { Remark } from "./remarks.ts";
import { seriesRulesFor, type SeriesRule } from "./series-rules.ts";
import { detailsReader, lengthOf } from "./session-details.ts";
import { dayOf, instantAt, wallAt, wallMilliseconds, type WallTime } from "./wall-times.ts";

/** The VEVENTs of one UID share this, so that their dates have different keys and count towards one limit. */
export interface Tally {
  datesOnDay: Map<string, number>;
  kept: number;
  skipped: number;
}

function isOver(occurrence: Occurrence, now: Date): boolean {
  // Reading a zone's clock is slow, and a long history needs none.
  if (wallMilliseconds(occurrence.start.wall) + occurrence.minutes * MINUTE + 2 * DAY < now.getTime()) return true;
  const minutes = Math.min(lengthOf(occurrence), MAX_DURATION_MINUTES);
  return instantAt(occurrence.start).getTime() + minutes * MINUTE <= now.getTime();
}

function whyLeftOut(occurrence: Occurrence, event: FileEvent, { now, horizon }: Context): Remark | null {
  if (isOver(occurrence, now)) return "past";
  if (event.isCancelled || occurrence.source.isCancelled) return "cancelled";
  if (occurrence.isExcluded) return "excluded";
  const startsAt = instantAt(occurrence.start);
  // A date that an exception has moved out of the year is still one of the year's.
  const original = instantAt({ wall: occurrence.original, zone: event.start.zone });
  if (isRepeating(event) && startsAt > horizon && original > horizon) return "later";
  if (isTooFarAhead(startsAt, now)) throw unreadable(`It is more than ${MAX_YEARS_AHEAD} years ahead.`);
  return null;
}

function nextDateKey({ datesOnDay }: Tally, wall: WallTime): string {
  const day = dayOf(wall);
  const place = (datesOnDay.get(day) ?? 0) + 1;
  datesOnDay.set(day, place);
  return place === 1 ? day : `${day} ${place}`;
}

/** Moves a series' dates out of `dates`. One that the calendar leaves out keeps its slot, as a deleted date does. */
function takeSeries(
  { rule, picks }: SeriesRule,
  byRule: WallTime[],
  zone: string,
  dates: Map<WallTime, ImportedDate>,
): { schedule: Schedule; dates: ImportedDate[] } | null {
  const picked = byRule.filter(picks);
  const first = picked.findIndex((wall) => dates.has(wall));
  if (first < 0) return null;
  const slots = picked.slice(first);
  // A start that a change of the clocks pushes forward must not become the time of the whole series.
  const anchorSlot = Math.max(
    0,
    slots.findIndex((wall) => wallAt(instantAt({ wall, zone }), zone) === wall),
  );
  const anchorAt = instantAt({ wall: slots[anchorSlot] as WallTime, zone });
  const taken = slots.flatMap((wall, seriesSlot) => {
    const date = dates.get(wall);
    dates.delete(wall);
    return date ? { ...date, seriesSlot } : [];
  });
  return { schedule: { ...rule, anchorAt, anchorSlot, lastSlot: slots.length - 1 }, dates: taken };
}

/** Sorts the coming dates of one VEVENT into series and single sessions. */
export function groupDates(event: FileEvent, overrides: FileEvent[], tally: Tally, context: Context): DateGroup[] {
  const { remarks } = context;
  const byRule = event.rules.flatMap((rule) => followRule(event, rule, context));
  const detailsOf = detailsReader(event, remarks);
  const dates = new Map<WallTime, ImportedDate>();
  for (const occurrence of occurrencesOf(event, byRule, overrides)) {
    const dateKey = nextDateKey(tally, occurrence.original);
    const reason = whyLeftOut(occurrence, event, context);
    if (reason) {
      // The dates past the horizon have no end, so a count of them would mislead.
      remarks[reason === "later" ? "add" : "addDate"](reason, occurrence.source.title || event.title);
      tally.skipped++;
      continue;
    }
    if (++tally.kept > CALENDAR_LIMITS.datesOfEvent)
      throw unreadable(`It has more than ${CALENDAR_LIMITS.datesOfEvent} dates in the coming year.`);
    const [startsAt, details] = [instantAt(occurrence.start), detailsOf(occurrence)];
    const summary = digest(JSON.stringify([startsAt, details]));
    dates.set(occurrence.original, { startsAt, seriesSlot: null, details, dateKey, digest: summary });
  }

  const [rule, secondRule] = event.rules;
  const seriesRules = rule && !secondRule ? seriesRulesFor(rule) : [];
  if (rule && seriesRules.length === 0 && dates.size > 0) remarks.add("noSeries", event.title);
  const groups = seriesRules.flatMap((seriesRule): DateGroup | [] => {
    const taken = takeSeries(seriesRule, byRule, event.start.zone, dates);
    if (!taken) return [];
    return { series: { schedule: taken.schedule, pattern: detailsOf(occurrenceOf(event)) }, dates: taken.dates };
  });
  return dates.size > 0 ? [...groups, { series: null, dates: [...dates.values()] }] : groups;
}
