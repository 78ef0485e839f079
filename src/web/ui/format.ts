import { once } from "es-toolkit";

export const MINUTE = 60_000;
export const DAY = 24 * 60 * MINUTE;

const reportedZone = Intl.DateTimeFormat().resolvedOptions().timeZone;

/** This is null for a browser that reports `Etc/Unknown` or an offset. The server then uses its own default. */
export const VIEWER_ZONE = /^(?!Etc\/Unknown$|undefined$)[a-z]/i.test(reportedZone) ? reportedZone : null;

export const ZONE_NOTE = `Times are in your zone${VIEWER_ZONE ? `, ${VIEWER_ZONE}` : ""}.`;

/** A format is costly to make, so each is made once, and not before it is needed. */
function formatterOf(options: Intl.DateTimeFormatOptions): (instant: string) => string {
  const format = once(() => new Intl.DateTimeFormat(undefined, options));
  return (instant) => format().format(new Date(instant));
}

/** Adds the year to a date that is in another. */
function dayFormatterOf(options: Intl.DateTimeFormatOptions): (instant: string) => string {
  const [near, far] = [formatterOf(options), formatterOf({ ...options, year: "numeric" })];
  return (instant) => (new Date(instant).getFullYear() === new Date().getFullYear() ? near : far)(instant);
}

export const formatInstant = formatterOf({ dateStyle: "medium", timeStyle: "short" });
export const formatClock = formatterOf({ timeStyle: "short" });
export const formatTime = formatterOf({ weekday: "short", hour: "numeric", minute: "2-digit" });
export const formatDay = dayFormatterOf({ weekday: "short", day: "numeric", month: "short" });
const formatLongDay = dayFormatterOf({ weekday: "long", day: "numeric", month: "long" });

/** Heads the sessions of one day. */
export function formatDayHeading(instant: string): string {
  const [day] = toLocalInputs(new Date(instant));
  const [today] = toLocalInputs(new Date());
  const near = ["Today", "Tomorrow"].find((_, later) => startOfDay(today, later) === startOfDay(day));
  return joinWithDots(near, formatLongDay(instant));
}

/** The end names its day only if that is not plain. */
export function formatHours(from: string, to: string): string {
  const isLong = Date.parse(to) - Date.parse(from) >= DAY;
  return `${formatClock(from)} – ${isLong ? formatDayAndTime(to) : formatClock(to)}`;
}

export function formatDayAndTime(instant: string): string {
  return `${formatDay(instant)}, ${formatClock(instant)}`;
}

/** Formats an instant for a date field and a time field. */
export function toLocalInputs(instant: Date): [date: string, time: string] {
  const local = new Date(instant.getTime() - instant.getTimezoneOffset() * MINUTE).toISOString();
  return [local.slice(0, 10), local.slice(11, 16)];
}

/** Returns the viewer's midnight at the start of a day such as 2030-03-21, plus `daysLater`, or null for a bad day. */
export function startOfDay(day: string | null, daysLater = 0): string | null {
  const start = new Date(`${day ?? ""}T00:00`);
  if (Number.isNaN(start.getTime())) return null;
  return new Date(start.getFullYear(), start.getMonth(), start.getDate() + daysLater).toISOString();
}

export function count(amount: number, noun: string): string {
  return `${amount.toLocaleString()} ${noun}${amount === 1 ? "" : "s"}`;
}

/** Joins the parts that are not empty with a middle dot. */
export function joinWithDots(...parts: (string | number | false | null | undefined)[]): string {
  return parts.filter(Boolean).join(" · ");
}

const listFormat = once(() => new Intl.ListFormat("en-GB"));

export function listOf(names: string[]): string {
  return listFormat().format(names);
}

/** Says roughly how long ago something was, as "3 hours ago" does. */
export function formatAge(instant: string): string {
  const minutes = Math.floor((Date.now() - Date.parse(instant)) / MINUTE);
  if (minutes < 1) return "just now";
  if (minutes < 60) return `${count(minutes, "minute")} ago`;
  return minutes < 48 * 60
    ? `${count(Math.floor(minutes / 60), "hour")} ago`
    : `${count(Math.floor((minutes * MINUTE) / DAY), "day")} ago`;
}
