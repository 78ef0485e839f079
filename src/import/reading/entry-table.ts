import { isPlainObject } from "es-toolkit";
import { getOrCreate } from "../../common/get-or-create.ts";
import { recogniseFormat } from "../formats/recognise-format.ts";
import { MAX_COLUMNS, MAX_ROWS, requireAtMost } from "../limits.ts";
import { headerIdentity, headerKey } from "./header-row.ts";
import type { Row, RowProblem, Table } from "./table.ts";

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

/** Makes a column of each key. It reads the entries twice, since any of them may be the first to have some key. */
export function entryTable(fileType: Table["fileType"], entries: () => Iterable<Entry | RowProblem>): Table {
  const headers: string[] = [];
  const byFoldedKey = new Map<string, number>();
  const byKey = new Map<string, number>();
  const positionOf = (key: string): number =>
    getOrCreate(byKey, key, () => getOrCreate(byFoldedKey, headerIdentity(key), () => headers.push(key) - 1));

  let count = 0;
  for (const entry of entries()) {
    requireAtMost(MAX_ROWS, ++count, "rows");
    if ("values" in entry) Object.keys(entry.values).forEach(positionOf);
    requireAtMost(MAX_COLUMNS, byKey.size, "different keys", "Each game must be one entry in a list.");
  }
  const flatten = recogniseFormat(headers.map(headerKey))?.flatten;

  function* rows(): Generator<Row | RowProblem> {
    for (const entry of entries()) {
      if ("values" in entry) {
        const cells: string[] = [];
        const values = flatten?.(entry.values) ?? entry.values;
        for (const [key, value] of Object.entries(values)) cells[positionOf(key)] = cellOf(value);
        yield { line: entry.line, cells };
      } else yield entry;
    }
  }
  return { fileType, header: { line: 1, cells: headers }, rows };
}
