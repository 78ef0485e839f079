import { type AliasedRawBuilder, sql } from "kysely";
import { kysely, type Query } from "../../db/sql.ts";
import type { RowOf } from "../core/locks.sql.ts";
import type { KnownGame } from "./complete-game.ts";

const FACTS = ["identity", "developer", "year", "minPlayers", "maxPlayers", "genreIds"] as const;
const KNOWN = ["id", "name", "engine", ...FACTS] as const;
const COMPLETED = [...FACTS, "developerSearch"] as const;
const CREATED = [
  ...COMPLETED,
  "importKey",
  "name",
  "nameSearch",
  "nameWords",
  "naturalKey",
  "creatorId",
  "createdAt",
] as const;

type GameWith<Column extends keyof RowOf<"games">> = Pick<RowOf<"games">, Column>;

/** The rows travel as one JSON parameter, since thousands of separate ones would block the process. */
function recordsOf(games: object[]): AliasedRawBuilder<RowOf<"games">, "record"> {
  return sql<RowOf<"games">>`json_populate_recordset(NULL::games, ${JSON.stringify(games)}::json)`.as("record");
}

/** Looks each key up by itself, so that the indexes are used even before the new rows have been analysed. */
export function selectKnownGames(keys: string[]): Query<KnownGame & { key: string }> {
  const key = sql.ref<string>("wanted.key");
  const known = kysely
    .selectFrom("games")
    .select(KNOWN)
    .where((eb) =>
      eb.or({
        identity: key,
        importKey: key,
        id: kysely.selectFrom("game_aliases as alias").select("gameId").where("alias.key", "=", key),
      }),
    )
    .limit(sql.lit(1));
  return sql<
    KnownGame & { key: string }
  >`SELECT key, known.* FROM unnest(${keys}::text[]) wanted(key), LATERAL ${known} known`;
}

export function selectAndLockGames(ids: number[]): Query<KnownGame> {
  return kysely
    .selectFrom("games")
    .select(KNOWN)
    .where("id", "=", sql<number>`ANY(${ids}::int[])`)
    .orderBy("id")
    .forNoKeyUpdate();
}

export function insertNewGames(games: GameWith<(typeof CREATED)[number]>[]): Query<{ id: number }> {
  return kysely
    .insertInto("games")
    .columns(CREATED)
    .expression(kysely.selectFrom(recordsOf(games)).select(CREATED))
    .onConflict((conflict) => conflict.doNothing())
    .returning("id");
}

/** Leaves a game alone if it would become the same as another. */
export function updateCompletedGames(games: GameWith<"id" | (typeof COMPLETED)[number]>[]): Query<{ id: number }> {
  return kysely
    .updateTable("games")
    .from(recordsOf(games))
    .set((eb) => Object.fromEntries(COMPLETED.map((column) => [column, eb.ref(`record.${column}`)])))
    .whereRef("games.id", "=", "record.id")
    .where(({ not, exists, selectFrom }) =>
      not(
        exists(
          selectFrom("games as twin")
            .select("twin.id")
            .whereRef("twin.identity", "=", "record.identity")
            .whereRef("twin.id", "<>", "record.id"),
        ),
      ),
    )
    .returning("games.id");
}
