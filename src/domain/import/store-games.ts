import { identityKey } from "../../common/fold.ts";
import { pace } from "../../common/pace.ts";
import type { Database, Transaction } from "../../db/database.ts";
import type { Services } from "../core/scope.ts";
import { ensureGenres } from "../games/genres.ts";
import { MAX_STORING_TIME } from "./limits.ts";
import type { ImportedGame } from "./read-game.ts";

const BATCH_SIZE = 200;

export type OnProgress = (share: number) => void;

interface Created {
  id: number;
  genres: string[];
}

/** The embedded database answers without a turn of the event loop, so one is given between batches. */
async function* batchesOf<Item>(items: Item[], onProgress?: OnProgress): AsyncGenerator<Item[]> {
  const breathe = pace();
  for (let start = 0; start < items.length; start += BATCH_SIZE) {
    yield items.slice(start, start + BATCH_SIZE);
    onProgress?.(Math.min(1, (start + BATCH_SIZE) / items.length));
    await breathe();
  }
}

export async function withoutKnown({ client }: Database, games: ImportedGame[]): Promise<ImportedGame[]> {
  const unknown: ImportedGame[] = [];
  for await (const batch of batchesOf(games)) {
    const rows = await client.$queryRaw<{ key: string }[]>`
      SELECT key FROM unnest(${batch.map(({ columns }) => columns.identity)}::text[]) key,
      LATERAL (SELECT FROM games WHERE identity = key OR "importKey" = key LIMIT 1) known`;
    const known = new Set(rows.map(({ key }) => key));
    unknown.push(...batch.filter(({ columns }) => !known.has(columns.identity)));
  }
  return unknown;
}

/** Leaves out any game that someone else has added in the meantime. */
async function insertGames(tx: Transaction, games: ImportedGame[], now: Date): Promise<Created[]> {
  const records = games.map(({ columns }) => columns);
  const rows = await tx.$queryRaw<{ id: number; identity: string }[]>`
    INSERT INTO games (identity, "importKey", name, "nameSearch", developer, "developerSearch",
      year, "minPlayers", "maxPlayers", "createdAt")
    SELECT identity, identity, name, "nameSearch", developer, "developerSearch",
      year, "minPlayers", "maxPlayers", ${now}::timestamptz
    FROM json_populate_recordset(NULL::games, ${JSON.stringify(records)}::json)
    ON CONFLICT DO NOTHING RETURNING id, identity`;
  const genresByKey = new Map(games.map(({ columns, genres }) => [columns.identity, genres]));
  return rows.map(({ id, identity }) => ({ id, genres: genresByKey.get(identity) ?? [] }));
}

async function linkGenres(tx: Transaction, games: Created[], onProgress: OnProgress): Promise<void> {
  const names = [...new Set(games.flatMap(({ genres }) => genres))];
  const idsByKey = new Map((await ensureGenres(tx, names)).map(({ nameKey, id }) => [nameKey, id]));
  const idsByName = new Map(names.map((name) => [name, idsByKey.get(identityKey(name))]));
  for await (const batch of batchesOf(games, onProgress)) {
    const gameIds = batch.flatMap(({ id, genres }) => genres.map(() => id));
    const genreIds = batch.flatMap(({ genres }) => genres.map((name) => idsByName.get(name)));
    await tx.$executeRaw`
      INSERT INTO game_genres ("gameId", "genreId") SELECT * FROM unnest(${gameIds}::int[], ${genreIds}::int[])`;
  }
}

/** Stores all or nothing, and tells how many games were created. */
export function storeGames({ db, clock }: Services, games: ImportedGame[], onProgress?: OnProgress): Promise<number> {
  return db.transaction(async (tx) => {
    const now = clock();
    const created: Created[] = [];
    for await (const batch of batchesOf(games, (share) => onProgress?.(share / 2))) {
      created.push(...(await insertGames(tx, batch, now)));
    }
    // A foreign key check that was planned while the table was small would scan all of it for each link.
    if (created.length > BATCH_SIZE) await tx.$executeRaw`ANALYZE games (id)`;
    await linkGenres(tx, created, (share) => onProgress?.((1 + share) / 2));
    return created.length;
  }, MAX_STORING_TIME);
}
