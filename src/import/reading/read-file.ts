import type { GameFacts } from "../../domain/games/game-fields.ts";
import { packGames, type PackedGames } from "../imported-games.ts";
import { CATALOGUE_LIMITS } from "../limits.ts";
import { parseChoices, type ReadOptions } from "./choices.ts";
import { collectGames, type Collection } from "./collect-games.ts";
import { HeaderRow, type Field } from "./headers.ts";
import { layoutOf } from "./layout.ts";
import { readTable } from "./read-table.ts";
import { unreadable, type Table } from "./table.ts";

const SAMPLE_SIZE = 5;

/** Tells how a file was read, and what became of its rows. */
export interface FileReport extends Omit<Collection, "games"> {
  fileType: Table["fileType"];
  /** This names the program that wrote the file, and is null for a plain list. */
  format: string | null;
  encoding: string | null;
  sheet: string | null;
  sheets: string[];
  headers: string[];
  columns: Partial<Record<Field, string>>;
  unreadHeaders: string[];
  sample: (GameFacts & { genres: string[] })[];
}

export interface Reading {
  report: FileReport;
  games: PackedGames;
}

/** Counts the header as the only row, and as a bad one. A preview must still list the headers to choose from. */
function withoutNames(table: Table): Collection {
  const { line, cells } = table.header;
  if (cells.length === 0) {
    const example = table.fileType === "JSON" ? 'an object, as {"name": "Go"}' : "an <item> or a <game>";
    throw unreadable(`The file has no games. Each must be ${example}.`);
  }
  const advice = "Choose one, or say that the file has no header.";
  const message = `No column of names was recognised. ${advice} ${new HeaderRow(cells).list()}.`;
  const counts = { rows: 1, merged: 0, skipped: 0, notOwned: null, problemCount: 1 };
  return { games: [], ...counts, problems: [{ line, message }], warnings: [] };
}

/** Turns a file into games. This takes seconds for a large file, so call it through `readInWorker`. */
export async function readFile(file: Buffer, options: ReadOptions, limits = CATALOGUE_LIMITS): Promise<Reading> {
  const choices = parseChoices(options);
  const table = await readTable(file, choices, limits);
  const layout = await layoutOf(table, choices.mapping);
  const { games, warnings, ...counts } = layout.columns.has("name")
    ? await collectGames(table, layout, choices.ownedOnly ?? false, limits)
    : withoutNames(table);
  if (choices.ownedOnly && !layout.columns.has("owned")) {
    warnings.push("No column says which games are owned, so none was left out.");
  }
  const headers = table.header.cells;
  const nameHeader = headers[layout.columns.get("name") ?? -1];
  if (nameHeader && headers.indexOf(nameHeader) !== headers.lastIndexOf(nameHeader)) {
    warnings.push(
      `Several columns are headed ${JSON.stringify(nameHeader)}. If lists stand side by side, only one was read.`,
    );
  }
  const read = new Set([...layout.columns.values(), layout.publisher]);
  const report: FileReport = {
    ...counts,
    fileType: table.fileType,
    format: layout.format?.name ?? null,
    encoding: table.encoding ?? null,
    sheet: table.sheet ?? null,
    sheets: table.sheets ?? [],
    headers,
    columns: Object.fromEntries([...layout.columns].map(([field, position]) => [field, headers[position]])),
    unreadHeaders: headers.filter((header, position) => header !== "" && !read.has(position)),
    warnings: [...(table.warnings ?? []), ...warnings],
    sample: games.slice(0, SAMPLE_SIZE).map(({ name, developer, year, minPlayers, maxPlayers, genres }) => {
      return { name, developer, year, minPlayers, maxPlayers, genres };
    }),
  };
  return { report, games: packGames(games) };
}
