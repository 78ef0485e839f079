import { queryIn } from "../../db/run-sql.ts";
import { actorOf, type Scope } from "../core/scope.ts";
import { insertOwned } from "../shelves/shelves.sql.ts";
import { refuseOverfullShelf } from "../shelves/shelves.ts";
import { type ImportReport, requireNames } from "./import-games.ts";
import { inTurn, matchWithinLimit, storeWithGames } from "./member-import.ts";
import { readInWorker } from "./read-in-worker.ts";
import type { ReadOptions } from "./reading/choices.ts";

export interface ShelfReport extends ImportReport {
  /** This many games were not on the shelf before. */
  shelved: number;
}

/** Puts a list's owned games on the caller's shelf, or all of them if it does not say which are owned. */
export function importShelf(
  scope: Scope,
  file: Buffer,
  options: ReadOptions & { dryRun?: boolean },
): Promise<ShelfReport> {
  const player = actorOf(scope);
  const { dryRun = false, ...choices } = options;
  return inTurn(scope, async () => {
    const { report, games } = await readInWorker("games", file, { ownedOnly: true, ...choices });
    if (!dryRun) requireNames(report);
    const matches = await matchWithinLimit(scope, player, games);
    const where = { playerId: player.id, owns: true };
    const knownIds = [...new Set(matches.known.values())];
    const owned = new Set((await scope.db.client.shelfItem.findMany({ where })).map(({ gameId }) => gameId));
    const missing = games.count - matches.known.size;
    let outcome = {
      created: missing,
      completed: matches.incomplete.size,
      shelved: missing + knownIds.filter((id) => !owned.has(id)).length,
    };
    if (!dryRun) {
      outcome = await storeWithGames(scope, games, matches, async (tx, gameIds, stored) => {
        const before = await tx.shelfItem.count({ where });
        await queryIn(tx, insertOwned(player.id, [...gameIds.values()]));
        await refuseOverfullShelf(tx, player.id);
        return { ...stored, shelved: (await tx.shelfItem.count({ where })) - before };
      });
    }
    const warnings = [...report.warnings, ...matches.warnings];
    if (games.count === 0 && report.skipped > 0)
      warnings.push("No game in the file is marked as owned. Turn ownedOnly off to put them all on your shelf.");
    return { ...report, ...outcome, known: games.count - outcome.created, completable: 0, warnings };
  });
}
