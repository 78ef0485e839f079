import { StringDecoder } from "node:string_decoder";
import { requireAtMost } from "../limits.ts";
import { entryTable, type Entry } from "./entry-table.ts";
import type { Table } from "./table.ts";
import { createXmlParser, withoutControlReferences } from "./xml-parser.ts";

const CHUNK_BYTES = 64 * 1024;
const MAX_DEPTH = 100;
/** BoardGameGeek lists items, and a Steam profile lists games. */
const ENTRY_TAGS = ["item", "game"];

interface Open {
  name: string;
  text: string;
}

/** Makes an entry of each game's element, from its attributes and from the text and attributes of its children. */
function* entriesOf(xml: Buffer, firstLine: number): Generator<Entry> {
  const parser = createXmlParser(firstLine);
  const line = (): number => parser.line + firstLine - 1;
  const ready: Entry[] = [];
  const open: Open[] = [];
  let current: { line: number; depth: number; values: Map<string, string> } | undefined;
  let tagLine = firstLine;

  function keep(key: string, value: string): void {
    if (current && !current.values.has(key.toLowerCase())) current.values.set(key.toLowerCase(), value);
  }
  function addText(text: string): void {
    const element = open.at(-1);
    if (element && current && open.length === current.depth + 1) element.text += text;
  }

  parser.on("opentagstart", () => (tagLine = line()));
  parser.on("opentag", (tag) => {
    const name = tag.name.toLowerCase();
    const { value = "", ...attributes } = tag.attributes;
    requireAtMost(MAX_DEPTH, open.push({ name, text: value }), "levels of elements", "Check that it lists games.");
    if (!current && ENTRY_TAGS.includes(name)) current = { line: tagLine, depth: open.length, values: new Map() };
    // Deeper elements describe something else, such as the edition that is owned, or its rank. The report names them.
    if (current && open.length <= current.depth + 1) for (const pair of Object.entries(attributes)) keep(...pair);
    else if (open.length === (current?.depth ?? NaN) + 2) keep(`details of ${open.at(-2)?.name}`, "");
  });
  parser.on("text", addText);
  parser.on("cdata", addText);
  parser.on("closetag", () => {
    const { name = "", text = "" } = open.pop() ?? {};
    if (open.length === current?.depth && text.trim() !== "") keep(name, text);
    if (current && open.length < current.depth) {
      ready.push({ line: current.line, values: Object.fromEntries(current.values) });
      current = undefined;
    }
  });

  const decoder = new StringDecoder();
  for (let offset = 0; offset < xml.length; offset += CHUNK_BYTES) {
    parser.write(decoder.write(xml.subarray(offset, offset + CHUNK_BYTES)));
    yield* ready.splice(0);
  }
  parser.close();
}

/** Reads the XML that begins at `first`. */
export function xmlTable(text: string, first: number): Table {
  const firstLine = text.slice(0, first).split(/\r\n?|\n/).length;
  // As bytes, the text takes half the memory.
  const xml = Buffer.from(withoutControlReferences(text.slice(first, text.lastIndexOf(">") + 1)));
  return entryTable("XML", () => entriesOf(xml, firstLine));
}
