import { sql } from "kysely";
import { byColumn, type LogRules } from "../core/change-log.sql.ts";
import { canSeeSessionOf } from "../sessions/session-access.sql.ts";

export const tournamentLogRules: LogRules = {
  table: "tournaments",
  canSee: (viewer) => canSeeSessionOf(sql.ref("tournaments.sessionId"), viewer),
  partOf: { Session: [byColumn("tournaments", "sessionId")] },
  mentions: { Player: [byColumn("entrants", "playerId", "tournamentId")], Game: [byColumn("tournaments", "gameId")] },
};
