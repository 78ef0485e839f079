export const VIEWER_ZONE = Intl.DateTimeFormat().resolvedOptions().timeZone;

const dayAndTime = new Intl.DateTimeFormat(undefined, { dateStyle: "medium", timeStyle: "short" });
const time = new Intl.DateTimeFormat(undefined, { weekday: "short", hour: "numeric", minute: "2-digit" });
const span = new Intl.DateTimeFormat(undefined, { dateStyle: "full", timeStyle: "short" });

export function formatInstant(instant: string): string {
  return dayAndTime.format(new Date(instant));
}

export function formatTime(instant: string): string {
  return time.format(new Date(instant));
}

export function formatSpan(from: string, to: string): string {
  return span.formatRange(new Date(from), new Date(to));
}

/** Formats an instant for `<input type="datetime-local">`. */
export function toLocalInput(instant: Date): string {
  return new Date(instant.getTime() - instant.getTimezoneOffset() * 60_000).toISOString().slice(0, 16);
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
