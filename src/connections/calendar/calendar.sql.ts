import { type Expression, expressionBuilder, sql } from "kysely";
import type { Session } from "../../db/generated/client.ts";
import type { DB } from "../../db/generated/kysely/tables.ts";
import { anyOf, type Condition, kysely, type Query } from "../../db/sql.ts";
import { isPublic } from "../../domain/sessions/session-access.sql.ts";
import { isComing, isSessionOf, selectSessions } from "../../domain/sessions/sessions.sql.ts";
import { tablesOfReader } from "../../domain/tables/tables.sql.ts";
import type { CalendarEntry } from "./calendar-text.ts";

const MAX_EVENTS = 2000;

/** The public has no `readerId`, and is not shown the tables. */
function selectEntries(readerId: number | null, ...conditions: Condition[]): Query<Session & CalendarEntry> {
  return selectSessions
    .leftJoin("games", "games.id", "sessions.gameId")
    .select(({ selectFrom }) => [
      "games.name as gameName",
      (readerId === null ? sql<null>`NULL` : tablesOfReader(readerId)).as("tables"),
      selectFrom("community").select("community.id").$asScalar().as("communityId"),
    ])
    .where(({ and }) => and(conditions))
    .orderBy("startsAt")
    .orderBy("sessions.id")
    .limit(MAX_EVENTS);
}

export function selectOwnEntries(playerId: number, endsAfter: Date): Query<CalendarEntry> {
  return selectEntries(playerId, isSessionOf(playerId), isComing(endsAfter));
}

export function selectOwnEntriesById(playerId: number, ids: number[]): Query<CalendarEntry> {
  return selectEntries(
    playerId,
    isSessionOf(playerId),
    expressionBuilder<DB, "sessions">()("sessions.id", "=", anyOf(ids)),
  );
}

export function selectEntry(readerId: number, sessionId: number): Query<CalendarEntry> {
  return selectEntries(readerId, expressionBuilder<DB, "sessions">()("sessions.id", "=", sessionId));
}

export function selectPublicEntries(now: Date): Query<Session & CalendarEntry> {
  return selectEntries(null, isPublic, isComing(now));
}

export function selectHasAddress(playerId: number): Expression<unknown> {
  return expressionBuilder<DB>().exists(
    kysely.selectFrom("calendars").select("playerId").where("playerId", "=", playerId),
  );
}
