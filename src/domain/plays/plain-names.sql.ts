import { sql } from "kysely";
import { anyOf, kysely, type Query } from "../../db/sql.ts";
import { asOneRow, type PlayIds } from "./play-batches.sql.ts";

export interface PlainName {
  name: string;
  plays: number;
}

/** A tournament's play changes only with its result, so its walk-ins are not linked. */
const results = kysely
  .selectFrom("play_results as result")
  .where(sql<boolean>`NOT EXISTS (SELECT FROM pairings WHERE pairings."playId" = result."playId")`);

export function selectPlainNames(loggerId: number): Query<PlainName> {
  return results
    .innerJoin("plays", "plays.id", "playId")
    .select(["name", sql<number>`count(DISTINCT "playId")::int`.as("plays")])
    .where("loggedById", "=", loggerId)
    .where("name", "is not", null)
    .groupBy("name")
    .orderBy("plays", "desc")
    .orderBy("name")
    .$narrowType<{ name: string }>();
}

/** Leaves out the plays that name the member already, and those that they have disowned. */
function linkable(memberId: number, names: string[]): typeof results {
  return (["play_results", "play_disownings"] as const).reduce(
    (some, table) =>
      some.where(({ not, exists, selectFrom }) =>
        not(
          exists(
            selectFrom(table)
              .select(`${table}.playId`)
              .whereRef(`${table}.playId`, "=", "result.playId")
              .where(`${table}.playerId`, "=", memberId),
          ),
        ),
      ),
    results.where("result.name", "=", sql<string>`ANY(${names}::text[])`),
  );
}

export function selectIdsToLink(loggerId: number, names: string[], memberId: number): PlayIds {
  const playIds = linkable(memberId, names).select("playId");
  return asOneRow(
    kysely.selectFrom("plays").select("id").where("loggedById", "=", loggerId).where("id", "in", playIds),
  );
}

/** Where a play has the name twice, the member gets the first result. */
export function linkResults(playerId: number, names: string[], ids: number[]): Query<{ playId: number }> {
  const firsts = linkable(playerId, names)
    .select(({ fn }) => ["playId", fn.min("position").as("position")])
    .where("playId", "=", anyOf(ids))
    .groupBy("playId");
  return kysely
    .updateTable("play_results")
    .from(firsts.as("first"))
    .set({ playerId, name: null })
    .whereRef("play_results.playId", "=", "first.playId")
    .whereRef("play_results.position", "=", "first.position")
    .returning("play_results.playId");
}
