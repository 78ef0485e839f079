import { findColumns, type Mapping } from "./columns.ts";
import { type CsvRow, csvRows } from "./csv-rows.ts";
import { MAX_COLUMNS } from "./limits.ts";
import { type Problem, type Row, type Table, unreadable } from "./table.ts";

/** The tab comes first and wins a tie, so that the commas in a one-column list stay in its names. */
const DELIMITERS = ["\t", ",", ";", "|"];
const CODE_FENCE = "```";
const ROWS_SEARCHED = 30;
const BYTES_SEARCHED = 256 * 1024;

interface Candidate {
  delimiter: string;
  header: CsvRow;
  score: number;
}

async function firstRows(text: Buffer, delimiter: string): Promise<CsvRow[]> {
  const rows: CsvRow[] = [];
  for await (const row of csvRows(text.subarray(0, BYTES_SEARCHED), delimiter)) {
    if ("cells" in row && rows.push(row) === ROWS_SEARCHED) break;
  }
  return rows;
}

/** A row scores a point for each known header. Ties go to the row whose width most other rows share. */
function scoreAsHeader({ cells }: Row, rows: Row[], mapping: Mapping): number {
  const hasSeveral = cells.filter((cell) => cell !== "").length > 1;
  const alike = hasSeveral ? rows.filter((row) => row.cells.length === cells.length).length : 0;
  return findColumns(cells.slice(0, MAX_COLUMNS + 1), mapping).size + alike / (rows.length + 1);
}

async function findHeader(text: Buffer, mapping: Mapping): Promise<Candidate> {
  let best: Candidate | undefined;
  for (const delimiter of DELIMITERS) {
    const rows = await firstRows(text, delimiter);
    for (const header of rows) {
      const score = scoreAsHeader(header, rows, mapping);
      if (!best || score > best.score) best = { delimiter, header, score };
    }
  }
  if (!best) throw unreadable("The file has no rows.");
  return best;
}

async function* rowsUnder(text: Buffer, { delimiter, header }: Candidate): AsyncGenerator<Row | Problem> {
  const width = header.cells.length;
  for await (const row of csvRows(text, delimiter, header.offset)) {
    if (!("cells" in row)) yield row;
    else if (row.cells[0] === CODE_FENCE) continue;
    else if (row.cells.slice(width).some((cell) => cell !== "")) {
      const advice = `Put quotes around a cell that holds ${JSON.stringify(delimiter)}.`;
      yield { line: row.line, message: `The row has ${row.cells.length} cells and the header ${width}. ${advice}` };
    }
    // Files that were joined end to end repeat the header.
    else if (header.cells.some((cell, position) => cell !== row.cells[position])) yield row;
  }
}

export async function csvTable(text: Buffer, mapping: Mapping): Promise<Table> {
  const found = await findHeader(text, mapping);
  return { header: found.header, rows: rowsUnder(text, found) };
}
