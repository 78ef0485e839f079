import { sql } from "kysely";
import { kysely, type Query } from "../../db/sql.ts";
import type { RowOf } from "../core/locks.sql.ts";

/** Looks each identity up by itself, so that both indexes are used even before the new rows have been analysed. */
export function selectKnownIdentities(identities: string[]): Query<{ identity: string }> {
  const wanted = sql.ref<string>("wanted");
  const known = kysely
    .selectFrom("games")
    .select("id")
    .where((eb) => eb.or({ identity: wanted, importKey: wanted }))
    .limit(sql.lit(1));
  return sql<{
    identity: string;
  }>`SELECT wanted AS identity FROM unnest(${identities}::text[]) wanted, LATERAL ${known} known`;
}

const COLUMNS = [
  "identity",
  "importKey",
  "name",
  "nameSearch",
  "developer",
  "developerSearch",
  "year",
  "minPlayers",
  "maxPlayers",
  "genreIds",
  "createdAt",
] as const;

/** The rows travel as one JSON parameter, since `createMany` would block the process over thousands of separate ones. */
export function insertNewGames(games: Pick<RowOf<"games">, (typeof COLUMNS)[number]>[]): Query<{ id: number }> {
  const records = sql<RowOf<"games">>`json_populate_recordset(NULL::games, ${JSON.stringify(games)}::json)`.as(
    "record",
  );
  return kysely
    .insertInto("games")
    .columns(COLUMNS)
    .expression(kysely.selectFrom(records).select(COLUMNS))
    .onConflict((conflict) => conflict.doNothing())
    .returning("id");
}
