import { conflict } from "../common/errors.ts";
import type { Transaction } from "../db/transaction.ts";
import { vacuumEmbedded } from "../db/vacuum.ts";
import type { Player } from "../domain/core/player.ts";
import { actingAs } from "../domain/core/record-event.ts";
import type { Scope } from "../domain/core/scope.ts";
import { perApp, type Services } from "../domain/core/services.ts";
import { MAX_STORING_TIME } from "./limits.ts";
import { matchGames, type Matches } from "./match-games.ts";
import type { NameMatch } from "./name-matches.ts";
import { readInWorker } from "./read-in-worker.ts";
import { requireReadable } from "./reading/columns.ts";
import type { FileReport, GameListOptions, Reading } from "./reading/read-file.ts";
import { storeGames, type InStep, type OnProgress, type Stored } from "./store-games.ts";

export interface StoreOptions {
  dryRun?: boolean;
  /** Each entry answers one of the preview's `matches`. */
  match?: string[];
  /** Fills in what the catalogue does not know of the games that it has. */
  fillUnknown?: boolean;
}

interface StoreRules extends StoreOptions {
  /** Stores the file in many short transactions instead of one. */
  isInSteps?: boolean;
  /** The operator has none. */
  admin?: Player;
}

export type ImportOptions = GameListOptions & StoreOptions;

/** Accounts for every row, as `rows = created + known + merged + skipped + problemCount`. */
export interface ImportReport extends FileReport {
  created: number;
  known: number;
  /** The file has facts that this many of the known games lack. */
  completable: number;
  completed: number;
  matches: NameMatch[];
}

/** Where one transaction stores it all, a step frees no connection, and may take this many batches. */
const LARGE_STEP = 8;

const stateOf = perApp(() => ({ isImporting: false }));

export function requireNoRunningImport(services: Services): void {
  if (stateOf(services).isImporting)
    throw conflict("IMPORT_RUNNING", "Another import is running. Try again when it has finished.");
}

/** A game that waits for the user's answer counts as skipped. */
export function reportOnGames({ report, games }: Reading, matches: Matches, stored: Stored): ImportReport {
  const { leftOut, incomplete, byName } = matches;
  return {
    ...stored,
    known: games.count - leftOut.size - stored.created,
    completable: incomplete.size,
    ...report,
    skipped: report.skipped + leftOut.size,
    matches: byName.list(),
    warnings: [...report.warnings, ...byName.warnings()],
  };
}

/** Adds the games that were read to the catalogue. Check that the user is an admin or the operator before this. */
export async function importReading(
  services: Services,
  reading: Reading,
  { dryRun = false, match, fillUnknown = false, isInSteps = false, admin }: StoreRules,
  onProgress?: OnProgress,
): Promise<ImportReport> {
  const { report, games } = reading;
  if (!dryRun) requireReadable(report, ["name"]);
  const matches = await matchGames(services.db, games, match);
  const { known, leftOut, incomplete, newAliases } = matches;
  const toComplete = fillUnknown ? incomplete : new Map<string, number>();
  let outcome = { created: matches.countMissing(games), completed: toComplete.size };
  if (!dryRun && outcome.created + outcome.completed + newAliases.size > 0) {
    const { db } = services;
    const asAdmin = <Result>(tx: Transaction, work: (tx: Transaction) => Promise<Result>): Promise<Result> =>
      admin ? actingAs(tx, admin, () => work(tx)) : work(tx);
    const store = (inStep: InStep): Promise<Stored> =>
      storeGames(
        inStep,
        services,
        games,
        { known, leftOut, newAliases, incomplete: toComplete, batchesPerStep: isInSteps ? 1 : LARGE_STEP },
        onProgress,
      );
    outcome = await (isInSteps
      ? store((work) => db.transaction((tx) => asAdmin(tx, work)))
      : db.transaction((tx) => store((work) => asAdmin(tx, work)), MAX_STORING_TIME));
    // A vacuum is one long statement, so a server leaves it to its maintenance.
    if (!isInSteps) await vacuumEmbedded(db.connection);
  }
  return reportOnGames(reading, matches, outcome);
}

/** Reads a file and imports it, unless this server is importing another. */
export async function importGames(scope: Scope, file: Buffer, options: ImportOptions): Promise<ImportReport> {
  requireNoRunningImport(scope);
  const state = stateOf(scope);
  state.isImporting = true;
  try {
    // One long transaction would keep every request from the embedded database's only connection.
    const isInSteps = scope.db.connection.kind === "embedded";
    return await importReading(scope, await readInWorker("games", file, options), {
      ...options,
      isInSteps,
      admin: scope.caller?.player,
    });
  } finally {
    state.isImporting = false;
  }
}
