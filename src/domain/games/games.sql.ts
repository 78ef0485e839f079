import { isNil, isNotNil, omitBy } from "es-toolkit";
import { expressionBuilder, sql } from "kysely";
import { Prisma, type Game as GameRow, type Genre } from "../../db/generated/client.ts";
import type { DB } from "../../db/generated/kysely/tables.ts";
import { allOf, anyOf, columnsExcept, compileOnce, kysely, type Condition, type Query } from "../../db/sql.ts";
import { matchesFilter, type Conditions } from "../core/filters.sql.ts";
import { hasTrigram } from "../core/filters.ts";
import type { Order } from "../core/order.ts";
import type { List } from "../core/page-loader.ts";
import { asParameters, asSharedTerms, type Operands } from "../core/pages.sql.ts";
import type { GameFilter, GameOrder } from "./game-fields.ts";
import type { WordPatterns, WordSearch } from "./word-search.ts";

const eb = expressionBuilder<DB, "games">();

export const MAX_LOOK_ALIKES = 10;

const UNLOADED_COLUMNS = ["identity", "importKey", "developerSearch", "nameWords", "naturalKey", "alikeKey"] as const;

/** The API reads only these columns of a game. */
export type Game = Omit<GameRow, (typeof UNLOADED_COLUMNS)[number]>;

const selectGames = kysely.selectFrom("games").select(columnsExcept(Prisma.GameScalarFieldEnum, UNLOADED_COLUMNS));

export const selectGamesById = compileOnce<{ ids: number[] }, Game>(({ ids }) =>
  selectGames.where("id", "=", anyOf(ids)),
);

/** A game that is merged into another leaves its id and its `nameSearch` behind as aliases, which begin with these. */
export const ID_ALIAS = "#";
export const NAME_ALIAS = "~";

export function selectHeirs(ids: number[]): Query<{ id: number; gameId: number }> {
  return kysely
    .selectFrom("game_aliases")
    .select(["gameId", sql<number>`substr(key, 2)::int`.as("id")])
    .where("key", "=", sql<string>`ANY(${ids.map((id) => ID_ALIAS + id)}::text[])`);
}

/** These fields of a filter decide the query plan by their values, and so are no part of a shared search. */
type Rest = Omit<GameFilter, keyof SearchFields | "search"> & { words?: WordSearch | null };

type SearchFields = Pick<GameFilter, "ids" | "name" | "developer" | "genres" | "players">;

/** Holds the fields of a filter that are set. */
export type GameSearch = { [Name in keyof SearchFields]?: NonNullable<GameFilter[Name]> };

export function searchOf(fields: SearchFields): GameSearch {
  return omitBy(fields, isNil) as GameSearch;
}

export function matchesGameSearch(operands: Operands<GameSearch>): Condition {
  return matchesFilter(operands, {
    ids: (ids) => eb("games.id", "=", sql<number>`ANY(${ids}::int[])`),
    name: (pattern) => eb("games.nameSearch", "like", eb.cast<string>(pattern, "text")),
    developer: (pattern) => eb("games.developerSearch", "like", eb.cast<string>(pattern, "text")),
    genres(nameKeys) {
      const ids = kysely
        .selectFrom("genres")
        .select("id")
        .where("nameKey", "=", sql<string>`ANY(${nameKeys}::text[])`);
      return eb("games.genreIds", "&&", sql<number[]>`array${ids}`);
    },
    // One known bound is enough. A game with neither is not known to be playable by anyone.
    players(count) {
      const [min, max] = [eb.ref("games.minPlayers"), eb.ref("games.maxPlayers")];
      return sql`${count}::int BETWEEN coalesce(${min}, 1) AND coalesce(${max}, ${count}::int) AND coalesce(${min}, ${max}) IS NOT NULL`;
    },
  });
}

function isMarkedBy(mark: "owns" | "wants"): (playerId: number) => Condition {
  const gameIds = kysely.selectFrom("shelf_items").select("gameId").where(mark, "=", true);
  return (playerId) => eb("games.id", "in", gameIds.where("playerId", "=", playerId));
}

/** Selects the other games that may be the same one. Another id, or more than a year between them, marks a remake. */
const lookAlikes = eb
  .selectFrom("games as other")
  .whereRef("other.alikeKey", "=", "games.alikeKey")
  .whereRef("other.id", "<>", "games.id")
  .where(
    sql<boolean>`(abs(other.year - games.year) > 1 OR other."bggId" <> games."bggId" OR (
      other.identity LIKE '%:%' AND split_part(other.identity, ':', 1) = split_part(games.identity, ':', 1)
    )) IS NOT TRUE`,
  );

