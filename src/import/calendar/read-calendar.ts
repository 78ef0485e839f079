import { minBy, pick, sortBy, uniq } from "es-toolkit";
import { inZone } from "../../common/calendar.ts";
import { clip } from "../../common/clip.ts";
import { Refusal } from "../../common/errors.ts";
import { getOrCreate } from "../../common/get-or-create.ts";
import type { Rule } from "../../domain/series/recurrence.ts";
import { timeColumns } from "../../domain/sessions/session-fields.ts";
import type { Details } from "../../domain/sessions/session-writes.ts";
import { CALENDAR_LIMITS, MAX_LISTED_PROBLEMS, requireAtMost, SAMPLE_SIZE } from "../limits.ts";
import { pack, type Packed } from "../packed.ts";
import type { EncodingChoice, RowProblem } from "../reading/table.ts";
import { nameOf, type Block } from "./blocks.ts";
import { openCalendars, readCalendarText, type Context } from "./calendar-file.ts";
import { eventKeyOf, joinEvents } from "./events-by-uid.ts";
import { readEvent, type FileEvent } from "./file-event.ts";
import { datesOf, shareOfStep, type DateGroup, type ImportedDate, type ImportedEvent } from "./imported-events.ts";
import { Remarks } from "./remarks.ts";
import { RuleWalker } from "./rule-walker.ts";

/** Shows an event or one of its series by its first coming date. */
export interface SampleEvent extends Pick<Details, "title" | "timeZone" | "location" | "visibility"> {
  startsAt: Date;
  endsAt: Date;
  repeat: Rule | null;
  dateCount: number;
}

export interface CalendarFileReport {
  format: string;
  encodingChoices: EncodingChoice[];
  /** A row is one date of an event. An event that cannot be read is one row, and so is a repeated one. */
  rows: number;
  skipped: number;
  problemCount: number;
  problems: RowProblem[];
  warnings: string[];
  sample: SampleEvent[];
}

function firstDateOf({ dates }: DateGroup): ImportedDate {
  return minBy(dates, ({ startsAt }) => startsAt.getTime()) as ImportedDate;
}

function sampleOf(group: DateGroup): SampleEvent {
  const { startsAt, details } = firstDateOf(group);
  const { title, timeZone, location, visibility, durationMinutes } = details;
  const { endsAt } = timeColumns(startsAt, durationMinutes, timeZone);
  const repeat = group.series && pick(group.series.schedule, ["unit", "every", "monthlyOn"]);
  return { title, startsAt, endsAt, timeZone, location, visibility, repeat, dateCount: group.dates.length };
}

/** Does the work, or notes why this event cannot be read. */
function attempt(problems: RowProblem[], { line, lines }: Block, work: () => void): void {
  try {
    work();
  } catch (error) {
    if (!(error instanceof Refusal) || error.code === "TOO_COMPLEX") throw error;
    const title = lines.find((each) => nameOf(each) === "SUMMARY")?.replace(/^[^:]*:|\\(?=[,;])/g, "");
    problems.push({ line, message: `${title ? `“${clip(title, 50)}”` : "An event"} is left out. ${error.message}` });
  }
}

/** Call it through `readInWorker`. */
export function readCalendar(
  file: Buffer,
  { now, clubZone, encoding }: Pick<Context, "now" | "clubZone"> & { encoding?: string },
): { report: CalendarFileReport; events: Packed<ImportedEvent> } {
  const horizon = new Date(inZone(now, "UTC").add({ years: 1 }).epochMilliseconds);
  const context = { now, horizon, clubZone, walker: new RuleWalker(), remarks: new Remarks() };
  const { text, encodingChoices, warnings } = readCalendarText(file, encoding);
  const calendars = openCalendars(text, context);
  const problems: RowProblem[] = [];
  const byKey = new Map<string, FileEvent[]>();
  for (const calendar of calendars)
    for (const block of calendar.events)
      attempt(problems, block, () => {
        const event = readEvent(block, calendar);
        const key = eventKeyOf(event);
        getOrCreate(byKey, key, () => []).push(event);
      });

  const events: ImportedEvent[] = [];
  let [kept, skipped] = [0, 0];
  for (const [key, sharing] of byKey) {
    const parent = sharing.find(({ replaces }) => !replaces);
    const { block } = (parent ?? sharing[0]) as FileEvent;
    attempt(problems, block, () => {
      const joined = joinEvents(key, sharing, context);
      events.push(joined.event);
      [kept, skipped] = [kept + datesOf(joined.event).length, skipped + joined.skipped];
    });
    requireAtMost(CALENDAR_LIMITS.comingDates, kept, "coming dates");
  }

  const groups = sortBy(
    events.flatMap((event) => event.groups),
    [(group) => firstDateOf(group).startsAt.getTime()],
  );
  const [format = "", otherFormat] = uniq(calendars.map((calendar) => calendar.format));
  const report = {
    format: otherFormat ? "iCalendar file" : format,
    rows: kept + skipped + problems.length,
    skipped,
    problemCount: problems.length,
    problems: sortBy(problems, ["line"]).slice(0, MAX_LISTED_PROBLEMS),
    encodingChoices,
    warnings: [...warnings, ...context.remarks.warnings()],
    sample: groups.slice(0, SAMPLE_SIZE).map(sampleOf),
  };
  return { report, events: pack(events, shareOfStep) };
}
