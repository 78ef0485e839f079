import { badInput } from "../../common/errors.ts";
import { MAX_ROWS, requireAtMost } from "../limits.ts";
import { hasValue } from "./cells.ts";
import type { Choices } from "./choices.ts";
import { fieldsIn, HeaderRow, quoteCells } from "./header-row.ts";
import { requireClearEncoding, unreadable, type EncodingChoice, type RowProblem, type Table } from "./table.ts";

const ROWS_COMPARED = 200;

/** Holds the position of each field that the file has. */
export type Columns<Field extends string = string> = Map<Field, number>;

/** Tells how a file was read. */
export interface TableReport {
  fileType: Table["fileType"];
  encoding: string | null;
  encodingChoices: EncodingChoice[];
  sheet: string | null;
  sheets: string[];
  headers: string[];
  columns: Partial<Record<string, string>>;
  unreadHeaders: string[];
  unreadLists: string[];
}

function mappedColumns<Field extends string>(header: HeaderRow, { mapping }: Choices<Field>): Columns<Field> {
  const columns: Columns<Field> = new Map();
  for (const [field, wanted] of mapping) {
    if (wanted === "") continue;
    const position = header.positionOf(wanted);
    if (position === undefined)
      throw badInput(
        "map",
        `names "${wanted}", which the file does not have. The headers are: ${quoteCells(header.headers)}`,
      );
    columns.set(field, position);
  }
  return columns;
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
function chooseColumn(field: string, positions: number[], counts: Map<number, number>): number | undefined {
  const fullest = Math.max(...positions.map((position) => counts.get(position) ?? 0));
  // A row with no developer takes its publisher, so a few developers are enough.
  const needed = field === "developer" ? 1 : Math.max(1, fullest / 2);
  return positions.find((position) => (counts.get(position) ?? 0) >= needed) ?? positions[0];
}

/** Gives each field the column that the user chose, or else the best free one. `adjust` may change its candidates. */
export async function chooseColumns<Field extends string>(
  table: Table,
  choices: Choices<Field>,
  adjust = (_field: Field, fitting: number[]): number[] => fitting,
): Promise<Columns<Field>> {
  const header = new HeaderRow(table.header.cells);
  const columns = mappedColumns(header, choices);
  const open = fieldsIn(choices.vocabulary).filter((field) => !choices.mapping.has(field));
  const candidates = new Map(
    open.map((field) => [field, adjust(field, header.fitting(choices.vocabulary.headers[field]))]),
  );
  const counts = await countValues(
    table,
    [...candidates.values()].filter(({ length }) => length > 1),
  );
  for (const [field, positions] of candidates) {
    const free = positions.filter((position) => ![...columns.values()].includes(position));
    const best = chooseColumn(field, free, counts);
    if (best !== undefined) columns.set(field, best);
  }
  return columns;
}

export function describeTable(table: Table, columns: Columns, alsoRead: (number | undefined)[] = []): TableReport {
  const headers = table.header.cells;
  const read = new Set([...columns.values(), ...alsoRead]);
  return {
    fileType: table.fileType,
    encoding: table.encoding ?? null,
    encodingChoices: table.encodingChoices ?? [],
    sheet: table.sheet ?? null,
    sheets: table.sheets ?? [],
    headers,
    columns: Object.fromEntries([...columns].map(([field, position]) => [field, headers[position]])),
    unreadHeaders: headers.filter((header, position) => header !== "" && !read.has(position)),
    unreadLists: table.unreadLists ?? [],
  };
}

/** A preview answers with this as its one bad row, since it must still list the headers to choose from. */
export function missingColumn({ header, top = header }: Table, what: string, advice = ""): RowProblem {
  const choose = `No column of ${what} was recognised. Choose one, or say that the file has no header.`;
  const above = top.line === header.line ? "" : `The first row is: ${quoteCells(top.cells.filter(Boolean))}. `;
  return { line: header.line, message: `${choose} ${advice}${above}The headers are: ${quoteCells(header.cells)}.` };
}

/** Call it before storing what was read from a table. */
export function requireReadable(report: TableReport & { problems: RowProblem[] }, fields: string[]): void {
  requireClearEncoding(report);
  if (fields.some((field) => report.columns[field] === undefined)) throw unreadable(report.problems[0]?.message ?? "");
}
