export const MINUTE = 60_000;
export const DAY = 24 * 60 * MINUTE;

const reportedZone = Intl.DateTimeFormat().resolvedOptions().timeZone;

/** This is null for a browser that reports `Etc/Unknown` or an offset. The server then uses its own default. */
export const VIEWER_ZONE = /^(?!Etc\/Unknown$|undefined$)[a-z]/i.test(reportedZone) ? reportedZone : null;

export const ZONE_NOTE = `Times are in your zone${VIEWER_ZONE ? `, ${VIEWER_ZONE}` : ""}.`;

const clock = new Intl.DateTimeFormat(undefined, { timeStyle: "short" });
const dayAndTime = new Intl.DateTimeFormat(undefined, { dateStyle: "medium", timeStyle: "short" });
const time = new Intl.DateTimeFormat(undefined, { weekday: "short", hour: "numeric", minute: "2-digit" });
const span = new Intl.DateTimeFormat(undefined, { dateStyle: "full", timeStyle: "short" });

export function formatInstant(instant: string): string {
  return dayAndTime.format(new Date(instant));
}

export function formatClock(instant: string): string {
  return clock.format(new Date(instant));
}

/** Names the weekday, and the year only if it is another. */
export function formatDay(instant: string): string {
  const date = new Date(instant);
  const year = date.getFullYear() === new Date().getFullYear() ? undefined : "numeric";
  return date.toLocaleDateString(undefined, { weekday: "short", day: "numeric", month: "short", year });
}

/** Heads the sessions of one day. */
export function formatDayHeading(instant: string): string {
  const day = toLocalInputs(new Date(instant))[0];
  const today = toLocalInputs(new Date())[0];
  const near = ["Today", "Tomorrow"].find((_, later) => startOfDay(today, later) === startOfDay(day));
  const year = day.slice(0, 4) === today.slice(0, 4) ? undefined : "numeric";
  return joinWithDots(
    near,
    new Date(instant).toLocaleDateString(undefined, { weekday: "long", day: "numeric", month: "long", year }),
  );
}

/** The end names its day only if that is not plain. */
export function formatHours(from: string, to: string): string {
  const isLong = Date.parse(to) - Date.parse(from) >= DAY;
  return `${formatClock(from)} – ${isLong ? formatDayAndTime(to) : formatClock(to)}`;
}

export function formatDayAndTime(instant: string): string {
  return `${formatDay(instant)}, ${formatClock(instant)}`;
}

export function formatTime(instant: string): string {
  return time.format(new Date(instant));
}

export function formatSpan(from: string, to: string): string {
  return span.formatRange(new Date(from), new Date(to));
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

export function listOf(names: string[]): string {
  return new Intl.ListFormat("en-GB").format(names);
}
