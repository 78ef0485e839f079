import { pick, pickBy } from "es-toolkit";
import { packGames, type ImportedGame, type PackedGames } from "../imported-games.ts";
import { CATALOGUE_LIMITS, SAMPLE_SIZE } from "../limits.ts";
import { parseChoices, type ReadOptions } from "./choices.ts";
import { collectGames, type Collection } from "./collect-games.ts";
import { describeTable, missingColumn, type TableReport } from "./columns.ts";
import { GAME_LIST } from "./headers.ts";
import { layoutOf } from "./layout.ts";
import { readTable } from "./read-table.ts";
import { unreadable, type Table } from "./table.ts";

export interface GameListOptions extends ReadOptions {
  ownedOnly?: boolean;
}

/** Tells how a file was read, and what became of its rows. */
export interface FileReport extends TableReport, Omit<Collection, "games"> {
  /** This names the program that wrote the file, and is null for a plain list. */
  format: string | null;
  sample: Partial<ImportedGame>[];
}

export interface Reading {
  report: FileReport;
  games: PackedGames;
}

function withoutNames(table: Table): Collection {
  if (table.header.cells.length === 0) {
    const example = table.fileType === "JSON" ? 'an object, as {"name": "Go"}' : "an <item> or a <game>";
    throw unreadable(`The file has no games. Each must be ${example}.`);
  }
  const counts = { rows: 1, merged: 0, skipped: 0, notOwned: null, problemCount: 1 };
  return { games: [], ...counts, problems: [missingColumn(table, "names")], warnings: [] };
}

function sampleOf({
  name,
  developer,
  year,
  minPlayers,
  maxPlayers,
  genres,
  ...more
}: ImportedGame): Partial<ImportedGame> {
  const known = pickBy(pick(more, ["minutes", "weight", "isExpansion"]), Boolean);
  return { name, developer, year, minPlayers, maxPlayers, genres, ...known };
}

/** Turns a file into games. This takes seconds for a large file, so call it through `readInWorker`. */
export async function readFile(file: Buffer, options: GameListOptions, limits = CATALOGUE_LIMITS): Promise<Reading> {
  const choices = parseChoices(GAME_LIST, options);
  const table = await readTable(file, choices, limits);
  const layout = await layoutOf(table, choices);
  const { games, warnings, ...counts } = layout.columns.has("name")
    ? await collectGames(table, layout, options.ownedOnly ?? false, limits)
    : withoutNames(table);
  if (options.ownedOnly && !layout.columns.has("owned")) {
    warnings.push("No column says which games are owned, so none was left out.");
  }
  const headers = table.header.cells;
  const nameHeader = headers[layout.columns.get("name") ?? -1];
  if (nameHeader && headers.indexOf(nameHeader) !== headers.lastIndexOf(nameHeader)) {
    warnings.push(
      `Several columns are headed ${JSON.stringify(nameHeader)}. If lists stand side by side, only one was read.`,
    );
  }
  const report: FileReport = {
    ...counts,
    ...describeTable(table, layout.columns, [layout.publisher]),
    format: layout.format?.name ?? null,
    warnings: [...(table.warnings ?? []), ...warnings],
    sample: games.slice(0, SAMPLE_SIZE).map(sampleOf),
  };
  return { report, games: packGames(games) };
}
