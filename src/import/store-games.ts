import { uniqBy } from "es-toolkit";
import { identityKey } from "../common/fold.ts";
import type { Database } from "../db/database.ts";
import { queryIn, type Transaction } from "../db/transaction.ts";
import { discardPlans } from "../domain/core/plans.sql.ts";
import { recordEvent } from "../domain/core/record-event.ts";
import type { Services } from "../domain/core/services.ts";
import { gameColumns } from "../domain/games/game-fields.ts";
import { ensureGenres } from "../domain/games/genres.ts";
import { canComplete, completedColumns } from "./complete-game.ts";
import {
  insertAliases,
  insertNewGames,
  selectAndLockGames,
  shortenIndexBursts,
  updateCompletedGames,
} from "./import.sql.ts";
import type { ImportedGame, PackedGames } from "./imported-games.ts";
import { findGames, type Matches } from "./match-games.ts";
import { unpack } from "./packed.ts";

export type OnProgress = (share: number) => void;

/** Runs one step of an import, in a transaction of its own or in one that all steps share. */
export type InStep = <Result>(work: (tx: Transaction) => Promise<Result>) => Promise<Result>;

export interface Stored {
  created: number;
  completed: number;
}

interface Changes extends Pick<Matches, "known" | "leftOut" | "incomplete" | "newAliases"> {
  creatorId?: number | null;
  batchesPerStep?: number;
}

/** Finds or creates the genres of one step, each once. */
class GenreIds {
  private readonly byName = new Map<string, number | undefined>();

  constructor(
    private readonly tx: Transaction,
    private readonly creatorId: number | null,
  ) {}

  async ensure(games: ImportedGame[]): Promise<void> {
    const names = [...new Set(games.flatMap(({ genres }) => genres))].filter((name) => !this.byName.has(name));
    if (names.length === 0) return;
    const byKey = new Map((await ensureGenres(this.tx, names, this.creatorId)).map(({ nameKey, id }) => [nameKey, id]));
    for (const name of names) this.byName.set(name, byKey.get(identityKey(name)));
  }

  of({ genres }: ImportedGame): number[] {
    return genres.flatMap((name) => this.byName.get(name) ?? []);
  }
}

/** A game that was added meanwhile is skipped. */
async function createGames(
  tx: Transaction,
  games: ImportedGame[],
  genres: GenreIds,
  origin: { creatorId: number | null; createdAt: Date },
): Promise<number> {
  if (games.length === 0) return 0;
  await genres.ensure(games);
  const records = games.map((game) => {
    return Object.assign(gameColumns(game, game.identity), origin, {
      importKey: game.identity,
      genreIds: genres.of(game),
    });
  });
  return (await queryIn(tx, insertNewGames(records))).length;
}

/** Reads each game again under a lock, so that an edit since the preview is never overwritten. */
async function completeGames(tx: Transaction, byId: Map<number, ImportedGame>, genres: GenreIds): Promise<number> {
  if (byId.size === 0) return 0;
  const pairs = (await queryIn(tx, selectAndLockGames([...byId.keys()]))).flatMap((game) => {
    const imported = byId.get(game.id);
    return imported && canComplete(game, imported) ? { game, imported } : [];
  });
  await genres.ensure(pairs.filter(({ game }) => game.genreIds.length === 0).map(({ imported }) => imported));
  const records = pairs.map(({ game, imported }) => {
    const genreIds = game.genreIds.length > 0 ? game.genreIds : genres.of(imported);
    return { id: game.id, ...completedColumns(game, imported), genreIds };
  });
  return (await queryIn(tx, updateCompletedGames(uniqBy(records, ({ identity }) => identity)))).length;
}

/** Creates the games that are not known, and completes the incomplete ones. */
export async function storeGames(
  inStep: InStep,
  services: Services,
  games: PackedGames,
  { known, leftOut, incomplete, newAliases, creatorId = null, batchesPerStep }: Changes,
  onProgress?: OnProgress,
): Promise<Stored> {
  const { db, clock } = services;
  let [created, completed, seen] = [0, 0, 0];
  for await (const batch of unpack(games, batchesPerStep)) {
    const fresh = batch.filter(({ identity }) => !known.has(identity) && !leftOut.has(identity));
    const byId = new Map<number, ImportedGame>();
    for (const game of batch) {
      const id = incomplete.get(game.identity);
      if (id !== undefined) byId.set(id, game);
    }
    const aliases = batch.flatMap(({ identity: key }) =>
      newAliases.has(key) ? { key, gameId: known.get(key) as number } : [],
    );
    if (fresh.length + byId.size + aliases.length > 0) {
      const stored = await inStep(async (tx) => {
        await queryIn(tx, discardPlans());
        if (db.connection.kind === "embedded") await queryIn(tx, shortenIndexBursts());
        if (aliases.length > 0) await queryIn(tx, insertAliases(aliases));
        const genres = new GenreIds(tx, creatorId);
        const counts = {
          created: await createGames(tx, fresh, genres, { creatorId, createdAt: clock() }),
          completed: await completeGames(tx, byId, genres),
        };
        await recordEvent(tx, services, "games.imported", counts);
        return counts;
      });
      [created, completed] = [created + stored.created, completed + stored.completed];
    }
    onProgress?.((seen += batch.length) / games.count);
  }
  return { created, completed };
}

/** Returns the id of each of a file's games by its identity there, once they are stored. */
export async function idsOfGames(
  db: Database,
  games: PackedGames,
  known: Matches["known"],
): Promise<Map<string, number>> {
  const ids = new Map(known);
  for await (const batch of unpack(games)) {
    const missing = batch.map(({ identity }) => identity).filter((identity) => !known.has(identity));
    for (const [identity, { id }] of await findGames(db, missing)) ids.set(identity, id);
  }
  return ids;
}
