import ical, {
  escape,
  foldLines,
  ICalAlarmType,
  ICalAttendeeStatus,
  ICalCalendarMethod,
  ICalEvent,
  ICalEventStatus,
} from "ical-generator";
import { HOUR, SECOND } from "../../common/clock.ts";
import { pace } from "../../common/pace.ts";
import type { Session } from "../../db/generated/client.ts";
import { displayName } from "../../domain/sessions/session-facts.ts";
import { describeTables, tableName } from "../../domain/tables/table-facts.ts";
import type { TableOfReader } from "../../domain/tables/tables.sql.ts";

export type CalendarEntry = Pick<
  Session,
  "id" | "revision" | "startsAt" | "endsAt" | "title" | "description" | "location" | "isCancelled" | "cancelReason"
> & { gameName: string | null; communityId: string; tables?: TableOfReader[] | null };

interface Invitation {
  method: "REQUEST" | "CANCEL";
  organizer: { name: string; address: string };
  /** This is the reader's address. No one else is listed. */
  attendee: string;
}

/** A feed has a name. A file to import has none, since it would then become a calendar of its own. */
interface Purpose {
  name?: string;
  invitation?: Invitation;
}

const END = "END:VCALENDAR";

/** RFC 5545 requires at least one component, so an empty feed gets this one, which shows nothing. */
const UTC_ZONE = [
  "BEGIN:VTIMEZONE",
  "TZID:UTC",
  "BEGIN:STANDARD",
  "DTSTART:19700101T000000",
  "TZOFFSETFROM:+0000",
  "TZOFFSETTO:+0000",
  "END:STANDARD",
  "END:VTIMEZONE",
  "",
].join("\r\n");

/** Writes iCalendar one event at a time, since the library would take seconds over a long feed in one piece. */
export async function calendarText(
  { name, invitation }: Purpose,
  entries: CalendarEntry[],
  now: Date,
): Promise<Buffer> {
  const calendar = ical({
    prodId: { company: "Guildhall", product: "Guildhall" },
    // The library escapes an event's texts, but not the calendar's name.
    ...(name !== undefined && { name: escape(name, false), ttl: HOUR / SECOND }),
    ...(invitation && { method: ICalCalendarMethod[invitation.method] }),
  });
  const people = invitation && {
    organizer: { name: invitation.organizer.name, email: invitation.organizer.address },
    // Nothing reads a reply, so none is asked for.
    attendees: [{ email: invitation.attendee, rsvp: false, status: ICalAttendeeStatus.ACCEPTED }],
  };
  const parts = [Buffer.from(calendar.toString().slice(0, -END.length))];
  const yieldIfDue = pace();
  for (const entry of entries) {
    await yieldIfDue();
    const tables = describeTables(
      (entry.tables ?? []).map((table) => ({ ...table, name: tableName(table, table.gameName) })),
    );
    // No event is marked private, because Google would show it to its own player as "Busy".
    const event = new ICalEvent(
      {
        id: `session-${entry.id}@${entry.communityId}`,
        sequence: entry.revision,
        stamp: now,
        start: entry.startsAt,
        end: entry.endsAt,
        summary: displayName(entry, entry.gameName),
        status: entry.isCancelled ? ICalEventStatus.CANCELLED : null,
        description: [entry.cancelReason, entry.gameName, tables, entry.description].filter(Boolean).join("\n\n"),
        location: entry.location,
        ...people,
        alarms: entry.isCancelled ? [] : [{ type: ICalAlarmType.display, triggerBefore: HOUR / SECOND }],
      },
      calendar,
    );
    parts.push(Buffer.from(foldLines(event.toString())));
  }
  if (entries.length === 0) parts.push(Buffer.from(UTC_ZONE));
  return Buffer.concat([...parts, Buffer.from(`${END}\r\n`)]);
}
