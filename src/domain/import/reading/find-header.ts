import { maxBy } from "es-toolkit";
import { MAX_COLUMNS } from "../limits.ts";
import type { Choices, Mapping } from "./choices.ts";
import { FIELDS, headerIdentity, HeaderRow } from "./headers.ts";
import type { Row } from "./table.ts";

/** The header is looked for among this many rows that are not empty. */
export const ROWS_SEARCHED = 30;

export interface Start<Found extends Row> {
  /** This is the header's row, or the first game's in a file that has no header. */
  first: Found;
  header: Row;
  /** Of several ways to read a file, the one with the highest score is right. */
  score: number;
  hasNames: boolean;
}

/** Counts the fields that these headers can fill. The rank of the name's header tells "Name" from a title "Games". */
export function scoreHeaders(cells: string[], mapping: Mapping): { score: number; hasNames: boolean } {
  const header = new HeaderRow(cells.slice(0, MAX_COLUMNS + 1));
  const identities = header.headers.map(headerIdentity);
  const ranks = FIELDS.map((field) => {
    const wanted = mapping.get(field);
    // A column's number fits any row, so it says nothing about which row is the header.
    if (wanted && !/^\d+$/.test(wanted)) return identities.includes(headerIdentity(wanted)) ? 0 : undefined;
    return header.matches(field)[0]?.rank;
  });
  const nameRank = ranks[FIELDS.indexOf("name")];
  const score = ranks.filter((rank) => rank !== undefined).length - (nameRank ?? 0) / 10_000;
  return { score, hasNames: nameRank !== undefined };
}

/** Returns how many of the rows are as wide as this one, as a share below 1. A row with one value has none. */
function shareAlike({ cells }: Row, rows: Row[]): number {
  const hasSeveral = cells.filter((cell) => cell !== "").length > 1;
  return hasSeveral ? rows.filter((row) => row.cells.length === cells.length).length / (rows.length + 1) : 0;
}

function startAtHeader<Found extends Row>(rows: Found[], mapping: Mapping): Start<Found> | undefined {
  const starts = rows.map((row) => {
    const { score, hasNames } = scoreHeaders(row.cells, mapping);
    return { first: row, header: row, score: score + shareAlike(row, rows), hasNames };
  });
  return maxBy(starts, ({ score }) => score);
}

/** Numbers the columns. A separator counts only if most rows have it, so that a list of names keeps its commas. */
function startWithoutHeader<Found extends Row>(rows: Found[]): Start<Found> | undefined {
  const [first] = rows;
  if (!first) return undefined;
  const width = Math.max(...rows.map(({ cells }) => cells.length));
  const cells = Array.from({ length: width }, (_, position) => String(position + 1));
  const isSplit = rows.filter((row) => row.cells.length > 1).length > rows.length / 2;
  const score = isSplit ? Math.max(...rows.map((row) => shareAlike(row, rows))) : 0;
  return { first, header: { line: first.line, cells }, score, hasNames: true };
}

/** Finds where the list begins among a file's first rows. It returns undefined if there are none. */
export function findStart<Found extends Row>(rows: Found[], { hasHeader, mapping }: Choices): Start<Found> | undefined {
  return hasHeader ? startAtHeader(rows, mapping) : startWithoutHeader(rows);
}

/** The header is no game, nor is its repeat in files that were joined end to end. */
export function isHeaderRow({ cells }: Row, { first, header }: Start<Row>): boolean {
  return first === header && header.cells.every((cell, position) => cell === (cells[position] ?? ""));
}
