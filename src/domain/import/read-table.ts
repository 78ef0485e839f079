import { toUtf8 } from "../../common/decode-text.ts";
import type { Mapping } from "./columns.ts";
import { csvTable } from "./csv-table.ts";
import { jsonTable } from "./json-table.ts";
import { MAX_COLUMNS, requireAtMost } from "./limits.ts";
import { type Table, unreadable } from "./table.ts";

/** A title row such as `[Games]` is not JSON. */
const JSON_START = /^\s*(\{\s*["}]|\[\s*([{["\]]|null))/;

export async function readTable(file: Buffer, mapping: Mapping): Promise<Table> {
  const text = toUtf8(file);
  const start = text.toString("utf8", 0, 1024);
  if (start.includes("\0\0") || /^\s*(<[?!]|<html|%PDF)/i.test(start)) {
    throw unreadable("The file is not CSV, TSV or JSON. Save a spreadsheet as CSV, and unpack an archive, first.");
  }
  const table = await (JSON_START.test(start) ? jsonTable(text) : csvTable(text, mapping));
  requireAtMost(MAX_COLUMNS, table.header.cells.length, "columns", "Delete those that are not needed.");
  return table;
}
