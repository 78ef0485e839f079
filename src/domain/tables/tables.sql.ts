import { type RawBuilder, sql } from "kysely";
import type { Participant } from "../../db/generated/client.ts";
import { byColumn, type LogRules } from "../core/change-log.sql.ts";
import type { List } from "../core/page-loader.ts";
import type { Player } from "../core/player.ts";
import { selectPlayersOfParent } from "../sessions/participants.sql.ts";
import { canSeeSessionOf } from "../sessions/session-access.sql.ts";

export const playersWithoutTable: List<Player & Pick<Participant, "position">, null> = {
  rows: () =>
    selectPlayersOfParent.where("participants.status", "=", "SEATED").where(
      sql<boolean>`NOT EXISTS (SELECT FROM table_seats seat
        WHERE seat."playerId" = players.id AND seat."sessionId" = participants."sessionId" AND "guestId" IS NULL)`,
    ),
  order: () => ({ name: "without table", direction: "ASC", keys: [["position", "bigint"]] }),
};

export interface TableOfReader {
  title: string | null;
  gameName: string | null;
  isOwn: boolean;
}

/** Gives a session's tables as JSON, for a `FROM` that has `sessions`. It is null if there are none. */
export function tablesOfReader(readerId: number): RawBuilder<TableOfReader[] | null> {
  return sql`CASE WHEN sessions."tableCount" > 0 THEN (
    SELECT json_agg(json_build_object('title', tables.title, 'gameName', game.name, 'isOwn', EXISTS (
        SELECT FROM table_seats WHERE "tableId" = tables.id AND "playerId" = ${readerId} AND "guestId" IS NULL
      )) ORDER BY "startOffset", tables.id)
    FROM tables LEFT JOIN games game ON game.id = tables."gameId" WHERE "sessionId" = sessions.id) END`;
}

export const tableLogRules: LogRules = {
  table: "tables",
  canSee: (viewer) => canSeeSessionOf(sql.ref("tables.sessionId"), viewer),
  partOf: { Session: [byColumn("tables", "sessionId")] },
  mentions: {
    Player: [byColumn("tables", "hostId"), byColumn("table_seats", "playerId", "tableId")],
    Game: [byColumn("tables", "gameId")],
  },
};
