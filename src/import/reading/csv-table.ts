import { maxBy } from "es-toolkit";
import { MAX_ROWS, requireAtMost } from "../limits.ts";
import type { Choices } from "./choices.ts";
import { csvRows, type CsvRow } from "./csv-rows.ts";
import { findStart, isHeaderRow, ROWS_SEARCHED, type Start } from "./find-header.ts";
import { estimateRows } from "./lines.ts";
import { unreadable, type RowProblem, type Row, type Table } from "./table.ts";

/** The tab comes first and wins a tie, so that the commas in a one-column list stay in its names. */
const DELIMITERS = ["\t", ",", ";", "|"];
/** Markdown's code fences and rules are not rows, and nor is Excel's line that names the separator. */
const NOT_A_ROW = /^(```\w*|sep=.?|:?-{3,}:?)$/i;
const BYTES_SEARCHED = 256 * 1024;

interface CsvStart extends Start<CsvRow> {
  delimiter: string;
}

function isMarkup({ cells }: Row): boolean {
  return cells.every((cell) => cell === "" || NOT_A_ROW.test(cell));
}

async function firstRows(text: Buffer, delimiter: string): Promise<CsvRow[]> {
  const rows: CsvRow[] = [];
  for await (const row of csvRows(text.subarray(0, BYTES_SEARCHED), delimiter)) {
    if ("cells" in row && !isMarkup(row) && rows.push(row) === ROWS_SEARCHED) break;
  }
  return rows;
}

async function findDelimiter(text: Buffer, choices: Choices): Promise<CsvStart> {
  const starts: CsvStart[] = [];
  for (const delimiter of DELIMITERS) {
    const start = findStart(await firstRows(text, delimiter), choices);
    if (start) starts.push({ ...start, delimiter });
  }
  const best = maxBy(starts, ({ score }) => score);
  if (!best) throw unreadable("The file has no rows.");
  return best;
}

async function* rowsFrom(text: Buffer, start: CsvStart): AsyncGenerator<Row | RowProblem> {
  const { delimiter, first, header, headerRows } = start;
  const width = header.cells.length;
  // Without a header, even a broken first line is a row.
  for await (const row of csvRows(text, delimiter, headerRows.length > 0 ? first.offset : 0)) {
    if (!("cells" in row)) yield row;
    else if (isMarkup(row)) continue;
    else if (row.cells.slice(width).some((cell) => cell !== "")) {
      const advice = `Put quotes around a cell that holds ${JSON.stringify(delimiter)}.`;
      yield { line: row.line, message: `The row has ${row.cells.length} cells and the header ${width}. ${advice}` };
    } else if (!isHeaderRow(row, start)) yield row;
  }
}

export async function csvTable(text: Buffer, choices: Choices): Promise<Table> {
  const start = await findDelimiter(text, choices);
  const headerRows = choices.hasHeader ? 1 : 0;
  requireAtMost(MAX_ROWS, estimateRows(text.subarray(start.first.offset), start.delimiter) - headerRows, "rows");
  return {
    fileType: "CSV",
    header: start.header,
    top: start.top,
    rows: () => rowsFrom(text, start),
    warnings: start.warnings,
  };
}