export function selectLookAlikes(ids: number[]): Query<{ id: number; otherIds: number[] }> {
  const otherIds = sql<
    number[]
  >`array${lookAlikes.select("other.id").orderBy("other.id").limit(sql.lit(MAX_LOOK_ALIKES))}`;
  return kysely
    .selectFrom("games")
    .select(["id", otherIds.as("otherIds")])
    .where("id", "=", anyOf(ids));
}

function matchesWord({ column, patterns, slips }: WordPatterns): Condition {
  const ways = patterns.map((pattern) => eb(column, "like", pattern));
  return eb.or(slips ? [...ways, eb("nameWords", "~", slips)] : ways);
}

const REST_CONDITIONS: Conditions<Rest> = {
  maxMinutes: (most) => eb("minutes", "<=", most),
  maxWeight: (most) => eb("weight", "<=", most),
  isExpansion: (is) => eb("isExpansion", is ? "is" : "is not", true),
  hasLookAlikes(has) {
    const hasSome = eb.exists(lookAlikes.select("other.id"));
    return has ? hasSome : eb.not(hasSome);
  },
  isBuiltIn: (is) => eb("engine", is ? "is not" : "is", null),
  ownerId: isMarkedBy("owns"),
  wantedById: isMarkedBy("wants"),
  words: ({ words, alikeKeys }) =>
    eb.or([
      allOf(eb.lit(words.length > 0), ...words.map(matchesWord)),
      eb("alikeKey", "=", sql<string>`ANY(${alikeKeys}::text[])`),
    ]),
};

type ListedGame = Game & Pick<GameRow, "naturalKey">;

const ORDERS: Record<GameOrder, Order<ListedGame>> = {
  NATURAL: {
    name: "games in natural order",
    direction: "ASC",
    keys: [
      ["naturalKey", "text"],
      ["id", "int"],
    ],
  },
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

/** A shared statement always uses the trigram index, and would scan all of it for a text that has no trigram. */
function canShareStatement({ name, developer }: GameSearch): boolean {
  return [name, developer].filter(isNotNil).every(hasTrigram);
}

export const gameList: List<ListedGame, { search: GameSearch; rest: Rest; orderBy: GameOrder }> = {
  // Select only indexed columns here, so that the table is read only for the games on the page.
  rows: ({ search, rest, orderBy }) =>
    kysely
      .selectFrom("games")
      .select(["id", orderBy === "NATURAL" ? "naturalKey" : "nameSearch"])
      .where(matchesGameSearch(canShareStatement(search) ? asSharedTerms(search) : asParameters(search)))
      .where(matchesFilter(rest, REST_CONDITIONS)),
  details: selectGames.select("naturalKey").where("id", "=", sql.ref<number>("item.id")),
  sharedSearch: ({ search, ...others }) =>
    canShareStatement(search) ? { shape: [others, Object.keys(search)], terms: search } : null,
  needsOwnPlan: ({ rest }) => isNotNil(rest.words),
  order: ({ orderBy }) => ORDERS[orderBy],
};

/** Keeps these genres from being renamed or deleted. */
export function selectAndLockGenres(nameKeys: string[]): Query<Genre> {
  return kysely
    .selectFrom("genres")
    .selectAll()
    .where("nameKey", "=", sql<string>`ANY(${nameKeys}::text[])`)
    .orderBy("id")
    .forKeyShare();
}

/** Takes a genre off every game, and gives those games its heir if it has one. */
export function replaceGenre(id: number, heirId: number | null): Query<unknown> {
  const others = sql<number[]>`array_remove(array_remove("genreIds", ${id}::int), ${heirId}::int)`;
  return kysely
    .updateTable("games")
    .set({ genreIds: heirId === null ? others : sql<number[]>`${others} || ${heirId}::int` })
    .where("genreIds", "&&", sql<number[]>`ARRAY[${id}::int]`);
}

export const genreList: List<Genre, { search?: string | null | undefined }> = {
  rows: (filter) =>
    kysely
      .selectFrom("genres")
      .selectAll()
      .where((genre) => matchesFilter(filter, { search: (pattern) => genre("nameSearch", "like", pattern) })),
  order: () => ({ name: "genres", direction: "ASC", keys: [["nameKey", "text"]] }),
};
