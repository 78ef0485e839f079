import { messageOf } from "../../common/errors.ts";
import { getOrCreate } from "../../common/get-or-create.ts";
import { pace } from "../../common/pace.ts";
import { headerIdentity } from "./columns.ts";
import { type Entry, jsonEntries } from "./json-entries.ts";
import { MAX_COLUMNS, MAX_ROW_BYTES, MAX_ROWS, requireAtMost } from "./limits.ts";
import type { Problem, Row, Table } from "./table.ts";

const LABEL_KEY = /^(name|description|date|releasedate)$/i;

type JsonObject = Record<string, unknown>;

function isObject(value: unknown): value is JsonObject {
  return typeof value === "object" && value !== null && !Array.isArray(value);
}

/** Stores and launchers wrap values, as in `{ "id": 1, "description": "Action" }`. */
function labelOf(value: unknown): string {
  const label = isObject(value) ? Object.entries(value).find(([key]) => LABEL_KEY.test(key))?.[1] : value;
  return typeof label === "string" || typeof label === "number" ? String(label).trim() : "";
}

function cellOf(value: unknown): string {
  return Array.isArray(value) ? value.map(labelOf).join(";") : labelOf(value);
}

function parseEntry({ line, source }: Entry): { line: number; object: JsonObject } | Problem {
  if (source.length > MAX_ROW_BYTES) return { line, message: `The entry has over ${MAX_ROW_BYTES} bytes.` };
  try {
    const object: unknown = JSON.parse(source.toString());
    return isObject(object) ? { line, object } : { line, message: 'The entry must be an object, as {"name": "Go"}.' };
  } catch (error) {
    return { line, message: `The entry is not valid JSON: ${messageOf(error)}.` };
  }
}

async function* parseEntries(text: Buffer): AsyncGenerator<ReturnType<typeof parseEntry>> {
  const yieldIfDue = pace();
  let count = 0;
  for (const entry of jsonEntries(text)) {
    requireAtMost(MAX_ROWS, ++count, "rows");
    yield parseEntry(entry);
    await yieldIfDue();
  }
}

/** Reads the text twice, since any entry may be the first to have some key. */
export async function jsonTable(text: Buffer): Promise<Table> {
  const headers: string[] = [];
  const byFoldedKey = new Map<string, number>();
  const byKey = new Map<string, number>();
  const positionOf = (key: string): number =>
    getOrCreate(byKey, key, () => getOrCreate(byFoldedKey, headerIdentity(key), () => headers.push(key) - 1));

  for await (const entry of parseEntries(text)) {
    if ("object" in entry) Object.keys(entry.object).forEach(positionOf);
    requireAtMost(MAX_COLUMNS, byKey.size, "different keys", "Each game must be one object in a list.");
  }

  async function* rows(): AsyncGenerator<Row | Problem> {
    for await (const entry of parseEntries(text)) {
      if ("object" in entry) {
        const cells: string[] = [];
        for (const [key, value] of Object.entries(entry.object)) cells[positionOf(key)] = cellOf(value);
        yield { line: entry.line, cells };
      } else yield entry;
    }
  }
  return { header: { line: 1, cells: headers }, rows: rows() };
}
