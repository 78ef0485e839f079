import { conflict } from "../common/errors.ts";
import { vacuumEmbedded } from "../db/vacuum.ts";
import { perApp, type Services } from "../domain/core/services.ts";
import { MAX_STORING_TIME } from "./limits.ts";
import { matchGames } from "./match-games.ts";
import { readInWorker } from "./read-in-worker.ts";
import type { ReadOptions } from "./reading/choices.ts";
import type { FileReport, Reading } from "./reading/read-file.ts";
import { unreadable } from "./reading/table.ts";
import { type InStep, type OnProgress, type Stored, storeGames } from "./store-games.ts";

export interface StoreOptions {
  dryRun?: boolean;
  /** Fills in what the catalogue does not know of the games that it has. */
  fillUnknown?: boolean;
}

interface StoreRules extends StoreOptions {
  /** Stores the file in many short transactions instead of one. */
  isInSteps?: boolean;
}

export type ImportOptions = ReadOptions & StoreOptions;

/** Accounts for every row, as `rows = created + known + merged + skipped + problemCount`. */
export interface ImportReport extends FileReport {
  created: number;
  known: number;
  /** The file has facts that this many of the known games lack. */
  completable: number;
  completed: number;
}

const stateOf = perApp(() => ({ isImporting: false }));

export function requireNoRunningImport(services: Services): void {
  if (stateOf(services).isImporting) throw conflict("Another import is running. Try again when it has finished.");
}

export function requireNames({ columns, problems }: FileReport): void {
  if (columns.name === undefined) throw unreadable(problems[0]?.message ?? "");
}

/** Adds the games that were read to the catalogue. Check that the user is an admin or the operator before this. */
export async function importReading(
  services: Services,
  { report, games }: Reading,
  { dryRun = false, fillUnknown = false, isInSteps = false }: StoreRules,
  onProgress?: OnProgress,
): Promise<ImportReport> {
  if (!dryRun) requireNames(report);
  const { known, incomplete, warnings } = await matchGames(services.db, games);
  const toComplete = fillUnknown ? incomplete : new Map<string, number>();
  let outcome = { created: games.count - known.size, completed: toComplete.size };
  if (!dryRun && outcome.created + outcome.completed > 0) {
    const { db } = services;
    const store = (inStep: InStep): Promise<Stored> =>
      storeGames(inStep, services, games, { known, incomplete: toComplete }, onProgress);
    outcome = await (isInSteps
      ? store((work) => db.transaction(work))
      : db.transaction((tx) => store((work) => work(tx)), MAX_STORING_TIME));
    // A vacuum is one long statement, so a server leaves it to its maintenance.
    if (!isInSteps) await vacuumEmbedded(db.connection);
  }
  return {
    ...outcome,
    known: games.count - outcome.created,
    completable: incomplete.size,
    ...report,
    warnings: [...report.warnings, ...warnings],
  };
}

/** Reads a file and imports it, unless this server is importing another. */
export async function importGames(services: Services, file: Buffer, options: ImportOptions): Promise<ImportReport> {
  requireNoRunningImport(services);
  const state = stateOf(services);
  state.isImporting = true;
  try {
    // One long transaction would keep every request from the embedded database's only connection.
    const isInSteps = services.db.connection.kind === "embedded";
    return await importReading(services, await readInWorker("games", file, options), { ...options, isInSteps });
  } finally {
    state.isImporting = false;
  }
}
