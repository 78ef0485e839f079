import { z } from "zod";
import { notFound } from "../../common/errors.ts";
import { identityKey } from "../../common/fold.ts";
import { parseId } from "../../common/id.ts";
import { line, listOf, parseInput } from "../../common/input.ts";
import type { Transaction } from "../../db/database.ts";
import type { Game as GameRow } from "../../db/generated/client.ts";
import { allOf, columnsOf, given, type Sql, sql } from "../../db/sql.ts";
import { type LockMode, lockRow } from "../core/act.ts";
import { rowsById } from "../core/batched.ts";
import { contains, idsFilter, lacksTrigram, textFilter } from "../core/filters.ts";
import type { Order } from "../core/order.ts";
import { type Page, type PageArgs, paged } from "../core/paged.ts";
import type { Scope } from "../core/scope.ts";

const SHOWN = [
  "id",
  "name",
  "nameSearch",
  "developer",
  "year",
  "minPlayers",
  "maxPlayers",
  "genreIds",
  "creatorId",
  "engine",
] as const;
const COLUMNS = columnsOf("g", SHOWN);

/** What the API needs of a game. */
export type Game = Pick<GameRow, (typeof SHOWN)[number]>;

export type GameOrder = "NAME" | "RECENTLY_ADDED";

const ORDERS: Record<GameOrder, Order<Game>> = {
  NAME: {
    name: "games by name",
    direction: "ASC",
    keys: [
      ["nameSearch", "text"],
      ["id", "int"],
    ],
  },
  RECENTLY_ADDED: { name: "recent games", direction: "DESC", keys: [["id", "int"]] },
};

export const gameFilter = z.object({
  ids: idsFilter,
  name: textFilter,
  developer: textFilter,
  genres: listOf(line(250), 100).nullish(),
  players: z.number().min(1, "must be at least 1").nullish(),
  isBuiltIn: z.boolean().nullish(),
});

type GameFilter = z.output<typeof gameFilter>;

/** The conditions that a filter puts on the game `g`. */
export function gameConditions({ ids, name, developer, genres, players, isBuiltIn }: GameFilter): Sql[] {
  return [
    given(ids, (list) => sql`g.id = ANY(${list}::int[])`),
    contains(name, `g."nameSearch"`),
    contains(developer, `g."developerSearch"`),
    given(genres, (names) => (names.length === 0 ? null : hasAnyGenre(names))),
    // One known bound is enough; a game with neither is not known to be playable by anyone.
    given(
      players,
      (count) => sql`${count}::int BETWEEN coalesce(g."minPlayers", 1) AND coalesce(g."maxPlayers", ${count}::int)
      AND coalesce(g."minPlayers", g."maxPlayers") IS NOT NULL`,
    ),
    given(isBuiltIn, (is) => (is ? sql`g.engine IS NOT NULL` : sql`g.engine IS NULL`)),
  ].filter((condition) => condition !== null);
}

function hasAnyGenre(names: string[]): Sql {
  return sql`g."genreIds" && array(SELECT id FROM genres WHERE "nameKey" = ANY(${names.map(identityKey)}::text[]))`;
}

const games = paged<Game, { filter: GameFilter; orderBy: GameOrder }>({
  // Finding is apart from fetching, so that the index alone rules games out, and only the page's are read whole.
  rows: ({ filter }) => sql`SELECT id, "nameSearch" FROM games g WHERE ${allOf(...gameConditions(filter))}`,
  details: sql`SELECT ${COLUMNS} FROM games g WHERE id = item.id`,
  sharesSearches: ({ filter }) => ![filter.name, filter.developer].some(lacksTrigram),
  order: ({ orderBy }) => ORDERS[orderBy],
});

export function listGames(
  scope: Scope,
  args: PageArgs & { filter?: z.input<typeof gameFilter> | null; orderBy: GameOrder },
): Promise<Page<Game>> {
  return games(scope, { filter: parseInput(gameFilter, args.filter ?? {}), orderBy: args.orderBy }, args);
}

export const gameById = rowsById<Game>("games g", COLUMNS);

export function findGame(scope: Scope, id: string): Promise<Game | null> {
  return gameById(scope, parseId(id));
}

export async function lockGame(tx: Transaction, id: string, mode: LockMode = "KEY SHARE"): Promise<GameRow> {
  const game = await lockRow<GameRow>(tx, "games", parseId(id), mode);
  if (!game) throw notFound("game");
  return game;
}
