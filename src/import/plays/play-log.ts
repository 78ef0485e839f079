import { sortBy } from "es-toolkit";
import { identityKey } from "../../common/fold.ts";
import { getOrCreate } from "../../common/get-or-create.ts";
import { MAX_IMPORTED_RESULTS, requireAtMost, type FileLimits } from "../limits.ts";
import { parseChoices, type ReadOptions } from "../reading/choices.ts";
import { describeTable, missingColumn, type TableReport } from "../reading/columns.ts";
import { readTable } from "../reading/read-table.ts";
import { unreadable, type Row, type RowProblem, type Table } from "../reading/table.ts";
import type { Owner, PlayFile, PlaySource } from "./imported-plays.ts";
import { dateOrderOf, type DateOrder } from "./log-dates.ts";
import { PLAY_LOG, type LogField } from "./log-headers.ts";
import { logLayoutOf, type LogLayout } from "./log-layout.ts";
import { LogReader } from "./log-reader.ts";

export interface LogOptions extends ReadOptions {
  owner: Owner;
  dateOrder?: DateOrder;
}

const TO_SHELF = "A list of games goes on your shelf.";
/** A row is compared with this many plays of its game and day. */
const MAX_PLAYS_ALIKE = 100;

/** The rows of one play agree in these, where they give them. */
const OF_PLAY: LogField[] = ["play", "table", "date", "time", "game"];

async function allRows(table: Table, limits: FileLimits): Promise<{ rows: Row[]; problems: RowProblem[] }> {
  const [rows, problems]: [Row[], RowProblem[]] = [[], []];
  let characters = 0;
  for await (const row of table.rows()) {
    if ("cells" in row)
      requireAtMost(limits.bytes, (characters += row.cells.join("").length), "characters in its rows");
    requireAtMost(MAX_IMPORTED_RESULTS, "cells" in row ? rows.push(row) : problems.push(row), "rows");
  }
  return { rows, problems };
}

/**
 * Gathers the rows of each play, in a log with a row for each player. A row with no game goes on with the play above it,
 * as under merged cells, and a player who comes up again begins another play.
 */
function rowsByPlay(rows: Row[], { columns, isOwnExport }: LogLayout): Row[][] {
  const cellOf = ({ cells }: Row, field: LogField): string =>
    identityKey((cells[columns.get(field) ?? -1] ?? "").slice(0, 250));
  type Group = { rows: Row[]; names: Set<string> };
  const [all, byKey] = [[] as Group[], new Map<string, Group[]>()];
  let last: { key: string; parts: string[]; name: string; group: Group } | undefined;
  for (const row of rows) {
    const name = cellOf(row, "players");
    const hasRoom = ({ names }: Group): boolean => isOwnExport || /^(anonymous|guest|$)/.test(name) || !names.has(name);
    const own = OF_PLAY.map((field) => cellOf(row, field));
    const isUnder = name !== "" && own.every((part, at) => part === "" || part === last?.parts[at]);
    const parts = last && isUnder && cellOf(row, "game") === "" ? last.parts : own;
    const key = JSON.stringify(parts);
    const groups = getOrCreate(byKey, key, () => []);
    // In a log that is sorted by player, a play's rows lie apart.
    const goingOn = key === last?.key && name !== last.name ? last.group : undefined;
    let group = (goingOn ? [goingOn] : groups.slice(-MAX_PLAYS_ALIKE)).find(hasRoom);
    if (!group) {
      group = { rows: [], names: new Set() };
      for (const list of [all, groups]) list.push(group);
    }
    group.rows.push(row);
    group.names.add(name);
    last = { key, parts, name, group };
  }
  return all.map((group) => group.rows);
}

/** Reads a CSV file or a workbook with a row for each play or for each player. */
export async function readPlayLog(
  file: Buffer,
  options: LogOptions,
  limits: FileLimits,
): Promise<PlayFile & { table: TableReport }> {
  const choices = parseChoices(PLAY_LOG, options);
  const table = await readTable(file, choices, limits);
  if (table.fileType === "JSON" || table.fileType === "XML")
    throw unreadable(
      `This ${table.fileType} is not from BG Stats or BoardGameGeek's plays. Save a log as CSV or .xlsx. ${TO_SHELF}`,
    );
  const { rows, problems } = await allRows(table, limits);
  const layout = await logLayoutOf(table, rows, choices, options.owner);
  const { columns, seats, isOwnExport, hasRowPerPlayer } = layout;
  const people = seats.flatMap(({ name }) => name ?? []);
  const described = {
    format: isOwnExport ? "Guildhall plays" : "Play log",
    table: describeTable(
      table,
      columns,
      seats.flatMap((seat) => [...seat.columns.values()]),
    ),
    warnings: () => [
      ...(table.warnings ?? []),
      ...(people.length > 0 ? [`These columns were taken for players: ${people.join(", ")}.`] : []),
    ],
  };
  if (!columns.has("game") || !columns.has("date"))
    return { ...described, sources: [missingColumn(table, columns.has("game") ? "dates" : "games", `${TO_SHELF} `)] };

  const dates = options.dateOrder
    ? { order: options.dateOrder }
    : dateOrderOf(rows.map(({ cells }) => cells[columns.get("date") ?? -1] ?? ""));
  const reader = new LogReader(layout, options.owner, dates.order, table.isEncodingInDoubt ?? false);
  const plays = hasRowPerPlayer ? rowsByPlay(rows, layout) : rows.map((row) => [row]);
  const sources = plays.map((own): PlaySource => ({
    line: own[0]?.line ?? 1,
    read: (remark) => reader.read(own, remark),
  }));
  return {
    ...described,
    unclearDate: dates.unclearDate,
    hasDistinctGames: isOwnExport,
    sources: sortBy([...problems, ...sources], ["line"]),
  };
}
