import { memoize } from "es-toolkit";
import { clip } from "../../common/clip.ts";
import { CALENDAR_LIMITS, requireAtMost } from "../limits.ts";
import { withoutForbiddenControls } from "../reading/clean-text.ts";
import { readText, type FileText } from "../reading/read-text.ts";
import { unreadable } from "../reading/table.ts";
import { isZip } from "../reading/wrong-files.ts";
import { splitCalendars, textOf, type Block } from "./blocks.ts";
import type { Remarks } from "./remarks.ts";
import type { RuleWalker } from "./rule-walker.ts";
import { noteUnkeptParts } from "./unkept-parts.ts";
import { zoneLike, zoneNamed } from "./zones.ts";

/** All that reads one file shares this. */
export interface Context {
  now: Date;
  /** Repeating events are followed until then. */
  horizon: Date;
  clubZone: string;
  walker: RuleWalker;
  remarks: Remarks;
}

export interface ZoneReading {
  zone: string;
  /** This tells the reader of a guess. */
  remark?: string;
}

export interface Calendar {
  format: string;
  name: string;
  isCancellation: boolean;
  /** Google names a zone for the whole calendar, and writes its single events in UTC. */
  ownZone: string | null;
  /** Call this with no name for a time that has no zone. */
  zoneOf: (name: string | undefined) => ZoneReading;
  events: Block[];
}

const EXPORT = "Export the calendar as an .ics file, and import that.";

/** Each pattern is tried on the start of a file that holds no calendar. */
const WRONG_FILES: [RegExp, string][] = [
  [/^\s*$/, `The file is empty. ${EXPORT}`],
  [/^\s*<(!doctype html|html|head|body)/i, `This is a web page, perhaps one that asks you to log in. ${EXPORT}`],
  [/^\s*BEGIN:VCARD/i, `This is a list of contacts. ${EXPORT}`],
  [/^\s*(https?|webcal):\S+\s*$/i, "This is a calendar's address. Open it in a browser, and import the file it gives."],
  [/^%PDF-/, `This is a PDF. ${EXPORT}`],
  [/^[^\n<{[]*[,;\t].*\r?\n.*[,;\t]/, `This is a table, such as a CSV file, and not a calendar. ${EXPORT}`],
];

/** A line may be folded within a character. This moves such a fold behind the character's last byte. */
const FOLD_IN_CHARACTER = /(\r?\n[ \t])([\x80-\xbf]{1,3})/g;

export function readCalendarText(file: Buffer, encoding?: string): FileText {
  if (isZip(file))
    throw unreadable("This is a zip archive, as Google Calendar exports. Unpack it, and import an .ics file inside.");
  const read = readText(Buffer.from(file.toString("latin1").replace(FOLD_IN_CHARACTER, "$2$1"), "latin1"), encoding);
  return { ...read, text: withoutForbiddenControls(read.text) };
}

function formatOf(producer: string): string {
  if (/meetup/i.test(producer)) return "Meetup calendar";
  return /google/i.test(producer) ? "Google Calendar" : "iCalendar file";
}

function calendarOf(block: Block, context: Context, countZone: () => void): Calendar {
  const { clubZone, walker, now, remarks } = context;
  noteUnkeptParts(block, remarks);
  const ownZone = zoneNamed(textOf(block, "X-WR-TIMEZONE"));
  const fallback = ownZone ?? clubZone;
  const definitions = block.children.filter(({ name }) => name === "VTIMEZONE");
  function zoneOf(name: string | undefined): ZoneReading {
    if (!name) return { zone: fallback, ...(!ownZone && { remark: `Times with no zone are read in ${fallback}` }) };
    const named = zoneNamed(name);
    if (named) return { zone: named };
    countZone();
    const definition = definitions.find((each) => textOf(each, "TZID") === name);
    const like = definition && zoneLike(definition, fallback, walker, now);
    const reading = like
      ? `is read as ${like}, whose clocks agree`
      : `is unknown, so its times are read in ${fallback}`;
    return { zone: like ?? fallback, remark: `The zone “${clip(name, 60)}” ${reading}` };
  }
  return {
    format: formatOf(textOf(block, "PRODID")),
    name: textOf(block, "X-WR-CALNAME"),
    isCancellation: textOf(block, "METHOD").toUpperCase() === "CANCEL",
    ownZone,
    zoneOf: memoize(zoneOf),
    events: block.children.filter(({ name }) => name === "VEVENT"),
  };
}

/** Returns a file's calendars, of which there is at least one. */
export function openCalendars(text: string, context: Context): Calendar[] {
  const blocks = splitCalendars(text);
  if (blocks.length === 0) {
    const [, advice] = WRONG_FILES.find(([pattern]) => pattern.test(text.slice(0, 1024))) ?? [];
    throw unreadable(advice ?? `This is not an iCalendar file. ${EXPORT}`);
  }
  if (!blocks.at(-1)?.isClosed) context.remarks.leaveOut("whatever followed where the file is cut off");
  let zones = 0;
  const countZone = (): void => requireAtMost(CALENDAR_LIMITS.zones, ++zones, "zones with unknown names");
  return blocks.map((block) => calendarOf(block, context, countZone));
}
