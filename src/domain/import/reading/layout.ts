import { badInput } from "../../../common/errors.ts";
import type { Format } from "../formats/format.ts";
import { recogniseFormat } from "../formats/recognise-format.ts";
import { MAX_ROWS, requireAtMost } from "../limits.ts";
import { hasValue } from "./cells.ts";
import type { Mapping } from "./choices.ts";
import { CATALOGUES, type Field, FIELDS, HeaderRow } from "./headers.ts";
import type { Table } from "./table.ts";

/** Holds the position of each field that the file has. */
export type Columns = Map<Field, number>;

export interface Layout {
  format: Format | undefined;
  columns: Columns;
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

/** Reads only until each field's best column has shown a value, which the first row usually does. */
async function columnsWithValues(table: Table, rivals: number[][]): Promise<Set<number>> {
  const filled = new Set<number>();
  const positions = rivals.flat();
  let count = 0;
  for await (const row of table.rows()) {
    requireAtMost(MAX_ROWS, ++count, "rows");
    if ("cells" in row) for (const at of positions) if (hasValue(row.cells[at] ?? "")) filled.add(at);
    if (rivals.every(([best = -1]) => filled.has(best))) break;
  }
  return filled;
}

export async function layoutOf(table: Table, mapping: Mapping): Promise<Layout> {
  const header = new HeaderRow(table.header.cells);
  const format = recogniseFormat(header.keys);
  const columns = mappedColumns(header, mapping);
  const open = FIELDS.filter((field) => !mapping.has(field));
  const candidates = new Map(open.map((field) => [field, candidatesFor(field, header, format)]));
  const filled = await columnsWithValues(
    table,
    [...candidates.values()].filter(({ length }) => length > 1),
  );
  for (const [field, positions] of candidates) {
    const free = positions.filter((position) => ![...columns.values()].includes(position));
    const best = free.find((position) => filled.has(position)) ?? free[0];
    if (best !== undefined) columns.set(field, best);
  }
  const idKey = header.keys[columns.get("id") ?? -1] ?? "";
  return {
    format,
    columns,
    catalogue: CATALOGUES.get(idKey) ?? idKey.slice(0, 40),
    publisher: columns.has("developer") ? header.publisher() : undefined,
    unread: FIELDS.filter((field) => mapping.get(field) === ""),
  };
}
