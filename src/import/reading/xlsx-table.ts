import readXlsxFile from "read-excel-file/node";
import { MINUTE } from "../../common/clock.ts";
import { badInput, messageOf, Refusal } from "../../common/errors.ts";
import { identityKey } from "../../common/fold.ts";
import { MAX_ROWS, requireAtMost, type FileLimits } from "../limits.ts";
import { checkWorkbook } from "./check-workbook.ts";
import type { Choices } from "./choices.ts";
import { findStart, isHeaderRow, ROWS_SEARCHED, type Start } from "./find-header.ts";
import { unreadable, type Row, type Table } from "./table.ts";

interface Sheet {
  name: string;
  data: unknown[][];
  start: Start<Row> | undefined;
  hasRequiredFields: boolean;
}

async function readWorkbook(file: Buffer, limits: FileLimits): Promise<{ sheet: string; data?: unknown[][] }[]> {
  try {
    checkWorkbook(file, limits);
    return await readXlsxFile(file);
  } catch (error) {
    if (error instanceof Refusal) throw error;
    throw unreadable(`The workbook is damaged or cut short (${messageOf(error)}). Save it again, as .xlsx or CSV.`);
  }
}

/** A workbook counts in days, so a time may be a moment short of its minute, and one with no day falls in 1899. */
function textOfDate(date: Date): string {
  const rounded = new Date(Math.round(date.getTime() / MINUTE) * MINUTE);
  return Number.isNaN(rounded.getTime())
    ? ""
    : rounded
        .toISOString()
        .slice(0, 16)
        .replace(/^1899-12-3.T|T00:00$/, "");
}

function cellOf(value: unknown): string {
  if (value instanceof Date) return textOfDate(value);
  return ["string", "number", "boolean"].includes(typeof value) ? String(value) : "";
}

function isFilled(values: unknown[]): boolean {
  return values.some((value) => value !== null);
}

function* rowsOf(data: unknown[][]): Generator<Row> {
  for (const [index, values] of data.entries()) {
    if (isFilled(values)) yield { line: index + 1, cells: values.map(cellOf) };
  }
}

function startOf(data: unknown[][], choices: Choices): Start<Row> | undefined {
  const rows: Row[] = [];
  for (const row of rowsOf(data)) if (rows.push(row) === ROWS_SEARCHED) break;
  return findStart(rows, choices);
}

function* rowsUnder(data: unknown[][], start: Start<Row>): Generator<Row> {
  for (const row of rowsOf(data)) if (row.line >= start.first.line && !isHeaderRow(row, start)) yield row;
}

function hasRows({ data, start }: Sheet): boolean {
  return start !== undefined && !rowsUnder(data, start).next().done;
}

/** A table of members or of totals may have a column of names too, but then its other columns fill no field. */
function isList({ start, hasRequiredFields }: Sheet): boolean {
  const { fields = [], header } = start ?? {};
  return hasRequiredFields && (fields.length > 1 || header?.cells.filter(Boolean).length === 1);
}

function chooseSheet(sheets: Sheet[], wanted: string | undefined): Sheet | undefined {
  if (wanted === undefined) {
    const filled = sheets.filter(hasRows);
    const named = filled.filter(({ hasRequiredFields }) => hasRequiredFields);
    return named.find(isList) ?? named[0] ?? filled[0] ?? sheets.find(({ start }) => start);
  }
  const sheet = sheets.find(({ name }) => identityKey(name) === identityKey(wanted)) ?? sheets[Number(wanted) - 1];
  if (sheet) return sheet;
  throw badInput("sheet", `must be one of ${sheets.map(({ name }) => JSON.stringify(name)).join(", ")}`);
}

export async function xlsxTable(file: Buffer, choices: Choices, limits: FileLimits): Promise<Table> {
  // A sheet that holds only a chart has no data.
  const sheets = (await readWorkbook(file, limits)).map(({ sheet, data = [] }) => {
    const start = startOf(data, choices);
    return {
      name: sheet,
      data,
      start,
      hasRequiredFields: choices.vocabulary.required.every((field) => start?.fields.includes(field)),
    };
  });
  const { name, data = [], start } = chooseSheet(sheets, choices.sheet) ?? {};
  if (!start) throw unreadable(name ? `The sheet ${JSON.stringify(name)} has no rows.` : "The workbook has no rows.");
  const lines = data.slice(start.first.line).filter(isFilled).length;
  requireAtMost(MAX_ROWS, lines, "rows");
  const others = sheets.filter((sheet) => sheet.name !== name && hasRows(sheet) && isList(sheet));
  const unread = others.map((sheet) => `The sheet ${JSON.stringify(sheet.name)} has a list too, and was not read.`);
  return {
    fileType: "XLSX",
    header: start.header,
    top: start.top,
    rows: () => rowsUnder(data, start),
    warnings: [...start.warnings, ...(choices.sheet === undefined ? unread : [])],
    sheet: name,
    sheets: sheets.map((sheet) => sheet.name),
  };
}
