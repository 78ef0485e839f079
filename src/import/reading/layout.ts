import { uniq } from "es-toolkit";
import type { Format } from "../formats/format.ts";
import { recogniseFormat } from "../formats/recognise-format.ts";
import { MAX_ROWS, requireAtMost } from "../limits.ts";
import type { Choices } from "./choices.ts";
import { chooseColumns, type Columns } from "./columns.ts";
import { HeaderRow } from "./header-row.ts";
import { CATALOGUES, PUBLISHER_HEADERS, SURE, type Field } from "./headers.ts";
import { playerRangeIn } from "./player-counts.ts";
import type { Table } from "./table.ts";

/** A list of video games says in a column of time how long its owner has played, and not how long a play takes. */
const OF_VIDEO_GAMES =
  /^(platform(s|list)?|plataformas?|plattform(en)?|plateformes?|piattaforma|console|hours|lastplayed|(steam)?appid|completionstatus|isinstalled)$/;

export interface Layout {
  format: Format | undefined;
  columns: Columns<Field>;
  /** The columns of these fields were recognised by a near spelling, so what they hold is less certain. */
  guessed: Field[];
  /** This names the catalogue that the file's ids come from. */
  catalogue: string;
  /** This column is used where the developer is missing. */
  publisher: number | undefined;
  /** The user asked for these fields to be left unknown. */
  unread: Field[];
  /** The column of players has no range in any row, so its numbers are maximums. */
  hasOnlyMaximums: boolean;
  minutesHeader: string | undefined;
}

function candidatesFor(field: Field, fitting: number[], { keys }: HeaderRow, format: Format | undefined): number[] {
  const preferred = keys.indexOf(format?.columns?.[field] ?? "\n");
  if (field === "minutes" && keys.some((key) => OF_VIDEO_GAMES.test(key))) return [];
  return uniq([preferred, ...fitting]).filter(
    (position) => position >= 0 && !format?.misleading?.includes(keys[position] ?? ""),
  );
}

async function hasRange(table: Table, position: number): Promise<boolean> {
  let rows = 0;
  for await (const row of table.rows()) {
    requireAtMost(MAX_ROWS, ++rows, "rows");
    const counts = "cells" in row ? playerRangeIn(row.cells[position] ?? "") : undefined;
    if (counts && counts.minPlayers !== counts.maxPlayers) return true;
  }
  return false;
}

function catalogueOf(header: HeaderRow, position: number, format: Format | undefined, isMapped: boolean): string {
  const key = header.keys[position] ?? "";
  if (format?.catalogue && key === format.columns?.id) return format.catalogue;
  return (
    CATALOGUES.get(isMapped ? key : (header.keysWithoutRemark[position] ?? "")) ??
    CATALOGUES.get(key) ??
    key.slice(0, 40)
  );
}

export async function layoutOf(table: Table, choices: Choices<Field>): Promise<Layout> {
  const { mapping } = choices;
  const header = new HeaderRow(table.header.cells);
  const format = recogniseFormat(header.keys);
  const columns = await chooseColumns(table, choices, (field, fitting) =>
    candidatesFor(field, fitting, header, format),
  );
  const isSure = (field: Field, key = ""): boolean => mapping.has(field) || SURE.test(key);
  const players = columns.get("players");
  return {
    format,
    columns,
    guessed: [...columns].flatMap(([field, position]) => (isSure(field, header.keys[position]) ? [] : field)),
    catalogue: catalogueOf(header, columns.get("id") ?? -1, format, mapping.has("id")),
    publisher: columns.has("developer") ? header.fitting(PUBLISHER_HEADERS)[0] : undefined,
    unread: [...mapping.keys()].filter((field) => mapping.get(field) === ""),
    minutesHeader: header.headers[columns.get("minutes") ?? -1],
    hasOnlyMaximums: players !== undefined && !(await hasRange(table, players)),
  };
}
