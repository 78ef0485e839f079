import { uniq } from "es-toolkit";
import { DAY } from "../../common/clock.ts";
import type { MonthlyOn, Rule } from "../../domain/series/recurrence.ts";
import { repetition } from "../../domain/series/series-dates.ts";
import { partNames, partOf, type FileRule } from "./rule-walker.ts";
import { wallMilliseconds, type WallTime } from "./wall-times.ts";

/** A series has one weekday or one day of the month, so a rule that names several takes a series for each. */
export interface SeriesRule {
  rule: Rule;
  /** Tells whether one of the file's dates belongs to this series. */
  picks: (wall: WallTime) => boolean;
}

const WEEKDAYS = ["SU", "MO", "TU", "WE", "TH", "FR", "SA"];

function dateAt(wall: WallTime, daysLater = 0): Date {
  return new Date(wallMilliseconds(wall) + daysLater * DAY);
}

function isOnWeekday(wall: WallTime, weekday: string): boolean {
  return WEEKDAYS[dateAt(wall).getUTCDay()] === weekday;
}

function weekly(every: number, weekday: string): SeriesRule {
  return { rule: { unit: "WEEK", every, monthlyOn: "DAY_OF_MONTH" }, picks: (wall) => isOnWeekday(wall, weekday) };
}

function monthly(every: number, monthlyOn: MonthlyOn, picks: SeriesRule["picks"]): SeriesRule {
  return { rule: { unit: "MONTH", every, monthlyOn }, picks };
}

function onDayOfMonth(every: number, day: number): SeriesRule | null {
  if (day === -1) return monthly(every, "LAST_DAY", (wall) => dateAt(wall, 1).getUTCDate() === 1);
  return day > 0 ? monthly(every, "DAY_OF_MONTH", (wall) => dateAt(wall).getUTCDate() === day) : null;
}

/** Takes a day such as `2TH` or `-1FR`. */
function onWeekdayOfMonth(every: number, day: string): SeriesRule | null {
  const [place, weekday] = [Number(day.slice(0, -2)), day.slice(-2)];
  if (place === -1)
    return monthly(every, "LAST_WEEKDAY", (wall) => isOnWeekday(wall, weekday) && dateAt(wall, 7).getUTCDate() <= 7);
  const isAtPlace = (wall: WallTime): boolean => Math.ceil(dateAt(wall).getUTCDate() / 7) === place;
  return place > 0 ? monthly(every, "NTH_WEEKDAY", (wall) => isOnWeekday(wall, weekday) && isAtPlace(wall)) : null;
}

function inMonths(rule: FileRule, every: number, parts: string[]): (SeriesRule | null)[] {
  const days = partOf(rule, "byday");
  switch (parts.join()) {
    case "":
      return [monthly(every, "DAY_OF_MONTH", () => true)];
    case "bymonthday":
      return partOf(rule, "bymonthday").map((day) => onDayOfMonth(every, Number(day)));
    case "byday":
      return days.map((day) => onWeekdayOfMonth(every, day));
    case "byday,bysetpos":
      // Outlook writes the second Thursday in this way.
      return days.length === 1
        ? partOf(rule, "bysetpos").map((place) => onWeekdayOfMonth(every, place + days.join()))
        : [];
    default:
      return [];
  }
}

function candidatesFor(rule: FileRule): (SeriesRule | null)[] {
  const { freq, interval: every = 1 } = rule;
  const parts = partNames(rule).sort();
  if (freq === "MONTHLY") return inMonths(rule, every, parts);
  if (freq === "YEARLY" && (parts.length === 0 || partOf(rule, "bymonth").length === 1))
    return inMonths(
      rule,
      12 * every,
      parts.filter((name) => name !== "bymonth"),
    );
  if (freq !== "DAILY" && freq !== "WEEKLY") return [];
  if (parts.length === 0)
    return [{ rule: { unit: freq === "DAILY" ? "DAY" : "WEEK", every, monthlyOn: "DAY_OF_MONTH" }, picks: () => true }];
  const isByWeek = parts.join() === "byday" && (freq === "WEEKLY" || every === 1);
  return isByWeek ? uniq(partOf(rule, "byday")).map((day) => weekly(every, day.slice(-2))) : [];
}

/** Returns the series that together repeat as the file's rule does, or none if no series can. */
export function seriesRulesFor(rule: FileRule): SeriesRule[] {
  const candidates = candidatesFor(rule);
  const fits = (each: SeriesRule | null): each is SeriesRule =>
    each !== null && repetition.safeParse({ ...each.rule, count: 1 }).success;
  return candidates.every(fits) ? candidates : [];
}
