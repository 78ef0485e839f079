import type { Query } from "../../db/sql.ts";
import { isSessionOf, selectSessions } from "../sessions/sessions.sql.ts";
import type { CalendarEntry } from "./calendar-text.ts";

export function selectCalendarEntries(playerId: number, endsAfter: Date, limit: number): Query<CalendarEntry> {
  return selectSessions
    .innerJoin("games", "games.id", "sessions.gameId")
    .select(({ selectFrom }) => [
      "games.name as gameName",
      selectFrom("community").select("community.id").$asScalar().as("communityId"),
    ])
    .where(isSessionOf(playerId))
    .where("endsAt", ">", endsAfter)
    .orderBy("startsAt")
    .orderBy("sessions.id")
    .limit(limit);
}
