import { isNil, isNotNil, omitBy } from "es-toolkit";
import { expressionBuilder, sql } from "kysely";
import { type Game as GameRow, type Genre, Prisma } from "../../db/generated/client.ts";
import type { DB } from "../../db/generated/kysely/tables.ts";
import { allOf, anyOf, columnsExcept, compileForKeys, type Condition, kysely, whenSet } from "../../db/sql.ts";
import { matchesFilter } from "../core/filters.sql.ts";
import { hasTrigram } from "../core/filters.ts";
import type { Order } from "../core/order.ts";
import type { List } from "../core/page-loader.ts";
import { asParameters, asSharedTerms, type Operands } from "../core/pages.sql.ts";
import type { GameFilter, GameOrder } from "./game-fields.ts";

const eb = expressionBuilder<DB, "games">();

/** A migration adds this game. It stands in for that of an open night, and no list or search shows it. */
export const STAND_IN_GAME_ID = 2_000_000_000;

const UNLOADED_COLUMNS = ["identity", "importKey", "developerSearch", "createdAt"] as const;

/** The API reads only these columns of a game. */
export type Game = Omit<GameRow, (typeof UNLOADED_COLUMNS)[number]>;

const selectGames = kysely.selectFrom("games").select(columnsExcept(Prisma.GameScalarFieldEnum, UNLOADED_COLUMNS));

export const selectGamesById = compileForKeys<number, Game>((ids) => selectGames.where("id", "=", anyOf(ids)));

/** Holds the fields of a filter that are set. `isBuiltIn` is kept apart, since its value decides the query plan. */
export type GameSearch = { [Name in Exclude<keyof GameFilter, "isBuiltIn">]?: NonNullable<GameFilter[Name]> };

export function searchOf(fields: Omit<GameFilter, "isBuiltIn">): GameSearch {
  return omitBy(fields, isNil) as GameSearch;
}

export function matchesGameSearch(operands: Operands<GameSearch>): Condition {
  const matches = matchesFilter(operands, {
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
  return allOf(matches, eb("games.id", "<>", sql.lit(STAND_IN_GAME_ID)));
}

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

/** A shared statement always uses the trigram index, and would scan all of it for a text that has no trigram. */
function canShareStatement({ name, developer }: GameSearch): boolean {
  return [name, developer].filter(isNotNil).every(hasTrigram);
}

export const gameList: List<Game, { search: GameSearch; isBuiltIn: GameFilter["isBuiltIn"]; orderBy: GameOrder }> = {
  // Select only indexed columns here, so that the table is read only for the games on the page.
  rows: ({ search, isBuiltIn }) =>
    kysely
      .selectFrom("games")
      .select(["id", "nameSearch"])
      .where(
        allOf(
          matchesGameSearch(canShareStatement(search) ? asSharedTerms(search) : asParameters(search)),
          whenSet(isBuiltIn, (is) => eb("engine", is ? "is not" : "is", null)),
        ),
      ),
  details: selectGames.where("id", "=", sql.ref<number>("item.id")),
  sharedSearch: ({ search, ...rest }) =>
    canShareStatement(search) ? { shape: [rest, Object.keys(search)], terms: search } : null,
  order: ({ orderBy }) => ORDERS[orderBy],
};

export const genreList: List<Genre, { search?: string | null | undefined }> = {
  rows: (filter) =>
    kysely
      .selectFrom("genres")
      .selectAll()
      .where((genre) => matchesFilter(filter, { search: (pattern) => genre("nameSearch", "like", pattern) })),
  order: () => ({ name: "genres", direction: "ASC", keys: [["nameKey", "text"]] }),
};
