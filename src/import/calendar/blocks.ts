import ICAL from "ical.js";
import { CALENDAR_LIMITS, requireAtMost } from "../limits.ts";
import { unreadable } from "../reading/table.ts";

// The library's own parser refuses a whole file for one bad line, and names no line. So it is given one line at a time.

/** Holds what stands between a BEGIN and its END. */
export interface Block {
  name: string;
  /** It begins on this line of the file. */
  line: number;
  /** These are unfolded, and not yet parsed. */
  lines: string[];
  children: Block[];
  isClosed: boolean;
}

export interface Property {
  parameters: Partial<Record<string, string>>;
  /** These have the shapes of jCal, RFC 7265. */
  values: unknown[];
  source: string;
}

/** Each of these ends whatever was left open at its depth, so that a missing END spoils only its own block. */
const DEPTHS: Partial<Record<string, number>> = { VCALENDAR: 0, VEVENT: 1, VTODO: 1, VJOURNAL: 1, VTIMEZONE: 1 };
const MAX_DEPTH = 4;

function* unfoldedLines(text: string): Generator<{ line: number; content: string }> {
  let [line, current] = [0, { line: 0, content: "" }];
  for (const [, content = ""] of text.matchAll(/([^\r\n]*)(?:\r{0,2}\n|\r|$)/g)) {
    line++;
    if (/^[ \t]/.test(content) && current.content) current.content += content.slice(1);
    else if (content.trim()) {
      if (current.content) yield current;
      current = { line, content: content.trimStart() };
    }
  }
  if (current.content) yield current;
}

export function splitCalendars(text: string): Block[] {
  const calendars: Block[] = [];
  let open: Block[] = [];
  let count = 0;
  for (const { line, content } of unfoldedLines(text)) {
    // Files that were joined may have a byte order mark each, which `trimStart` has dropped.
    const [, mark, word = ""] = /^(BEGIN|END):([\w-]{1,40})\s*$/i.exec(content) ?? [];
    const name = word.toUpperCase();
    if (!mark) open.at(-1)?.lines.push(content);
    else if (mark.toUpperCase() === "END") {
      const block = open.findLast((each) => each.name === name);
      if (block) [block.isClosed, open] = [true, open.slice(0, open.indexOf(block))];
    } else {
      const block: Block = { name, line, lines: [], children: [], isClosed: false };
      open = open.slice(0, DEPTHS[name] ?? MAX_DEPTH);
      // An event that was pasted after the end of a calendar still belongs to it.
      if (name !== "VCALENDAR" && open.length === 0) open = calendars.slice(-1);
      (name === "VCALENDAR" ? calendars : open.at(-1)?.children)?.push(block);
      open.push(block);
      if (name === "VEVENT") requireAtMost(CALENDAR_LIMITS.events, ++count, "events");
    }
  }
  return calendars;
}

/** Returns an empty text for a line that is no property. */
export function nameOf(line: string): string {
  return /^[\w-]{1,60}(?=[:;])/.exec(line)?.[0].toUpperCase() ?? "";
}

export function propertiesOf({ lines }: Block, name: string): Property[] {
  return lines
    .filter((line) => /[:;]/.test(line.charAt(name.length)) && nameOf(line) === name)
    .map((source) => {
      try {
        const [, parameters, , ...values] = ICAL.parse.property(source.trimEnd()) as [string, never, string, unknown];
        return { parameters, values, source };
      } catch {
        throw unreadable(`Its ${name} line cannot be read.`);
      }
    });
}

export function textOf(block: Block, name: string): string {
  const value = propertiesOf(block, name)[0]?.values[0];
  if (typeof value !== "string" && typeof value !== "number") return "";
  // The library leaves the escapes in a property that it does not know.
  return (/^(X-|NAME$)/.test(name) ? String(value).replace(/\\([,;\\])/g, "$1") : String(value)).trim();
}
