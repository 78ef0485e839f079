import { chunk } from "es-toolkit";
import { identityKey } from "../../common/fold.ts";
import { pace } from "../../common/pace.ts";
import type { Database, Transaction } from "../../db/database.ts";
import { queryIn } from "../../db/run-sql.ts";
import type { Services } from "../core/services.ts";
import { ensureGenres } from "../games/genres.ts";
import { insertNewGames, selectKnownIdentities } from "./import.sql.ts";
import { MAX_STORING_TIME } from "./limits.ts";
import type { ImportedGame } from "./read-game.ts";

const BATCH_SIZE = 500;

export type OnProgress = (share: number) => void;

/** The embedded database never yields to the event loop, so this pauses between batches. */
async function* batchesOf<Item>(items: Item[], onProgress?: OnProgress): AsyncGenerator<Item[]> {
  const yieldIfDue = pace();
  const batches = chunk(items, BATCH_SIZE);
  for (const [at, batch] of batches.entries()) {
    yield batch;
    onProgress?.((at + 1) / batches.length);
    await yieldIfDue();
  }
}

export async function withoutKnown(db: Database, games: ImportedGame[]): Promise<ImportedGame[]> {
  const unknown: ImportedGame[] = [];
  for await (const batch of batchesOf(games)) {
    const rows = await db.query(selectKnownIdentities(batch.map(({ columns }) => columns.identity)));
    const known = new Set(rows.map(({ identity }) => identity));
    unknown.push(...batch.filter(({ columns }) => !known.has(columns.identity)));
  }
  return unknown;
}

async function genreIdsByName(tx: Transaction, games: ImportedGame[]): Promise<Map<string, number | undefined>> {
  const names = [...new Set(games.flatMap(({ genres }) => genres))];
  const idsByKey = new Map((await ensureGenres(tx, names)).map(({ nameKey, id }) => [nameKey, id]));
  return new Map(names.map((name) => [name, idsByKey.get(identityKey(name))]));
}

/**
 * Stores the games in one transaction, and returns how many were created. A game that was added meanwhile is skipped.
 */
export function storeGames({ db, clock }: Services, games: ImportedGame[], onProgress?: OnProgress): Promise<number> {
  return db.transaction(async (tx) => {
    const genreIds = await genreIdsByName(tx, games);
    let created = 0;
    for await (const batch of batchesOf(games, onProgress)) {
      const records = batch.map(({ columns, genres }) => ({
        ...columns,
        importKey: columns.identity,
        genreIds: genres.flatMap((name) => genreIds.get(name) ?? []),
        createdAt: clock(),
      }));
      created += (await queryIn(tx, insertNewGames(records))).length;
    }
    return created;
  }, MAX_STORING_TIME);
}
