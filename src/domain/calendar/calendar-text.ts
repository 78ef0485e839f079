import ical, { escape, foldLines, ICalAlarmType, ICalCalendarMethod, ICalEvent, ICalEventStatus } from "ical-generator";
import { HOUR, SECOND } from "../../common/clock.ts";
import { pace } from "../../common/pace.ts";
import type { Session } from "../../db/generated/client.ts";
import { displayName, hasGame } from "../sessions/session-facts.ts";

export type CalendarEntry = Pick<
  Session,
  | "id"
  | "revision"
  | "startsAt"
  | "endsAt"
  | "title"
  | "gameId"
  | "description"
  | "location"
  | "isCancelled"
  | "cancelReason"
> & { gameName: string; communityId: string };

/** A feed has a name. A part of an e-mail has a method and a sender, and with a name would become a calendar of its own. */
type Purpose = { name: string } | { method: "PUBLISH" | "CANCEL"; organizer: { name: string; address: string } };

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
export async function calendarText(purpose: Purpose, entries: CalendarEntry[], now: Date): Promise<Buffer> {
  const calendar = ical({
    prodId: { company: "Guildhall", product: "Guildhall" },
    // The library escapes an event's texts, but not the calendar's name.
    ...("name" in purpose
      ? { name: escape(purpose.name, false), ttl: HOUR / SECOND }
      : { method: ICalCalendarMethod[purpose.method] }),
  });
  const organizer = "organizer" in purpose ? { name: purpose.organizer.name, email: purpose.organizer.address } : null;
  const parts = [Buffer.from(calendar.toString().slice(0, -END.length))];
  const yieldIfDue = pace();
  for (const entry of entries) {
    await yieldIfDue();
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
        description: [entry.cancelReason, hasGame(entry) && entry.gameName, entry.description]
          .filter(Boolean)
          .join("\n\n"),
        location: entry.location,
        organizer,
        alarms: entry.isCancelled ? [] : [{ type: ICalAlarmType.display, triggerBefore: HOUR / SECOND }],
      },
      calendar,
    );
    parts.push(Buffer.from(foldLines(event.toString())));
  }
  if (entries.length === 0) parts.push(Buffer.from(UTC_ZONE));
  return Buffer.concat([...parts, Buffer.from(`${END}\r\n`)]);
}
