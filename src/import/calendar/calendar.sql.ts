import { sql } from "kysely";
import { keyArray, kysely, type Query } from "../../db/sql.ts";
import type { RowOf } from "../../domain/core/locks.sql.ts";

export type Twin = Pick<RowOf<"sessions">, "startsAt" | "title" | "location">;

/** The steps of all calendar imports take turns, on every server, so that each sees what the others have stored. */
export function lockCalendarImports(): Query<unknown> {
  return sql`SELECT FROM pg_advisory_xact_lock(hashtext('calendar imports'))`;
}

export function selectImportedDates(eventKeys: string[]): Query<RowOf<"imported_dates">> {
  return kysely
    .selectFrom("imported_dates")
    .selectAll()
    .where("eventKey", "=", sql<string>`ANY(${keyArray(eventKeys, "text")})`);
}

/** For each of these that has one, finds a session up to `lastId` that looks the same. `place` counts from 1. */
export function selectAndLockTwins(wanted: Twin[], lastId: number): Query<{ place: number; id: number }> {
  const twin = kysely
    .selectFrom("sessions")
    .select("id")
    .where("startsAt", "=", sql.ref<Date>("wanted.startsAt"))
    .where("title", "=", sql.ref<string>("wanted.title"))
    .where("location", "is not distinct from", sql.ref<string>("wanted.location"))
    .where("id", "<=", lastId)
    .limit(sql.lit(1))
    .forKeyShare();
  return sql<{ place: number; id: number }>`
    SELECT wanted.ordinality::int AS place, twin.id
    FROM json_populate_recordset(NULL::sessions, ${JSON.stringify(wanted)}::json) WITH ORDINALITY wanted,
    LATERAL ${twin} twin`;
}
