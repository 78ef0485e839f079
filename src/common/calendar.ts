import { LRUCache } from "lru-cache";
import { Temporal } from "temporal-polyfill";

const ZONE_NAME = /^[a-z][\w+-]{0,30}(\/[\w+-]{1,30}){0,2}$/i;

/** Returns the zone's name in its proper case, or null if there is no such zone. */
export function normalizeTimeZone(name: string): string | null {
  // Temporal would also take an offset or a whole timestamp.
  if (!ZONE_NAME.test(name)) return null;
  try {
    return inZone(new Date(0), name).timeZoneId;
  } catch {
    return null;
  }
}

export function inZone(instant: Date, timeZone: string): Temporal.ZonedDateTime {
  return Temporal.Instant.fromEpochMilliseconds(instant.getTime()).toZonedDateTimeISO(timeZone);
}

/** Returns the calendar day in that zone as midnight UTC, which is how Prisma represents a `date`. */
export function dayInZone(instant: Date, timeZone: string): Date {
  return new Date(inZone(instant, timeZone).toPlainDate().toString());
}

/** Only the years 1 to 9999 can be written in both RFC 3339 and PostgreSQL. */
export function isStorableInstant(instant: Date): boolean {
  const year = instant.getUTCFullYear();
  return year >= 1 && year <= 9999;
}

/** Each format holds memory outside the heap, which a new one for every notification would pile up. */
const formats = new LRUCache<string, Intl.DateTimeFormat>({ max: 200 });

/** Writes an instant for a reader in that zone, with the year unless it is the current one. */
export function formatInstant(instant: Date, timeZone: string, now: Date): string {
  const hasYear = inZone(instant, timeZone).year !== inZone(now, timeZone).year;
  const key = `${timeZone} ${hasYear}`;
  const format =
    formats.get(key) ??
    new Intl.DateTimeFormat("en-GB", {
      ...(hasYear && { year: "numeric" }),
      weekday: "short",
      day: "numeric",
      month: "short",
      hour: "2-digit",
      minute: "2-digit",
      timeZone,
      timeZoneName: "short",
    });
  formats.set(key, format);
  return format.format(instant);
}
