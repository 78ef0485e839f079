import { lineCounter, skipSpace, startOfNextLine } from "./lines.ts";
import { unreadable } from "./table.ts";

const [QUOTE, BACKSLASH, COMMA, OPEN_LIST, CLOSE_LIST, OPEN_OBJECT, CLOSE_OBJECT] = Buffer.from('"\\,[]{}');

/** Detects JSON Lines. In a single document, a comma would stand between the braces. */
const ONE_OBJECT_A_LINE = /^\s*\{.*\}\s*[\r\n]\s*\{/;

export interface Entry {
  line: number;
  source: Buffer;
}

/** Returns the first offset outside a string at which `isWanted` holds, or else the text's length. */
function scan(text: Buffer, from: number, isWanted: (byte: number | undefined, offset: number) => boolean): number {
  let isInString = false;
  for (let offset = from; offset < text.length; offset++) {
    const byte = text[offset];
    if (byte === QUOTE) isInString = !isInString;
    else if (isInString) offset += byte === BACKSLASH ? 1 : 0;
    else if (isWanted(byte, offset)) return offset;
  }
  return text.length;
}

function endOfEntry(text: Buffer, start: number): number {
  let depth = 0;
  return scan(text, start, (byte) => {
    if (depth === 0 && (byte === COMMA || byte === CLOSE_LIST)) return true;
    if (byte === OPEN_LIST || byte === OPEN_OBJECT) depth++;
    if (byte === CLOSE_LIST || byte === CLOSE_OBJECT) depth--;
    return false;
  });
}

function* listEntries(text: Buffer): Generator<Entry> {
  const lineAt = lineCounter(text);
  const first = skipSpace(text, 0);
  let end = scan(
    text,
    first,
    (byte, offset) => byte === OPEN_LIST && (offset === first || text[skipSpace(text, offset + 1)] === OPEN_OBJECT),
  );
  if (end === text.length) throw unreadable("The JSON holds no list of games.");
  while (text[end] !== CLOSE_LIST) {
    const start = skipSpace(text, end + 1);
    const line = lineAt(start);
    end = endOfEntry(text, start);
    if (end === text.length) throw unreadable(`The JSON is cut short, or lacks a quote or bracket, from line ${line}.`);
    if (end > start) yield { line, source: text.subarray(start, end) };
  }
}

function* lineEntries(text: Buffer): Generator<Entry> {
  const lineAt = lineCounter(text);
  for (let start = skipSpace(text, 0); start < text.length;) {
    const end = startOfNextLine(text, start);
    yield { line: lineAt(start), source: text.subarray(start, end) };
    start = skipSpace(text, end);
  }
}

/** Splits the list into entries, since parsing it whole would block the server and lose the line numbers. */
export function jsonEntries(text: Buffer): Iterable<Entry> {
  return ONE_OBJECT_A_LINE.test(text.toString("utf8", 0, 2 ** 16)) ? lineEntries(text) : listEntries(text);
}
