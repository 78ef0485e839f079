import { clip } from "../../common/clip.ts";
import { MAX_DURATION_MINUTES } from "../../domain/sessions/session-facts.ts";

export const DEFAULT_MINUTES = 180;
const MAX_EXAMPLES = 3;
const MAX_LISTED_PARTS = 20;

/** Each is followed by the events that it is about. */
const REMARKS = {
  past: "Dates that are over are left out, since no session can be created in the past",
  cancelled: "Cancelled dates are left out",
  excluded: "Dates that the calendar takes out of a repeating event are left out",
  repeated: "An event that the file has more than once is read once, in its latest version",
  later: "Repeating dates more than a year ahead are left out (“Add dates” continues a series)",
  noSeries: "No series can repeat as these do, so their dates become single sessions",
  noDates: "These repeat by a rule that gives no date",
  range: "A change to “this and later dates” is made only to its first date",
  private: "Private events become private sessions, which members join by an invite link",
  tentative: "Tentative events become ordinary sessions",
  allDay: "All-day events run from midnight to midnight",
  noEnd: `Events with no end last ${DEFAULT_MINUTES / 60} hours`,
  tooLong: `A session lasts at most ${MAX_DURATION_MINUTES / 60 / 24} days, so longer events end early`,
  title: "Titles that are too long are shortened",
  description: "Descriptions that are too long are shortened",
  location: "Places that are too long are shortened",
  markup: "Descriptions keep their text and links, and lose their formatting",
  boilerplate: "The lines that Meetup or Google adds to a description are left out",
  garbled: "Some letters look garbled (export the calendar again, as UTF-8)",
  twin: "A session with the same title, place and start is there already, so these dates count as known",
  deleted: "Dates whose imported sessions were deleted do not come back",
  changed: "These were changed or called off in the calendar since their import, and their sessions stay as they are",
  withheld: "These were imported before, so their other dates are left out (“Add dates” continues a series)",
};

export type Remark = keyof typeof REMARKS;

/** Gathers what a report must say, so that each thing is said once however many events it is true of. */
export class Remarks {
  private readonly titles = new Map<string, Set<string>>();
  private readonly dates = new Map<string, number>();
  private readonly parts = new Map<string, number>();

  add(remark: Remark, title: string): void {
    this.addSentence(REMARKS[remark], title);
  }

  /** Does the same for one date that is left out, and counts it. */
  addDate(remark: Remark, title: string): void {
    this.add(remark, title);
    this.dates.set(REMARKS[remark], (this.dates.get(REMARKS[remark]) ?? 0) + 1);
  }

  addSentence(sentence: string, title: string): void {
    const titles = this.titles.get(sentence) ?? new Set();
    this.titles.set(sentence, titles.add(title ? `“${clip(title.slice(0, 200), 50)}”` : "an event with no title"));
  }

  /** Counts a part of the file for which a session has no place. */
  leaveOut(part: string): void {
    this.parts.set(part, (this.parts.get(part) ?? 0) + 1);
  }

  warnings(): string[] {
    const warnings = [...this.titles].map(([sentence, titles]) => {
      const dates = this.dates.get(sentence);
      const share = dates ? `${dates} ${dates === 1 ? "date" : "dates"} of ` : "";
      return `${sentence}: ${share}${listOf([...titles], MAX_EXAMPLES)}.`;
    });
    const parts = [...this.parts].map(([part, count]) => `${part} (${count})`);
    if (parts.length > 0) warnings.push(`Also left out: ${listOf(parts, MAX_LISTED_PARTS)}.`);
    return warnings;
  }
}

function listOf(items: string[], max: number): string {
  return items.slice(0, max).join(", ") + (items.length > max ? ` and ${items.length - max} more` : "");
}
