import { hasValue, wholeNumberIn } from "../reading/cells.ts";
import type { Choices } from "../reading/choices.ts";
import { chooseColumns, type Columns } from "../reading/columns.ts";
import { headerKey, patterns } from "../reading/header-row.ts";
import type { Row, Table } from "../reading/table.ts";
import { isOwnersName, type Owner } from "./imported-plays.ts";
import { ONE_PLAYER, OWN_HEADERS, type LogField } from "./log-headers.ts";
import { entriesIn } from "./log-results.ts";
import { namedSeats, numberedSeats, type Seat } from "./log-seats.ts";

/** Says where a play log has what. */
export interface LogLayout {
  columns: Columns<LogField>;
  /** The file came from "Download mine". */
  isOwnExport: boolean;
  hasRowPerPlayer: boolean;
  /** A username in the file is the owner's, so a namesake is someone else. */
  hasOwnersUsername: boolean;
  /** The column of opponents is that of the losers, so the owner need not have played. */
  listsLosers: boolean;
  /** These are the players' own columns, in a log that has no one column for them all. */
  seats: Seat[];
  headers: string[];
}

function valuesAt(rows: Row[], position = -1): string[] {
  return rows.map(({ cells }) => cells[position] ?? "").filter(hasValue);
}

/** Where the header names one player, a few cells that look like lists are names such as "Berg, Otto". */
function hasRowPerPlayer(header: string, players: string[]): boolean {
  const lists = players.filter((cell) => entriesIn(cell).length > 1).length;
  const isOfOne = patterns(ONE_PLAYER).some((pattern) => pattern.test(headerKey(header)));
  return players.length > 0 && lists <= (isOfOne ? players.length / 2 : 0);
}

export async function logLayoutOf(
  table: Table,
  rows: Row[],
  choices: Choices<LogField>,
  owner: Owner,
): Promise<LogLayout> {
  const headers = table.header.cells;
  const isNumber = (cell: string): boolean => wholeNumberIn(cell) !== undefined;
  const numbered = choices.mapping.has("players") ? [] : numberedSeats(headers);
  const ofSeats = numbered.flatMap((seat) => [...seat.columns.values()]);
  function fits(field: LogField, position: number): boolean {
    if (ofSeats.includes(position)) return false;
    // "Players" often gives only their number, and "Place" may say where.
    if (field === "players") return numbered.every(({ place }) => place) && !valuesAt(rows, position).every(isNumber);
    const values = field === "place" ? valuesAt(rows, position) : [];
    return values.length === 0 || values.some((cell) => /^\W?\d/.test(cell));
  }
  const columns = await chooseColumns(table, choices, (field, fitting) => fitting.filter((at) => fits(field, at)));
  const isOwnExport = headers.join().startsWith(OWN_HEADERS);
  const playersAt = columns.get("players");
  const seats =
    numbered.length > 0 || playersAt !== undefined || choices.mapping.has("players")
      ? numbered
      : namedSeats(headers, rows, columns, owner);
  const isPerPlayer =
    seats.length === 0 &&
    !columns.has("opponents") &&
    hasRowPerPlayer(headers[playersAt ?? -1] ?? "", valuesAt(rows, playersAt));
  if (!isOwnExport && !isPerPlayer)
    for (const field of ["username", "team", "play", "table"] as const) columns.delete(field);
  return {
    columns,
    isOwnExport,
    seats,
    headers,
    hasRowPerPlayer: isOwnExport || isPerPlayer,
    hasOwnersUsername: valuesAt(rows, columns.get("username")).some((username) => isOwnersName(owner, username)),
    listsLosers: /^(loser|verlierer)/.test(headerKey(headers[columns.get("opponents") ?? -1] ?? "")),
  };
}
