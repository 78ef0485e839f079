import { isPlainObject } from "es-toolkit";
import { getOrCreate } from "../../common/get-or-create.ts";
import type { Format } from "../formats/format.ts";
import { recogniseFormat } from "../formats/recognise-format.ts";
import { MAX_COLUMNS, MAX_ROWS, requireAtMost } from "../limits.ts";
import { headerIdentity, headerKey } from "./header-row.ts";
import type { RowProblem, Table } from "./table.ts";

const LABEL_KEY = /^(name|description|date|releasedate|year)$/i;

/** One game of a JSON or XML file has a value under each of its keys. */
export interface Entry {
  line: number;
  values: Record<string, unknown>;
}

/** Stores and launchers wrap values, as in `{ "id": 1, "description": "Action" }`. */
function labelOf(value: unknown): string {
  const label: unknown = isPlainObject(value) ? Object.entries(value).find(([key]) => LABEL_KEY.test(key))?.[1] : value;
  return ["string", "number"].includes(typeof label) || label === true ? String(label).trim() : "";
}

function cellOf(value: unknown): string {
  if (isPlainObject(value) && "min" in value) return [value.min, value.max].map(labelOf).join("-").replace(/-$/, "+");
  return Array.isArray(value) ? value.map(labelOf).filter(Boolean).join(";") : labelOf(value);
}

/** Holds a row's cells as one text, which takes far less memory than its entry. */
type KeptRow = { line: number; text: string } | RowProblem;

function rowsOf(kept: KeptRow[]): Table["rows"] {
  return function* () {
    for (const row of kept) yield "text" in row ? { line: row.line, cells: row.text.split("\0") } : row;
  };
}

/** Makes a column of each key. Any entry may be the first to have some key, so all are read before the first row. */
export function entryTable(fileType: Table["fileType"], entries: () => Iterable<Entry | RowProblem>): Table {
  const headers: string[] = [];
  const byFoldedKey = new Map<string, number>();
  const byKey = new Map<string, number>();
  const positionOf = (key: string): number =>
    getOrCreate(byKey, key, () => getOrCreate(byFoldedKey, headerIdentity(key), () => headers.push(key) - 1));

  function readAll(flatten?: Format["flatten"]): KeptRow[] {
    return Array.from(entries(), (entry, index) => {
      requireAtMost(MAX_ROWS, index + 1, "rows");
      if (!("values" in entry)) return entry;
      const [cells, values]: [string[], Entry["values"]] = [[], flatten?.(entry.values) ?? entry.values];
      for (const key of Object.keys(values)) cells[positionOf(key)] = cellOf(values[key]).replaceAll("\0", "");
      requireAtMost(MAX_COLUMNS, byKey.size, "different keys", "Each game must be one entry in a list.");
      return { line: entry.line, text: cells.join("\0") };
    });
  }
  const plain = readAll();
  const flatten = recogniseFormat(headers.map(headerKey))?.flatten;
  return { fileType, header: { line: 1, cells: headers }, rows: rowsOf(flatten ? readAll(flatten) : plain) };
}
