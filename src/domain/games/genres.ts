import { z } from "zod";
import { identityKey, searchKey } from "../../common/fold.ts";
import { filled, line, parseInput, type Text } from "../../common/input.ts";
import { groupBy } from "../../common/maps.ts";
import type { Transaction } from "../../db/database.ts";
import type { Genre } from "../../db/generated/client.ts";
import { allOf, sql } from "../../db/sql.ts";
import { batched } from "../core/batched.ts";
import { contains, textFilter } from "../core/filters.ts";
import { type Page, type PageArgs, paged } from "../core/paged.ts";
import type { Scope } from "../core/scope.ts";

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

export const genresOfGame = batched<number, Genre[]>(async ({ db }, gameIds) => {
  const rows = await db.client.$queryRaw<(Genre & { gameId: number })[]>`
    SELECT g.*, link."gameId" FROM game_genres link JOIN genres g ON g.id = link."genreId"
    WHERE link."gameId" = ANY(${gameIds}::int[]) ORDER BY g."nameKey"`;
  const byGame = groupBy(rows, (row) => row.gameId);
  return gameIds.map((id) => byGame.get(id) ?? []);
});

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
