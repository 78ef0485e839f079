import { MAX_COLUMNS } from "../limits.ts";
import type { Choices } from "./choices.ts";
import { fieldsIn, headerIdentity, HeaderRow } from "./header-row.ts";
import { isPluralName } from "./headers.ts";
import type { Row } from "./table.ts";

/** The header is looked for among this many rows that are not empty. */
export const ROWS_SEARCHED = 30;

/** A title scores less than a header that fills a field, and less than a row as wide as most others. */
const SCORE_OF_TITLE = 0.45;
const NUMBER = /^\d[\d.,/-]*$/;
const BOUND = /^(min|max)(imum)?\.?$/i;

export interface Start<Found extends Row> {
  /** This is the header's row, or the first game's in a file that has no header. */
  first: Found;
  header: Row;
  /** The header is written on these rows. */
  headerRows: Row[];
  /** Of several ways to read a file, the one with the highest score is right. */
  score: number;
  fields: string[];
  /** This is the file's first row. */
  top: Row;
  warnings: string[];
}

/** Returns the fields that these headers can fill. */
export function fieldsOf(cells: string[], { vocabulary, mapping }: Choices): string[] {
  const header = new HeaderRow(cells.slice(0, MAX_COLUMNS + 1));
  const identities = header.headers.map(headerIdentity);
  return fieldsIn(vocabulary).filter((field) => {
    const wanted = mapping.get(field);
    // A column's number fits any row, so it says nothing about which row is the header.
    return wanted && !/^\d+$/.test(wanted)
      ? identities.includes(headerIdentity(wanted))
      : header.fitting(vocabulary.headers[field] ?? []).length > 0;
  });
}

function valuesIn({ cells }: Row): string[] {
  return cells.filter((cell) => cell !== "");
}

/** Returns how many of the rows are as wide as this one, as a share below 1. A row with one value has none. */
function shareAlike(row: Row, rows: Row[]): number {
  if (valuesIn(row).length < 2) return 0;
  return rows.filter(({ cells }) => cells.length === row.cells.length).length / (rows.length + 1);
}

/** Joins a merged cell such as "Players" to the "Min" and "Max" on the row under it. */
function headerOf(row: Row, next: Row | undefined): Pick<Start<Row>, "header" | "headerRows"> {
  if (!next || next.cells.filter((cell) => BOUND.test(cell)).length < 2) return { header: row, headerRows: [row] };
  const cells = Array.from({ length: Math.max(row.cells.length, next.cells.length) }, (_, position) => {
    const [own = "", under] = [row.cells[position], next.cells[position]];
    return under ? `${row.cells.slice(0, position + 1).findLast(Boolean) ?? ""} ${under}`.trim() : own;
  });
  return { header: { line: row.line, cells }, headerRows: [row, next] };
}

/** A title is narrower than its header, and short. Anything else above it may be games. */
function doubtsAbout(above: Row[], header: Row): string[] {
  const width = Math.max(2, valuesIn(header).length);
  const mayBeGames = above.length > 5 || above.some((row) => valuesIn(row).length >= width);
  return mayBeGames ? [`Line ${header.line} was taken for the header, and the rows above it were not read.`] : [];
}

function startAtHeader<Found extends Row>(rows: Found[], choices: Choices): Start<Found> | undefined {
  const fields = rows.map(({ cells }) => fieldsOf(cells, choices));
  const scores = rows.map((row, index) => {
    const [alone, ...others] = valuesIn(row);
    const isAboveHeader = fields[index + 1]?.includes(choices.vocabulary.required[0]);
    const mayBeTitle = others.length === 0 && (isPluralName(alone ?? "") || isAboveHeader);
    const score = (fields[index]?.length ?? 0) + shareAlike(row, rows);
    return mayBeTitle ? Math.min(score, SCORE_OF_TITLE) : score;
  });
  const score = Math.max(...scores);
  const best = scores.indexOf(score);
  // A row that fills no field and holds a number is no header, so what stands above it is no title.
  const index = fields[best]?.length === 0 && rows[best]?.cells.some((cell) => NUMBER.test(cell)) ? 0 : best;
  const [top, first] = [rows[0], rows[index]];
  if (!top || !first) return undefined;
  const warnings = doubtsAbout(rows.slice(0, index), first);
  return { top, first, ...headerOf(first, rows[index + 1]), score, fields: fields[index] ?? [], warnings };
}

/** Numbers the columns. A separator counts only if most rows have it, so that a list of names keeps its commas. */
function startWithoutHeader<Found extends Row>(rows: Found[], { vocabulary }: Choices): Start<Found> | undefined {
  const [first] = rows;
  if (!first) return undefined;
  const width = Math.max(...rows.map(({ cells }) => cells.length));
  const cells = Array.from({ length: width }, (_, position) => String(position + 1));
  const isSplit = rows.filter((row) => row.cells.length > 1).length > rows.length / 2;
  const score = isSplit ? Math.max(...rows.map((row) => shareAlike(row, rows))) : 0;
  return {
    top: first,
    first,
    header: { line: first.line, cells },
    headerRows: [],
    score,
    fields: vocabulary.required,
    warnings: [],
  };
}

/** Finds where the list begins among a file's first rows. It returns undefined if there are none. */
export function findStart<Found extends Row>(rows: Found[], choices: Choices): Start<Found> | undefined {
  return (choices.hasHeader ? startAtHeader : startWithoutHeader)(rows, choices);
}

/** The header is no game, nor is its repeat in files that were joined end to end. */
export function isHeaderRow({ cells }: Row, { headerRows }: Start<Row>): boolean {
  return headerRows.some((header) => header.cells.every((cell, position) => cell === (cells[position] ?? "")));
}
