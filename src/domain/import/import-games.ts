import { conflict } from "../../common/errors.ts";
import { vacuumEmbedded } from "../../db/vacuum.ts";
import { perApp, type Services } from "../core/services.ts";
import type { GameFacts } from "../games/game-fields.ts";
import { collectGames, type Collection } from "./collect-games.ts";
import { type Field, layoutOf, listHeaders, parseMapping } from "./columns.ts";
import { requireImportableSize } from "./limits.ts";
import { readTable } from "./read-table.ts";
import { type OnProgress, storeGames, withoutKnown } from "./store-games.ts";
import { type Problem, type Row, unreadable } from "./table.ts";

const SAMPLE_SIZE = 5;

export interface ImportOptions {
  dryRun?: boolean;
  /** Each entry has the form `field=Header`. */
  map?: string[];
  onProgress?: OnProgress;
}

export interface ImportReport {
  created: number;
  known: number;
  problems: Problem[];
  problemCount: number;
  headers: string[];
  columns: Partial<Record<Field, string>>;
  sample: (GameFacts & { genres: string[] })[];
}

const stateOf = perApp(() => ({ isImporting: false }));

export function requireNoRunningImport(services: Services): void {
  if (stateOf(services).isImporting) throw conflict("Another import is running. Try again when it has finished.");
}

/** A dry run still returns a report, since its caller needs the headers in order to map one. */
function withoutNames({ line, cells }: Row, dryRun: boolean): Collection {
  if (cells.length === 0) throw unreadable('The file has no games. Each must be an object, as {"name": "Go"}.');
  const message = `No column of names was recognised. Map one, as name=Header. ${listHeaders(cells)}.`;
  if (!dryRun) throw unreadable(message);
  return { games: [], problems: [{ line, message }], problemCount: 1 };
}

async function runImport(services: Services, file: Buffer, options: ImportOptions): Promise<ImportReport> {
  const { dryRun = false, map = [], onProgress } = options;
  const mapping = parseMapping(map);
  const table = await readTable(file, mapping);
  const headers = table.header.cells;
  const layout = layoutOf(headers, mapping);
  const { games, problems, problemCount } = layout.columns.has("name")
    ? await collectGames(table, layout)
    : withoutNames(table.header, dryRun);

  const unknown = await withoutKnown(services.db, games);

  let created = unknown.length;
  if (!dryRun && created > 0) {
    created = await storeGames(services, unknown, onProgress);
    await vacuumEmbedded(services.db.connection);
  }
  return {
    created,
    known: games.length - created,
    problems,
    problemCount,
    headers,
    columns: Object.fromEntries([...layout.columns].map(([field, position]) => [field, headers[position]])),
    sample: games.slice(0, SAMPLE_SIZE).map(({ columns, genres }) => {
      const { name, developer, year, minPlayers, maxPlayers } = columns;
      return { name, developer, year, minPlayers, maxPlayers, genres };
    }),
  };
}

/** Adds a file's games to the catalogue. Check that the user is an admin or the operator before calling this. */
export async function importGames(services: Services, file: Buffer, options: ImportOptions): Promise<ImportReport> {
  requireImportableSize(file.length);
  requireNoRunningImport(services);
  const state = stateOf(services);
  state.isImporting = true;
  try {
    return await runImport(services, file, options);
  } finally {
    state.isImporting = false;
  }
}
