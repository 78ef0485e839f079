import { conflict } from "../common/errors.ts";
import { queryIn } from "../db/transaction.ts";
import { discardPlans } from "../domain/core/plans.sql.ts";
import { recordEvent } from "../domain/core/record-event.ts";
import { actorOf, type Scope } from "../domain/core/scope.ts";
import { inPlayerTransaction } from "../domain/core/transactions.ts";
import { refuseTooManyPlays } from "../domain/plays/plays.ts";
import { countKnownPlays, insertNewPlays } from "./import.sql.ts";
import { MEMBER_LIMITS } from "./limits.ts";
import { inTurn, matchWithinLimit, storeGamesOfMember } from "./member-import.ts";
import { unpack, type Packed } from "./packed.ts";
import type { ImportedPlay } from "./plays/imported-plays.ts";
import type { PlaysFileReport } from "./plays/read-plays.ts";
import { readInWorker } from "./read-in-worker.ts";

/** Accounts for every play, as `rows = created + known + skipped + problemCount`. */
export interface PlaysReport extends PlaysFileReport {
  created: number;
  known: number;
  gamesCreated: number;
}

async function countNew(scope: Scope, plays: Packed<ImportedPlay>): Promise<number> {
  let count = plays.count;
  for await (const batch of unpack(plays)) {
    const keys = batch.map(({ importKey }) => importKey);
    count -= (await scope.db.query(countKnownPlays(actorOf(scope).id, keys)))[0]?.count ?? 0;
  }
  return count;
}

/** Returns how many were new. */
async function storePlays(scope: Scope, plays: Packed<ImportedPlay>, gameIds: Map<string, number>): Promise<number> {
  let created = 0;
  for await (const batch of unpack(plays)) {
    const records = batch.map(({ gameIdentity, ...play }) => {
      const gameId = gameIds.get(gameIdentity);
      if (gameId === undefined)
        throw conflict("CATALOGUE_CHANGED", "The catalogue changed during the import. Try again.");
      return { ...play, gameId };
    });
    created += await inPlayerTransaction(scope, async (tx, { id }) => {
      await queryIn(tx, discardPlans());
      const { length } = await queryIn(tx, insertNewPlays(id, records));
      await recordEvent(tx, scope, "plays.imported", { created: length });
      return length;
    });
  }
  return created;
}

/** Adds the caller's history. Its plays are unconfirmed and name no other member, so no one is notified. */
export function importPlays(
  scope: Scope,
  file: Buffer,
  { dryRun, encoding }: { dryRun?: boolean; encoding?: string },
): Promise<PlaysReport> {
  const player = actorOf(scope);
  const { id, name, username, timeZone } = player;
  return inTurn(scope, async () => {
    const owner = { id, names: [name, username], timeZone, now: scope.clock() };
    const { report, plays, games } = await readInWorker("plays", file, { owner, encoding }, MEMBER_LIMITS);
    const matches = await matchWithinLimit(scope, player, games);
    let [created, gamesCreated] = [await countNew(scope, plays), games.count - matches.known.size];
    await refuseTooManyPlays(scope.db.client, id, created);
    if (!dryRun) {
      const stored = await storeGamesOfMember(scope, games, matches);
      gamesCreated = stored.created;
      if (created > 0) created = await storePlays(scope, plays, stored.gameIds);
    }
    return { ...report, created, known: plays.count - created, gamesCreated };
  });
}
