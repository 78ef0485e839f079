import { chunk, uniq } from "es-toolkit";
import { queryIn } from "../db/transaction.ts";
import { recordEvent } from "../domain/core/record-event.ts";
import { actorOf, type Scope } from "../domain/core/scope.ts";
import { inPlayerTransaction } from "../domain/core/transactions.ts";
import { insertOwned } from "../domain/shelves/shelves.sql.ts";
import { refuseOverfullShelf } from "../domain/shelves/shelves.ts";
import { reportOnGames, type ImportOptions, type ImportReport } from "./import-games.ts";
import { MEMBER_LIMITS } from "./limits.ts";
import { matchGames } from "./match-games.ts";
import { inTurn, limitToMember, storeGamesOfMember } from "./member-import.ts";
import { readInWorker } from "./read-in-worker.ts";
import { requireReadable } from "./reading/columns.ts";

const GAMES_PER_STEP = 250;

export interface ShelfReport extends ImportReport {
  /** This many games were not on the shelf before. */
  shelved: number;
}

/** Counts the games that the member has marked in any way, and those of them that they own. */
async function countMarked({ db }: Scope, playerId: number, ids: number[]): Promise<{ marked: number; owned: number }> {
  let [marked, owned] = [0, 0];
  for (const some of chunk(ids, GAMES_PER_STEP)) {
    const items = await db.client.shelfItem.findMany({ where: { playerId, gameId: { in: some } } });
    [marked, owned] = [marked + items.length, owned + items.filter(({ owns }) => owns).length];
  }
  return { marked, owned };
}

/** Puts a list's owned games on the caller's shelf, or all of them if it does not say which are owned. */
export function importShelf(
  scope: Scope,
  file: Buffer,
  options: Omit<ImportOptions, "fillUnknown">,
): Promise<ShelfReport> {
  const player = actorOf(scope);
  const { dryRun = false, match, ...choices } = options;
  return inTurn(scope, async () => {
    const reading = await readInWorker("games", file, { ownedOnly: true, ...choices }, MEMBER_LIMITS);
    const { report, games } = reading;
    if (!dryRun) requireReadable(report, ["name"]);
    const matches = await matchGames(scope.db, games, match);
    await limitToMember(scope, games, matches);
    const knownIds = uniq([...matches.known.values()]);
    const missing = matches.countMissing(games);
    const { marked, owned } = await countMarked(scope, player.id, knownIds);
    await refuseOverfullShelf(scope.db.client, player.id, missing + knownIds.length - marked);
    let outcome = { created: missing, completed: matches.incomplete.size, shelved: missing + knownIds.length - owned };
    if (!dryRun) {
      const { gameIds, ...stored } = await storeGamesOfMember(scope, games, matches);
      const ids = uniq([...gameIds.values()]);
      for (const some of chunk(ids, GAMES_PER_STEP)) {
        await inPlayerTransaction(scope, async (tx) => {
          await queryIn(tx, insertOwned(player.id, some));
          await recordEvent(tx, scope, "shelf.imported", { gameIds: some });
        });
      }
      outcome = { ...stored, shelved: ids.length - owned };
    }
    if (games.count === 0 && report.skipped > 0)
      report.warnings.push("No game in the file is marked as owned, so all of them are left out.");
    return { ...reportOnGames(reading, matches, outcome), completable: 0, shelved: outcome.shelved };
  });
}
