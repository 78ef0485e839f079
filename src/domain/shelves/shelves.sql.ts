import { type RawBuilder, sql } from "kysely";
import { anyOf, kysely, type Query } from "../../db/sql.ts";
import type { List } from "../core/page-loader.ts";
import { key } from "../core/pages.sql.ts";
import type { Player } from "../core/player.ts";
import { selectPlayers } from "../players/players.sql.ts";

export type Mark = "owns" | "wants";

export interface Suggestion {
  sessionId: number;
  gameId: number;
  ownerIds: number[];
  wantedByIds: number[];
}

/** Lists the players who have put this mark on a game. */
export const markerList: List<Player & { usernameKey: string }, Mark> = {
  rows: (mark) =>
    selectPlayers
      .innerJoin("shelf_items", "shelf_items.playerId", "players.id")
      .select("usernameKey")
      .where("gameId", "=", key.parent)
      .where(({ ref }) => ref(mark)),
  order: () => ({ name: "players", direction: "ASC", keys: [["usernameKey", "text"]] }),
};

/** Selects the games that a session's seated players own and that fit their number and time, the most wanted first. */
export function selectSuggestions(sessionIds: number[], limit: number, isForTable: boolean): Query<Suggestion> {
  const idsOf = (mark: Mark): RawBuilder<number[]> =>
    sql`coalesce(array_agg(shelf_items."playerId" ORDER BY position) FILTER (WHERE ${sql.ref(mark)}), '{}')`;
  return kysely
    .selectFrom("sessions")
    .innerJoinLateral(
      (outer) =>
        outer
          .selectFrom("participants")
          .innerJoin("shelf_items", "shelf_items.playerId", "participants.playerId")
          .innerJoin("games", "games.id", "shelf_items.gameId")
          .select(["games.id as gameId", "naturalKey", idsOf("owns").as("ownerIds"), idsOf("wants").as("wantedByIds")])
          .whereRef("participants.sessionId", "=", "sessions.id")
          .where("status", "=", "SEATED")
          .where(
            sql<boolean>`(${sql.lit(isForTable)} OR sessions."playerCount" BETWEEN coalesce(games."minPlayers", 0) AND coalesce("maxPlayers", sessions."playerCount"))`,
          )
          .where("isExpansion", "is not", true)
          .where(sql<boolean>`make_interval(mins => coalesce(minutes, 0)) <= sessions."endsAt" - sessions."startsAt"`)
          .groupBy("games.id")
          .having(sql<boolean>`bool_or(owns)`)
          .orderBy(sql`count(*) FILTER (WHERE wants)`, "desc")
          .orderBy("naturalKey")
          .orderBy("games.id")
          .limit(sql.lit(limit))
          .as("best"),
      (join) => join.onTrue(),
    )
    .select(["sessions.id as sessionId", "best.gameId", "best.ownerIds", "best.wantedByIds"])
    .where("sessions.id", "=", anyOf(sessionIds))
    .orderBy(sql`cardinality("wantedByIds")`, "desc")
    .orderBy("best.naturalKey")
    .orderBy("best.gameId");
}

export function insertOwned(playerId: number, gameIds: number[]): Query<unknown> {
  return kysely
    .insertInto("shelf_items")
    .columns(["playerId", "gameId", "owns", "wants"])
    .expression(
      kysely
        .selectFrom("games")
        .select(({ val, lit }) => [val(playerId).as("playerId"), "id", lit(true).as("owns"), lit(false).as("wants")])
        .where("id", "=", anyOf(gameIds))
        .forKeyShare(),
    )
    .onConflict((conflict) => conflict.columns(["playerId", "gameId"]).doUpdateSet({ owns: true }));
}

export function copyMarks(fromGameId: number, toGameId: number): Query<unknown> {
  return kysely
    .insertInto("shelf_items")
    .columns(["playerId", "gameId", "owns", "wants"])
    .expression(
      kysely
        .selectFrom("shelf_items")
        .select(({ val }) => ["playerId", val(toGameId).as("gameId"), "owns", "wants"])
        .where("gameId", "=", fromGameId),
    )
    .onConflict((conflict) =>
      conflict.columns(["playerId", "gameId"]).doUpdateSet((eb) => ({
        owns: sql<boolean>`${eb.ref("shelf_items.owns")} OR ${eb.ref("excluded.owns")}`,
        wants: sql<boolean>`${eb.ref("shelf_items.wants")} OR ${eb.ref("excluded.wants")}`,
      })),
    );
}
