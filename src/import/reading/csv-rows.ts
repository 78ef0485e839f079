import { finished } from "node:stream/promises";
import { CsvError, parse } from "csv-parse";
import { MAX_ROW_BYTES } from "../limits.ts";
import { lineCounter, skipSpace, startOfNextLine } from "./lines.ts";
import type { RowProblem, Row } from "./table.ts";

const CHUNK_BYTES = 16 * 1024;
const BROKEN_ROW = `A quote in this row is not closed where its cell ends, or the row has over ${MAX_ROW_BYTES} bytes.`;

export interface CsvRow extends Row {
  offset: number;
}

interface Parsed {
  cells: string[];
  end: number;
}

/** Yields records until one cannot be parsed, and then yields null. */
async function* parseRecords(text: Buffer, delimiter: string): AsyncGenerator<Parsed | null> {
  const ready: Parsed[] = [];
  const parser = parse({
    delimiter,
    record_delimiter: ["\r\n", "\n", "\r"],
    max_record_size: MAX_ROW_BYTES,
    relax_column_count: true,
    relax_quotes: true,
    skip_empty_lines: true,
    trim: true,
    on_record: (cells: string[], { bytes }) => void ready.push({ cells, end: bytes }),
  });
  const outcome = finished(parser.resume()).catch((error: unknown) => error);
  for (let offset = 0; offset < text.length && !parser.errored; offset += CHUNK_BYTES) {
    await new Promise((resolve) => parser.write(text.subarray(offset, offset + CHUNK_BYTES), resolve));
    yield* ready.splice(0);
  }
  parser.end();
  const error = await outcome;
  yield* ready;
  if (error instanceof CsvError) yield null;
  else if (error instanceof Error) throw error;
}

/** An unclosed quote swallows the rows up to the next quote, and the parser leaves it at the start of the cell. */
function hasRunawayQuote(cells: string[], source: Buffer): boolean {
  return cells.some((cell) => cell.startsWith('"') && /[\r\n]/.test(cell)) && !source.includes('"""');
}

/** Yields the rows that are not empty, from `offset` on. After a broken row, reading resumes on the next line. */
export async function* csvRows(text: Buffer, delimiter: string, offset = 0): AsyncGenerator<CsvRow | RowProblem> {
  // The parser's own count is off after a CRLF inside quotes.
  const lineAt = lineCounter(text);
  for (let isBroken = true; isBroken;) {
    isBroken = false;
    const base = offset;
    for await (const record of parseRecords(text.subarray(base), delimiter)) {
      if (!record || hasRunawayQuote(record.cells, text.subarray(offset, base + record.end))) {
        const start = skipSpace(text, offset);
        yield { line: lineAt(start), message: BROKEN_ROW };
        offset = startOfNextLine(text, start);
        isBroken = true;
        break;
      }
      const cells = record.cells.map((cell) => cell.trim());
      if (cells.some((cell) => cell !== "")) yield { line: lineAt(skipSpace(text, offset)), cells, offset };
      offset = base + record.end;
    }
  }
}
