import { LRUCache } from "lru-cache";
import { z } from "zod";
import { identityKey, searchKey } from "../../common/fold.ts";
import { filled, line, parseInput, type Text } from "../../common/input.ts";
import type { Transaction } from "../../db/database.ts";
import type { Game, Genre } from "../../db/generated/client.ts";
import { allOf, sql } from "../../db/sql.ts";
import { rowsById } from "../core/batched.ts";
import { contains, textFilter } from "../core/filters.ts";
import { type Page, type PageArgs, paged } from "../core/paged.ts";
import { perApp, type Scope } from "../core/scope.ts";

export type { Genre };

export const MAX_GENRES = 30;
export const genreName: Text = filled(line(60));

const genreFilter = z.object({ search: textFilter });

const genres = paged<Genre, z.output<typeof genreFilter>>({
  rows: ({ search }) => sql`SELECT * FROM genres WHERE ${allOf(contains(search, `"nameSearch"`))}`,
  order: () => ({ name: "genres", direction: "ASC", keys: [["nameKey", "text"]] }),
});

export function listGenres(scope: Scope, args: PageArgs & z.input<typeof genreFilter>): Promise<Page<Genre>> {
  return genres(scope, parseInput(genreFilter, args), args);
}

const genreById = rowsById<Genre>("genres");

/** A genre is never changed or deleted, so this cache cannot be stale. */
const knownGenres = perApp(() => new LRUCache<number, Genre>({ max: 5000 }));

/** In order of name. Known ones come without a promise, of which a list would need one for each game. */
export function genresOfGame(scope: Scope, { genreIds }: Pick<Game, "genreIds">): Genre[] | Promise<Genre[]> {
  const known = knownGenres(scope);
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

/** The genres of these names. Unknown ones are created, in the spelling that comes first. */
export async function ensureGenres(tx: Transaction, names: string[]): Promise<Genre[]> {
  const spellings = new Map(names.toReversed().map((name) => [identityKey(name), name]));
  const known = await tx.genre.findMany({ where: { nameKey: { in: [...spellings.keys()] } } });
  for (const { nameKey } of known) spellings.delete(nameKey);
  if (spellings.size === 0) return known;
  // Sorted, so that two transactions that add the same genres cannot deadlock.
  const data = [...spellings].sort().map(([nameKey, name]) => ({ name, nameKey, nameSearch: searchKey(name) }));
  await tx.genre.createMany({ data, skipDuplicates: true });
  return [...known, ...(await tx.genre.findMany({ where: { nameKey: { in: [...spellings.keys()] } } }))];
}

export async function genreIdsOf(tx: Transaction, names: string[]): Promise<number[]> {
  return (await ensureGenres(tx, names)).map(({ id }) => id);
}
