import { badInput } from "../../common/errors.ts";
import type { Format } from "../formats/format.ts";
import { recogniseFormat } from "../formats/recognise-format.ts";
import { MAX_ROWS, requireAtMost } from "../limits.ts";
import { hasValue } from "./cells.ts";
import type { Mapping } from "./choices.ts";
import { CATALOGUES, FIELDS, HeaderRow, type Field } from "./headers.ts";
import type { Table } from "./table.ts";

const ROWS_COMPARED = 200;

/** Holds the position of each field that the file has. */
export type Columns = Map<Field, number>;

export interface Layout {
  format: Format | undefined;
  columns: Columns;
  /** The columns of these fields were recognised by a near spelling, so what they hold is less certain. */
  guessed: Field[];
  /** This names the catalogue that the file's ids come from. */
  catalogue: string;
  /** This column is used where the developer is missing. */
  publisher: number | undefined;
  /** The user asked for these fields to be left unknown. */
  unread: Field[];
}

function mappedColumns(header: HeaderRow, mapping: Mapping): Columns {
  const columns: Columns = new Map();
  for (const [field, wanted] of mapping) {
    if (wanted === "") continue;
    const position = header.positionOf(wanted);
    if (position === undefined) {
      throw badInput("map", `names "${wanted}", which the file does not have. ${header.list()}`);
    }
    columns.set(field, position);
  }
  return columns;
}

/** Returns the columns that could fill a field, the best first. */
function candidatesFor(field: Field, header: HeaderRow, format: Format | undefined): number[] {
  const preferred = header.keys.indexOf(format?.columns?.[field] ?? "\n");
  const fitting = header.matches(field).map(({ position }) => position);
  return [...new Set([preferred, ...fitting])].filter(
    (position) => position >= 0 && !format?.misleading?.includes(header.keys[position] ?? ""),
  );
}

/** Counts the values in the first rows of rival columns, and reads on only while some field has shown none. */
async function countValues(table: Table, rivals: number[][]): Promise<Map<number, number>> {
  const counts = new Map<number, number>();
  if (rivals.length === 0) return counts;
  const positions = new Set(rivals.flat());
  let rows = 0;
  for await (const row of table.rows()) {
    requireAtMost(MAX_ROWS, ++rows, "rows");
    for (const at of positions) {
      if ("cells" in row && hasValue(row.cells[at] ?? "")) counts.set(at, (counts.get(at) ?? 0) + 1);
    }
    if (rows >= ROWS_COMPARED && rivals.every((group) => group.some((at) => counts.has(at)))) break;
  }
  return counts;
}

/** Returns the best column that is at least half as full as any other. */
function chooseColumn(field: Field, positions: number[], counts: Map<number, number>): number | undefined {
  const fullest = Math.max(...positions.map((position) => counts.get(position) ?? 0));
  // A row with no developer takes its publisher, so a few developers are enough.
  const needed = field === "developer" ? 1 : Math.max(1, fullest / 2);
  return positions.find((position) => (counts.get(position) ?? 0) >= needed) ?? positions[0];
}

function catalogueOf(header: HeaderRow, position: number, format: Format | undefined, isMapped: boolean): string {
  const key = header.keys[position] ?? "";
  if (format?.catalogue && key === format.columns?.id) return format.catalogue;
  return (
    CATALOGUES.get(isMapped ? key : (header.keysWithoutRemark[position] ?? "")) ??
    CATALOGUES.get(key) ??
    key.slice(0, 40)
  );
}

export async function layoutOf(table: Table, mapping: Mapping): Promise<Layout> {
  const header = new HeaderRow(table.header.cells);
  const format = recogniseFormat(header.keys);
  const columns = mappedColumns(header, mapping);
  const open = FIELDS.filter((field) => !mapping.has(field));
  const candidates = new Map(open.map((field) => [field, candidatesFor(field, header, format)]));
  const counts = await countValues(
    table,
    [...candidates.values()].filter(({ length }) => length > 1),
  );
  const guessed: Field[] = [];
  for (const [field, positions] of candidates) {
    const free = positions.filter((position) => ![...columns.values()].includes(position));
    const best = chooseColumn(field, free, counts);
    if (best === undefined) continue;
    columns.set(field, best);
    if (field === "id" ? !CATALOGUES.has(header.keys[best] ?? "") : header.isGuess(best)) guessed.push(field);
  }
  return {
    format,
    columns,
    guessed,
    catalogue: catalogueOf(header, columns.get("id") ?? -1, format, mapping.has("id")),
    publisher: columns.has("developer") ? header.publisher() : undefined,
    unread: FIELDS.filter((field) => mapping.get(field) === ""),
  };
}
