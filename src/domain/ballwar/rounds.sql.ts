import { expressionBuilder, sql } from "kysely";
import type { DB } from "../../db/generated/kysely/tables.ts";
import { anyOf, kysely, type Query } from "../../db/sql.ts";

const eb = expressionBuilder<DB, "matches">();

/** The status is a literal, so that this matches the partial index on running rounds. */
const isRunningRound = eb("status", "=", sql.lit("RUNNING")).and("leaseUntil", "is not", null);

const selectRunningRounds = kysely.selectFrom("matches").select("id").where(isRunningRound);
const selectRoundPlayers = selectRunningRounds.innerJoin("match_players", "matchId", "id").select("playerId");

export function selectRoundsInSession(sessionId: number): Query<{ id: number }> {
  return selectRunningRounds.where("sessionId", "=", sessionId);
}

export function selectRoundsOfPlayer(playerId: number): Query<{ id: number }> {
  return selectRoundPlayers.where("playerId", "=", playerId);
}

export function selectPlayersOfRounds(matchIds: number[]): Query<{ id: number; playerId: number }> {
  return selectRoundPlayers.where("id", "=", anyOf(matchIds));
}

/**
 * Renews the lease and locks the match, or returns no row if it is over. Leases use the database's clock, which all
 * servers share.
 */
export function renewLease(matchId: number): Query<{ id: number }> {
  return kysely
    .updateTable("matches")
    .set({ leaseUntil: sql`now() + interval '10 seconds'` })
    .where("id", "=", matchId)
    .where("status", "=", "RUNNING")
    .returning("id");
}

export function selectAndLockExpiredRounds(): Query<{ id: number }> {
  return selectRunningRounds
    .where("leaseUntil", "<", sql<Date>`now()`)
    .forNoKeyUpdate()
    .skipLocked();
}

/** The state is already JSON text, which Prisma Client would parse and write again for every save. */
export function updateRoundState(matchId: number, turn: number, state: string, isCheckpoint: boolean): Query<unknown> {
  return kysely
    .with("saved", (db) => db.updateTable("matches").set({ state, turn }).where("id", "=", matchId).returning("state"))
    .updateTable("moves")
    .from("saved")
    .set(({ ref }) => ({ checkpoint: ref("saved.state") }))
    .where("matchId", "=", matchId)
    .where("turn", "=", turn)
    .where(sql.lit(isCheckpoint));
}
