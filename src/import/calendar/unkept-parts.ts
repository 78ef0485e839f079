import { nameOf, type Block } from "./blocks.ts";
import type { Remarks } from "./remarks.ts";

const READ = new Set([
  ..."UID SUMMARY DESCRIPTION LOCATION URL X-GOOGLE-CONFERENCE CLASS STATUS SEQUENCE".split(" "),
  ..."DTSTART DTEND DURATION RRULE RDATE EXDATE RECURRENCE-ID VEVENT VTIMEZONE X-WR-TIMEZONE METHOD".split(" "),
]);

/** Programs write these for each other, and they say nothing about the night. */
const BOOKKEEPING =
  /^(DTSTAMP|CREATED|LAST-MODIFIED|TRANSP|VERSION|PRODID|CALSCALE|REFRESH-INTERVAL|X-(PUBLISHED-TTL|ORIGINAL-URL|MS-OLK-.*|MICROSOFT-CDO-.*|MOZ-.*))$/;

const WORDS: Partial<Record<string, string>> = {
  "": "lines that cannot be read",
  ATTACH: "attachments",
  ATTENDEE: "attendees",
  CATEGORIES: "categories",
  COMMENT: "comments",
  CONTACT: "contacts",
  GEO: "map positions",
  IMAGE: "pictures",
  NAME: "the calendar's name",
  ORGANIZER: "organisers",
  PRIORITY: "priorities",
  VALARM: "alarms",
  VFREEBUSY: "free and busy times",
  VJOURNAL: "journal entries",
  VTODO: "to-dos",
  "X-ALT-DESC": "formatted copies of descriptions",
  "X-WR-CALDESC": "the calendar's description",
  "X-WR-CALNAME": "the calendar's name",
};

/** Names each line and inner block of a calendar or an event that is not read. */
export function noteUnkeptParts({ lines, children }: Block, remarks: Remarks): void {
  for (const name of [...lines.map(nameOf), ...children.map((child) => child.name)])
    if (!READ.has(name) && !BOOKKEEPING.test(name)) remarks.leaveOut(WORDS[name] ?? name);
}
