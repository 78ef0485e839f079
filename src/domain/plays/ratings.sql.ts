import { sql } from "kysely";
import type { Play, PlayResult, Rating } from "../../db/generated/client.ts";
import { allOf, kysely, whenSet, type Query } from "../../db/sql.ts";
import type { List } from "../core/page-loader.ts";
import { key } from "../core/pages.sql.ts";

const PLAYS_PER_READ = 200;

export type RatedResult = Pick<PlayResult, "place" | "team" | "isWinner"> & { playerId: number };

export type RatedPlay = Pick<Play, "id" | "playedAt"> & { results: RatedResult[] };

/**
 * Selects the next of a game's plays that count, each with its members' results. Ratings are public, so a private play
 * must not count in them. A play that no one won is not rated either, whatever its places.
 */
export function selectRatedPlays(gameId: number, after: RatedPlay | undefined): Query<RatedPlay> {
  return kysely
    .selectFrom("plays")
    .select(["id", "playedAt"])
    .select((eb) => {
      const results = eb.selectFrom("play_results").whereRef("playId", "=", "plays.id");
      const ofMembers = results.select(["playerId", "place", "team", "isWinner"]).where("playerId", "is not", null);
      const hasWinner = eb.exists(results.select("playId").where("isWinner", "=", sql.lit(true)));
      return sql<
        RatedResult[]
      >`(SELECT coalesce(json_agg(result), '[]') FROM ${ofMembers} result WHERE ${hasWinner})`.as("results");
    })
    .where("gameId", "=", gameId)
    .where("isConfirmed", "=", sql.lit(true))
    .where("isPrivate", "=", sql.lit(false))
    .where(allOf(whenSet(after, ({ playedAt, id }) => sql<boolean>`("playedAt", id) > (${playedAt}, ${id})`)))
    .orderBy("playedAt")
    .orderBy("id")
    .limit(sql.lit(PLAYS_PER_READ));
}

/** A player or a game that was deleted during the replay is passed over. */
export function insertRatings(ratings: Rating[]): Query<unknown> {
  const columns = ["gameId", "playerId", "mu", "sigma", "rating", "ratedPlays"] as const;
  const rows = kysely
    .selectFrom(sql<Rating>`json_populate_recordset(NULL::ratings, ${JSON.stringify(ratings)}::json)`.as("new"))
    .innerJoin("players", "players.id", "new.playerId")
    .innerJoin("games", "games.id", "new.gameId")
    .select(columns.map((column) => `new.${column}` as const))
    .forKeyShare(["players", "games"]);
  return kysely.insertInto("ratings").columns(columns).expression(rows);
}

/** A game's board leaves suspended players out. */
export const ratingList: List<Rating, "gameId" | "playerId"> = {
  rows: (parent) =>
    kysely
      .selectFrom("ratings")
      .selectAll()
      .where(parent, "=", key.parent)
      .$if(parent === "gameId", (board) =>
        board.where(({ selectFrom }) =>
          selectFrom("players")
            .select(({ not, ref }) => not(ref("isSuspended")).as("isShown"))
            .whereRef("players.id", "=", "ratings.playerId")
            .$asScalar(),
        ),
      ),
  order: (parent) => ({
    name: `ratings by ${parent}`,
    direction: "DESC",
    keys: [
      ["rating", "int"],
      [parent === "gameId" ? "playerId" : "gameId", "int"],
    ],
  }),
};
