import { uniq } from "es-toolkit";
import { LRUCache } from "lru-cache";
import { z } from "zod";
import { HOUR } from "../../common/clock.ts";
import { identityKey, searchKey } from "../../common/fold.ts";
import { parseInput } from "../../common/input.ts";
import type { Game, Genre } from "../../db/generated/client.ts";
import { Channel } from "../../db/messages/message-bus.ts";
import { queryIn, type Transaction } from "../../db/transaction.ts";
import { searchFilter } from "../core/filters.ts";
import type { Page, PageArgs } from "../core/pages.ts";
import { refuseOverQuota, type CreationQuota } from "../core/quotas.ts";
import type { Scope } from "../core/scope.ts";
import { perApp } from "../core/services.ts";
import { genreById, pageOfGenres } from "./games.loaders.ts";
import { selectAndLockGenres } from "./games.sql.ts";

export type { Genre };

export const genreFilter = z.strictObject({ search: searchFilter });

export function listGenres(
  scope: Scope,
  { first, after, last, before, ...filter }: PageArgs & z.input<typeof genreFilter>,
): Promise<Page<Genre>> {
  return pageOfGenres(scope, parseInput(genreFilter, filter), { first, after, last, before });
}

/** Tells every server that a genre was renamed or deleted. */
export const genreChanges = new Channel<null>("genres");

/** A change starts a new cache, so that a read which began before it fills only the old one. */
const cacheOf = perApp(({ db }) => {
  // The time limit is for a server that was cut off for so long that it missed the message.
  const create = (): LRUCache<number, Genre> => new LRUCache({ max: 5000, ttl: HOUR });
  const cache = { genres: create() };
  genreChanges.listen(db.bus, "all", () => (cache.genres = create()));
  return cache;
});

/** Returns the genres in order of name. Cached ones are returned without a promise, which makes long lists faster. */
export function genresOfGame(scope: Scope, { genreIds }: Pick<Game, "genreIds">): Genre[] | Promise<Genre[]> {
  const known = cacheOf(scope).genres;
  const genres = genreIds.map((id) => known.peek(id));
  if (genres.every((genre) => genre !== undefined)) return genres.sort(byName);
  return Promise.all(genreIds.map((id) => genreById(scope, id))).then((rows) => {
    const found = rows.filter((genre) => genre !== null);
    for (const genre of found) known.set(genre.id, genre);
    return found.sort(byName);
  });
}

function byName(one: Genre, other: Genre): number {
  return one.nameKey < other.nameKey ? -1 : 1;
}

export function genreColumns(name: string): Omit<Genre, "id" | "creatorId"> {
  return { name, nameKey: identityKey(name), nameSearch: searchKey(name) };
}

export const GENRES: CreationQuota = {
  max: 250,
  what: "genres",
  count: (tx, creatorId) => tx.genre.count({ where: { creatorId } }),
};

/** An import is stored in steps, so it asks this before the first. */
export async function refuseTooManyGenres(tx: Transaction, names: string[], creatorId: number): Promise<void> {
  const keys = uniq(names.map(identityKey));
  const missing = keys.length - (await queryIn(tx, selectAndLockGenres(keys))).length;
  if (missing > 0) await refuseOverQuota(tx, GENRES, creatorId, missing);
}

/** Finds and locks the genres with these names, and creates the missing ones in the first spelling given. */
export async function ensureGenres(
  tx: Transaction,
  names: string[],
  creatorId: number | null = null,
): Promise<Genre[]> {
  const spellings = new Map(names.toReversed().map((name) => [identityKey(name), name]));
  const known = await queryIn(tx, selectAndLockGenres([...spellings.keys()]));
  for (const { nameKey } of known) spellings.delete(nameKey);
  if (spellings.size === 0) return known;
  if (creatorId !== null) await refuseOverQuota(tx, GENRES, creatorId, spellings.size);
  // Insert in sorted order, so that two transactions that add the same genres cannot deadlock.
  const data = [...spellings].sort().map(([, name]) => ({ ...genreColumns(name), creatorId }));
  await tx.genre.createMany({ data, skipDuplicates: true });
  return [...known, ...(await queryIn(tx, selectAndLockGenres([...spellings.keys()])))];
}

export async function genreIdsOf(tx: Transaction, names: string[], creatorId?: number): Promise<number[]> {
  return (await ensureGenres(tx, names, creatorId)).map(({ id }) => id);
}
