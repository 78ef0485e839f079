import { sql, type AliasedRawBuilder, type Expression } from "kysely";
import { kysely, type Query } from "../db/sql.ts";
import type { RowOf } from "../domain/core/locks.sql.ts";
import { OPTIONAL_FACTS } from "../domain/games/game-fields.ts";
import { NAME_ALIAS } from "../domain/games/games.sql.ts";
import type { KnownGame } from "./complete-game.ts";
import { MAX_NAMESAKES } from "./same-game.ts";

const FACTS = ["identity", "genreIds", ...OPTIONAL_FACTS] as const;
const KNOWN = ["id", "name", "engine", ...FACTS] as const;
const COMPLETED = [...FACTS, "developerSearch"] as const;
const CREATED = [
  ...COMPLETED,
  "importKey",
  "name",
  "nameSearch",
  "nameWords",
  "naturalKey",
  "alikeKey",
  "creatorId",
  "createdAt",
] as const;

type GameWith<Column extends keyof RowOf<"games">> = Pick<RowOf<"games">, Column>;

/** The rows travel as one JSON parameter, since thousands of separate ones would block the process. */
function recordsOf(games: object[]): AliasedRawBuilder<RowOf<"games">, "record"> {
  return sql<RowOf<"games">>`json_populate_recordset(NULL::games, ${JSON.stringify(games)}::json)`.as("record");
}

/** Looks each key up by itself and in one index at a time, so that those are used before new rows have been analysed. */
export function selectKnownGames(keys: string[]): Query<KnownGame & { key: string }> {
  const key = sql.ref<string>("wanted.key");
  const idBy = (column: "identity" | "importKey"): Expression<unknown> =>
    kysely.selectFrom("games").select("id").where(column, "=", key);
  const idByAlias = kysely.selectFrom("game_aliases as alias").select("gameId").where("alias.key", "=", key);
  const known = kysely
    .selectFrom("games")
    .select(KNOWN)
    .where("id", "=", sql<number>`coalesce(${idBy("identity")}, ${idBy("importKey")}, ${idByAlias})`)
    .limit(sql.lit(1));
  return sql<
    KnownGame & { key: string }
  >`SELECT key, known.* FROM unnest(${keys}::text[]) wanted(key), LATERAL ${known} known`;
}

/** Selects the keys and names that games go by. A name begins as an alias of one does. */
export function selectKeys(limit: number): Query<{ key: string | null }> {
  return sql<{ key: string | null }>`
    SELECT unnest(ARRAY[identity, "importKey", ${NAME_ALIAS} || "nameSearch"]) AS key FROM games
    UNION ALL SELECT key FROM game_aliases LIMIT ${limit}`;
}

/** `otherIds` are those of other catalogues that a game goes by, besides its identity. */
export type Namesake = KnownGame & { otherIds: string[] };

/** Selects the games that have one of these names, or into which one of such a name was merged. */
export function selectNamesakes(nameKeys: string[]): Query<Namesake & { key: string }> {
  const key = sql.ref<string>("wanted.key");
  const aliases = kysely.selectFrom("game_aliases as alias");
  const byName = kysely
    .selectFrom("games")
    .select("id")
    .where("nameSearch", "=", key)
    .orderBy("id")
    .limit(sql.lit(MAX_NAMESAKES));
  const byFormerName = aliases.select("gameId").where("alias.key", "=", sql<string>`${NAME_ALIAS} || ${key}`);
  const otherIds = aliases
    .select("alias.key")
    .where("gameId", "=", sql.ref<number>("games.id"))
    .where("alias.key", "like", "%:%");
  const namesake = kysely
    .selectFrom("games")
    .select([...KNOWN, sql`array${otherIds}`.as("otherIds")])
    .where("id", "=", sql.ref<number>("found.id"))
    .limit(sql.lit(1));
  return sql<Namesake & { key: string }>`
    SELECT key, known.* FROM unnest(${nameKeys}::text[]) wanted(key),
      LATERAL (${byName} UNION ALL ${byFormerName}) found, LATERAL ${namesake} known`;
}

export function insertAliases(aliases: RowOf<"game_aliases">[]): Query<unknown> {
  return sql`
    INSERT INTO game_aliases (key, "gameId")
    SELECT key, id FROM json_populate_recordset(NULL::game_aliases, ${JSON.stringify(aliases)}::json)
    JOIN games ON id = "gameId" FOR KEY SHARE OF games ON CONFLICT DO NOTHING`;
}

export function selectAndLockGames(ids: number[]): Query<KnownGame> {
  return kysely
    .selectFrom("games")
    .select(KNOWN)
    .where("id", "=", sql<number>`ANY(${ids}::int[])`)
    .orderBy("id")
    .forNoKeyUpdate();
}

/** A search index files its new entries in bursts, which by default take the embedded database half a second. */
export function shortenIndexBursts(): Query<unknown> {
  return sql`SELECT set_config('gin_pending_list_limit', '256kB', true)`;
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
