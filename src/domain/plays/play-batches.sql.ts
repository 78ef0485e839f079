import { sql, type SelectQueryBuilder } from "kysely";
import type { DB } from "../../db/generated/kysely/tables.ts";
import { anyOf, kysely, type Query } from "../../db/sql.ts";

// These find and change many plays at once.

/** The ids come as one row, since tens of thousands of rows are slow to read. */
export type PlayIds = Query<{ ids: number[] }>;

export function asOneRow<Table extends keyof DB>(ids: SelectQueryBuilder<DB, Table, unknown>): PlayIds {
  return sql<{ ids: number[] }>`SELECT array${ids.orderBy(sql`1`)} AS ids`;
}

export function selectIdsConfirmedBy(playerId: number): PlayIds {
  return asOneRow(kysely.selectFrom("play_confirmations").select("playId").where("playerId", "=", playerId));
}

/** Selects a logger's plays in which a member has a result, or else has disowned one. */
export function selectIdsLoggedBy(
  loggerId: number,
  table: "play_results" | "play_disownings",
  playerId: number,
): PlayIds {
  const ofMember = kysely.selectFrom(table).select("playId").where("playerId", "=", playerId);
  return asOneRow(
    kysely.selectFrom("plays").select("id").where("loggedById", "=", loggerId).where("id", "in", ofMember),
  );
}

export function selectIdsImportedBy(playerId: number): PlayIds {
  return asOneRow(
    kysely.selectFrom("plays").select("id").where("loggedById", "=", playerId).where("importKey", "is not", null),
  );
}

export function lockPlays(ids: number[]): Query<unknown> {
  return kysely.selectFrom("plays").select("id").where("id", "=", anyOf(ids)).orderBy("id").forNoKeyUpdate();
}

/** Makes each play confirmed if a member who is not suspended has confirmed it, and returns those that this changed. */
export function updateConfirmed(ids: number[]): Query<{ gameId: number }> {
  const hasWitness = sql<boolean>`EXISTS ${kysely
    .selectFrom("play_confirmations")
    .innerJoin("players", "players.id", "playerId")
    .select("playId")
    .where("playId", "=", sql.ref<number>("plays.id"))
    .where("isSuspended", "=", sql.lit(false))}`;
  return kysely
    .updateTable("plays")
    .set(({ not, ref }) => ({ isConfirmed: not(ref("isConfirmed")) }))
    .where("id", "=", anyOf(ids))
    .where("isConfirmed", "<>", hasWitness)
    .returning("gameId");
}

/** Takes a member's name off their results, and returns the plays that had one. */
export function disownResults(playerId: number, ids: number[]): Query<{ playId: number }> {
  return kysely
    .with("disowned", (db) =>
      db
        .updateTable("play_results")
        .set({ playerId: null })
        .where("playerId", "=", playerId)
        .where("playId", "=", anyOf(ids))
        .returning(["playId", "position"]),
    )
    .insertInto("play_disownings")
    .columns(["playId", "position", "playerId"])
    .expression((eb) => eb.selectFrom("disowned").select(["playId", "position", sql`${playerId}::int`.as("playerId")]))
    .returning("playId");
}

/** Ends a member's disownings, and returns the plays in which that gave them their result back. */
export function reclaimResults(playerId: number, ids: number[]): Query<{ playId: number }> {
  return kysely
    .with("ended", (db) =>
      db
        .deleteFrom("play_disownings")
        .where("playerId", "=", playerId)
        .where("playId", "=", anyOf(ids))
        .returning(["playId", "position"]),
    )
    .updateTable("play_results")
    .from("ended")
    .set({ playerId })
    .whereRef("play_results.playId", "=", "ended.playId")
    .whereRef("play_results.position", "=", "ended.position")
    .returning("play_results.playId");
}

/** An imported history is its player's own, unless they have named other members in it. */
export function deleteOwnHistory(playerId: number, ids: number[]): Query<unknown> {
  return kysely
    .deleteFrom("plays")
    .where("importKey", "is not", null)
    .where("id", "=", anyOf(ids))
    .where(({ selectFrom }) =>
      selectFrom("play_results")
        .select(({ eb, fn }) => eb(fn.countAll(), "=", sql.lit(0)).as("namesNoOther"))
        .whereRef("playId", "=", "plays.id")
        .where("playerId", "<>", playerId)
        .$asScalar(),
    );
}

/** No one could ever see or share these again once their importer is gone. */
export function eraseHiddenDetails(ids: number[]): Query<unknown> {
  return kysely
    .with("erased", (db) =>
      db
        .updateTable("plays")
        .set({ note: null, location: null })
        .where("id", "=", anyOf(ids))
        .where("sharesDetails", "=", false)
        .returning("id"),
    )
    .updateTable("play_results")
    .set({ name: null })
    .where("playId", "in", (eb) => eb.selectFrom("erased").select("id"));
}

export function updateSharing(loggerId: number, sharesDetails: boolean, limit: number): Query<{ id: number }> {
  const next = kysely
    .selectFrom("plays")
    .select("id")
    .where("loggedById", "=", loggerId)
    .where("importKey", "is not", null)
    .where("sharesDetails", "<>", sharesDetails)
    .limit(limit);
  return kysely
    .updateTable("plays")
    .set({ sharesDetails })
    .where("id", "=", sql<number>`ANY(array${next})`)
    .returning("id");
}

/** A null limit moves them all. */
export function movePlays(fromId: number, gameId: number, limit: number | null): Query<{ id: number }> {
  const next = kysely.selectFrom("plays").select("id").where("gameId", "=", fromId).limit(limit);
  return kysely
    .updateTable("plays")
    .set({ gameId })
    .where("id", "=", sql<number>`ANY(array${next})`)
    .where("gameId", "=", fromId)
    .returning("id");
}

export function moveExpansions(fromId: number, gameId: number, limit: number | null): Query<{ id: number }> {
  const next = kysely.selectFrom("play_expansions").select("playId").where("gameId", "=", fromId).limit(limit);
  return kysely
    .with("moved", (db) =>
      db
        .deleteFrom("play_expansions")
        .where("gameId", "=", fromId)
        .where("playId", "=", sql<number>`ANY(array${next})`)
        .returning("playId"),
    )
    .with("added", (db) =>
      db
        .insertInto("play_expansions")
        .columns(["playId", "gameId"])
        .expression(db.selectFrom("moved").select(["playId", sql`${gameId}::int`.as("gameId")]))
        .onConflict((conflict) => conflict.doNothing()),
    )
    .selectFrom("moved")
    .select("playId as id");
}
