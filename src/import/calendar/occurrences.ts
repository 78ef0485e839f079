import { groupBy, uniq } from "es-toolkit";
import { DAY, plus } from "../../common/clock.ts";
import { unreadable } from "../reading/table.ts";
import type { Context } from "./calendar-file.ts";
import type { FileEvent } from "./file-event.ts";
import type { FileRule } from "./rule-walker.ts";
import { dayOf, parseWall, wallAt, wallIn, type Moment, type WallTime } from "./wall-times.ts";

/** This is one date of an event, once the calendar's exceptions are applied. */
export interface Occurrence {
  /** The date would have begun then, on its event's clock, had no exception moved it. */
  original: WallTime;
  start: Moment;
  minutes: number;
  /** Its details come from here. */
  source: FileEvent;
  isExcluded: boolean;
}

/** A yearly rule's next date shows up only this far past the horizon. */
const LOOK_AHEAD = 366 * DAY;

export function isRepeating({ rules, added }: FileEvent): boolean {
  return rules.length + added.length > 0;
}

function lastOfRule({ until }: FileRule, zone: string): WallTime | undefined {
  if (until === undefined) return undefined;
  const last = parseWall(until);
  if (!last) throw unreadable("The end of its rule is not a valid date.");
  if (last.isDay) return `${dayOf(last.wall)}T23:59:59`;
  return until.endsWith("Z") ? wallIn({ ...last, zone: "UTC" }, zone) : last.wall;
}

/** Lists the times that a rule gives for its event, up to the horizon. */
export function followRule(
  { start, title }: FileEvent,
  rule: FileRule,
  { walker, horizon, remarks }: Context,
): WallTime[] {
  const [end, own] = [wallAt(horizon, start.zone), lastOfRule(rule, start.zone)];
  const ahead = /MONTHLY|YEARLY|WEEKLY|DAILY/.test(rule.freq ?? "")
    ? wallAt(plus(horizon, LOOK_AHEAD), start.zone)
    : end;
  const walls = walker.walk(rule, start.wall, own && own < ahead ? own : ahead, rule.count || undefined);
  // The event's own start counts as one of them, even if the rule would not pick it.
  if (walls[0] !== start.wall && walls.length === rule.count) walls.pop();
  if (walls.length === 0 && rule.count !== 1 && start.wall <= end) remarks.add("noDates", title);
  else if (walls.some((wall) => wall > end) || (!own && !rule.count)) remarks.add("later", title);
  return walls.filter((wall) => wall <= end);
}

export function occurrenceOf(source: FileEvent, original = source.start.wall): Occurrence {
  return { original, start: source.start, minutes: source.minutes, source, isExcluded: false };
}

/** Applies an event's exceptions to the times that its rules give. Returns its dates in their original order. */
export function occurrencesOf(event: FileEvent, byRule: WallTime[], overrides: FileEvent[]): Occurrence[] {
  const { start } = event;
  const at = (wall: WallTime): Occurrence => ({ ...occurrenceOf(event, wall), start: { ...start, wall } });
  const dates = new Map(uniq([start.wall, ...byRule]).map((wall) => [wall, at(wall)]));
  for (const { start: added, minutes = event.minutes } of event.added) {
    const wall = added.isDay ? dayOf(added.wall) + start.wall.slice(10) : wallIn(added, start.zone);
    dates.set(wall, { ...at(wall), minutes });
  }
  const byDay = groupBy([...dates.keys()], dayOf);

  /** An exception keeps its old time of day when the event's is changed, so a day's only date matches at any time. */
  function named(moment: Moment): WallTime[] {
    const wall = wallIn(moment, start.zone);
    const ofDay = byDay[dayOf(wall)] ?? [];
    return moment.isDay || ofDay.length === 1 ? ofDay : ofDay.filter((each) => each === wall);
  }
  // Google ends a rule before its start to take out all its dates.
  const isEmptied = event.rules.some((rule) => (lastOfRule(rule, start.zone) ?? start.wall) < start.wall);
  for (const wall of [...event.excluded, ...(isEmptied ? [start] : [])].flatMap(named))
    dates.set(wall, { ...at(wall), isExcluded: true });
  for (const override of overrides) {
    const replaced = override.replaces ?? override.start;
    const [wall = wallIn(replaced, start.zone)] = named(replaced);
    const minutes = override.minutes || event.minutes;
    dates.set(wall, { ...occurrenceOf(override, wall), minutes, isExcluded: dates.get(wall)?.isExcluded ?? false });
  }
  return [...dates.values()].sort((one, other) => (one.original < other.original ? -1 : 1));
}
