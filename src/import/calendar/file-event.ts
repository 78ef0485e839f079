import ICAL from "ical.js";
import { clip } from "../../common/clip.ts";
import { DAY, MINUTE } from "../../common/clock.ts";
import { unreadable } from "../reading/table.ts";
import { propertiesOf, textOf, type Block, type Property } from "./blocks.ts";
import type { Calendar } from "./calendar-file.ts";
import { partNames, type FileRule } from "./rule-walker.ts";
import { dayOf, instantAt, parseWall, wallIn, wallMilliseconds, type Moment } from "./wall-times.ts";

/** Says when a VEVENT takes place. Its texts are read only if one of its dates is kept. */
export interface FileEvent {
  block: Block;
  calendar: Calendar;
  uid: string;
  title: string;
  sequence: number;
  start: Moment;
  /** This is 0 if the file gives no end. For an all-day event, each day counts as 24 hours. */
  minutes: number;
  isCancelled: boolean;
  isPrivate: boolean;
  zoneRemark: string | undefined;
  rules: FileRule[];
  added: { start: Moment; minutes?: number }[];
  excluded: Moment[];
  /** The event stands in for the date of a repeating one that would have begun then. */
  replaces: Moment | undefined;
}

type ReadMoment = (property: Property, value?: unknown) => Moment;

/** A time with no zone of its own is on the clock of `bareZone`. */
function momentReader({ zoneOf }: Calendar, bareZone: string): ReadMoment {
  return ({ parameters: { tzid }, values, source }, value = values[0]) => {
    const parsed = parseWall(value);
    // The library would drop an offset, which the format does not allow, without a word.
    if (!parsed || /T\d{6}[+-]/.test(source)) throw unreadable(`“${clip(source, 80)}” is not a valid date or time.`);
    if (String(value).endsWith("Z")) return { ...parsed, zone: "UTC" };
    return { ...parsed, zone: tzid ? zoneOf(tzid).zone : bareZone };
  };
}

function minutesOf(start: Moment, end: Moment | string): number {
  let minutes: number;
  if (typeof end === "string") {
    if (!/^[+-]?P(?=.*\d)(\d+W)?(\d+D)?(T(\d+H)?(\d+M)?(\d+S)?)?$/.test(end))
      throw unreadable(`“${clip(end, 40)}” is not a valid duration.`);
    minutes = ICAL.Duration.fromString(end).toSeconds() / 60;
  } else if (start.isDay) minutes = (wallMilliseconds(end.wall) - wallMilliseconds(start.wall)) / MINUTE;
  else minutes = (instantAt(end).getTime() - instantAt(start).getTime()) / MINUTE;
  if (minutes < 0) throw unreadable("It ends before it starts.");
  return Math.ceil(minutes) || (start.isDay ? DAY / MINUTE : 0);
}

/**
 * Puts a start in UTC on the club's clock. A rule that repeats it moves along only if the calendar names its zone, and
 * never where that would change the days that the rule means.
 */
function onLocalClock(start: Moment, rules: FileRule[], { ownZone, zoneOf }: Calendar): Moment {
  const { zone } = zoneOf(undefined);
  const local = { ...start, zone, wall: wallIn(start, zone) };
  const isSameDay = dayOf(local.wall) === dayOf(start.wall);
  const canMove = (rule: FileRule): boolean =>
    ownZone !== null && partNames(rule).every((name) => isSameDay && !/hour|minute/.test(name));
  return rules.every(canMove) ? local : start;
}

function addedDates(block: Block, read: ReadMoment): FileEvent["added"] {
  return propertiesOf(block, "RDATE").flatMap((property) =>
    property.values.map((value) => {
      if (!Array.isArray(value)) return { start: read(property, value) };
      const [start, end] = [read(property, value[0]), String(value[1])];
      return { start, minutes: minutesOf(start, end.includes("P") ? end : read(property, end)) };
    }),
  );
}

export function readEvent(block: Block, calendar: Calendar): FileEvent {
  // The missing lines may have said that it is private or cancelled.
  if (!block.isClosed) throw unreadable("It is cut off before its END:VEVENT.");
  // A cancelled date needs no start of its own.
  const [first] = [...propertiesOf(block, "DTSTART"), ...propertiesOf(block, "RECURRENCE-ID")];
  if (!first) throw unreadable("It has no start.");
  if (propertiesOf(block, "EXRULE").length > 0) throw unreadable("It leaves out dates by a rule, which is not read.");
  const isUtc = String(first.values[0]).endsWith("Z");
  const { zone, remark } = calendar.zoneOf(first.parameters.tzid);
  const written = momentReader(calendar, zone)(first);
  const read = momentReader(calendar, written.zone);
  const rules = propertiesOf(block, "RRULE")
    .map(({ values }) => values[0] as FileRule)
    .filter((rule) => Object.keys(rule).some(Boolean));
  const [end, replaces] = ["DTEND", "RECURRENCE-ID"].map(
    (name) => propertiesOf(block, name).map((each) => read(each))[0],
  );
  return {
    block,
    calendar,
    uid: textOf(block, "UID"),
    title: textOf(block, "SUMMARY"),
    sequence: Number(textOf(block, "SEQUENCE")),
    start: isUtc ? onLocalClock(written, rules, calendar) : written,
    minutes: minutesOf(written, end ?? (textOf(block, "DURATION") || "PT0S")),
    isCancelled: calendar.isCancellation || /^CANCELL?ED$/i.test(textOf(block, "STATUS")),
    // The format asks that a class which is not known be taken as private.
    isPrivate: !/^(PUBLIC)?$/i.test(textOf(block, "CLASS")),
    zoneRemark: isUtc ? undefined : remark,
    rules,
    added: addedDates(block, read),
    excluded: propertiesOf(block, "EXDATE").flatMap((each) => each.values.map((value) => read(each, value))),
    replaces,
  };
}
