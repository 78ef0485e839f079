import { lineCounter, skipSpace, startOfNextLine } from "./lines.ts";
import { unreadable } from "./table.ts";

const [QUOTE, BACKSLASH, COMMA, COLON, OPEN_LIST, CLOSE_LIST, OPEN_OBJECT, CLOSE_OBJECT] = Buffer.from('"\\,:[]{}');

/** Detects JSON Lines. In a single document, a comma would stand between the braces. */
const ONE_OBJECT_A_LINE = /^\s*\{.*\}\s*[\r\n]\s*\{/;
/** Steam's data is often one object, in which each game stands under its id. */
const KEYED_BY_ID = /^\{\s*"\d+"\s*:\s*\{/;
const KEY_BEFORE = /"([^"]*)"\s*:\s*$/;
const MAX_LISTS = 100;

/** Holds the text of one entry. Entries are parsed singly, so that a bad one has a line and spoils no other. */
export interface Source {
  line: number;
  text: Buffer;
}

export interface JsonList {
  /** This is empty for a list that is the whole file. */
  key: string;
  sources: () => Generator<Source>;
}

/** Returns the first offset outside a string at which `isWanted` holds, or else the text's length. */
function scan(text: Buffer, from: number, isWanted: (byte: number | undefined) => boolean): number {
  let isInString = false;
  for (let offset = from; offset < text.length; offset++) {
    const byte = text[offset];
    if (byte === QUOTE) isInString = !isInString;
    else if (isInString) offset += byte === BACKSLASH ? 1 : 0;
    else if (isWanted(byte)) return offset;
  }
  return text.length;
}

/** Returns the offset of the comma or the bracket that follows a value. */
function endOfValue(text: Buffer, start: number): number {
  let depth = 0;
  return scan(text, start, (byte) => {
    if (byte === OPEN_LIST || byte === OPEN_OBJECT) depth++;
    if (byte === CLOSE_LIST || byte === CLOSE_OBJECT) depth--;
    return depth < 0 || (depth === 0 && byte === COMMA);
  });
}

/** Yields the values of the list or the object that opens at an offset. */
function* valuesOf(text: Buffer, open: number): Generator<Source> {
  const lineAt = lineCounter(text);
  for (let end = open; end === open || text[end] === COMMA;) {
    const afterKey = text[open] === OPEN_OBJECT ? scan(text, end, (byte) => byte === COLON) : end;
    const start = skipSpace(text, afterKey + 1);
    const line = lineAt(start);
    end = endOfValue(text, start);
    if (end === text.length) throw unreadable(`The JSON is cut short, or lacks a quote or bracket, from line ${line}.`);
    if (end > start) yield { line, text: text.subarray(start, end) };
  }
}

function* linesOf(text: Buffer, first: number): Generator<Source> {
  const lineAt = lineCounter(text);
  for (let start = first; start < text.length;) {
    const end = startOfNextLine(text, start);
    if (!text.toString("utf8", start, start + 3).startsWith("```")) {
      yield { line: lineAt(start), text: text.subarray(start, end) };
    }
    start = skipSpace(text, end);
  }
}

/** Returns the lists of objects in the JSON that begins at `first`, but none that lies inside another list. */
export function jsonLists(text: Buffer, first: number): JsonList[] {
  const start = text.toString("utf8", first, first + 2 ** 16);
  if (ONE_OBJECT_A_LINE.test(start)) return [{ key: "", sources: () => linesOf(text, first) }];
  if (text[first] === OPEN_LIST || KEYED_BY_ID.test(start)) return [{ key: "", sources: () => valuesOf(text, first) }];
  const lists: JsonList[] = [];
  for (let from = first; from < text.length && lists.length < MAX_LISTS;) {
    const open = scan(text, from, (byte) => byte === OPEN_LIST);
    const next = text[skipSpace(text, open + 1)];
    if (next === OPEN_OBJECT || next === CLOSE_LIST) {
      const key = KEY_BEFORE.exec(text.toString("utf8", Math.max(0, open - 200), open))?.[1] ?? "";
      lists.push({ key, sources: () => valuesOf(text, open) });
    }
    from = endOfValue(text, open);
  }
  return lists;
}
