import { type Expression, expressionBuilder, sql } from "kysely";
import type { ParticipantStatus, Series, SeriesMember, Session } from "../../db/generated/client.ts";
import type { DB } from "../../db/generated/kysely/tables.ts";
import { anyOf, type Condition, kysely, type Query } from "../../db/sql.ts";
import { byColumn, byListColumn, type LogRules, type Reference } from "../core/change-log.sql.ts";
import type { List } from "../core/page-loader.ts";
import { key, type Viewer } from "../core/pages.sql.ts";
import type { Player } from "../core/player.ts";
import { asList } from "../core/table-rules.sql.ts";
import { selectPlayers } from "../players/players.sql.ts";
import { canSeeSession } from "../sessions/session-access.sql.ts";
import { hasNotEnded, isCohostedBy, selectSessions } from "../sessions/sessions.sql.ts";

/** Says who may see a series without its code: its hosts, its regulars, and whoever can see one of its dates. */
export function canSeeSeries(viewer: Viewer): Condition {
  const eb = expressionBuilder<DB, "series">();
  const members = eb.selectFrom("series_members").select("playerId").whereRef("seriesId", "=", "series.id");
  const dates = eb.selectFrom("sessions").select("sessions.id").whereRef("seriesId", "=", "series.publicId");
  return eb.or([
    eb("series.ownerId", "=", viewer),
    eb(viewer, "=", eb.fn.any(eb.ref("series.cohostIds"))),
    eb.exists(members.where("playerId", "=", viewer).where("status", "=", "REGULAR")),
    eb.exists(dates.where(canSeeSession(viewer))),
  ]);
}

export function selectAndLockDates(publicId: string): Query<Session> {
  return selectSessions.where("seriesId", "=", publicId).orderBy("id").forNoKeyUpdate();
}

export function closeDatesOfOtherOwners(publicId: string): Query<unknown> {
  return kysely
    .updateTable("sessions")
    .set({ isOpenedBySeries: false })
    .where("seriesId", "=", publicId)
    .where("isOpenedBySeries", "=", true)
    .where(
      "ownerId",
      "is distinct from",
      kysely.selectFrom("series").select("ownerId").where("publicId", "=", publicId),
    );
}

/** Locks one series that the player hosts, or owns a coming date of. */
export function selectAndLockSeriesHostedBy(playerId: number, now: Date): Query<Series> {
  const series = kysely.selectFrom("series");
  const ids = series
    .select("id")
    .where((eb) => eb.or([eb("ownerId", "=", playerId), isCohostedBy(playerId)]))
    .union(
      series
        .innerJoin("sessions", "sessions.seriesId", "publicId")
        .select("series.id")
        .where("sessions.ownerId", "=", playerId)
        .where(hasNotEnded(now)),
    );
  return series.selectAll().where("id", "in", ids).orderBy("id").limit(1).forNoKeyUpdate();
}

/** Lists a series' regulars in the order in which they joined. */
export const regularList: List<Player & Pick<SeriesMember, "position">, null> = {
  rows: () =>
    selectPlayers
      .innerJoin("series_members", "series_members.playerId", "players.id")
      .select("series_members.position")
      .where("series_members.seriesId", "=", key.parent)
      .where("series_members.status", "=", "REGULAR"),
  order: () => ({ name: "regulars", direction: "ASC", keys: [["position", "bigint"]] }),
};

export function selectHostedSeries(playerId: number): Expression<unknown> {
  return asList(
    kysely
      .selectFrom("series")
      .select(({ eb }) => ["publicId as id", eb("ownerId", "=", playerId).as("isOwner")])
      .select(["unit", "every", "monthlyOn", "timeZone", "gameId", "pattern"])
      .where((eb) => eb.or([eb("ownerId", "=", playerId), isCohostedBy(playerId)])),
  );
}

export function selectMemberships(playerId: number): Expression<unknown> {
  const members = kysely.selectFrom("series_members").innerJoin("series", "series.id", "seriesId");
  return asList(members.select(["publicId as seriesId", "status"]).where("playerId", "=", playerId));
}

export function seriesByDate({ isOnlyDate }: { isOnlyDate: boolean }): Reference {
  return (ids) => sql`
    SELECT series.id FROM sessions date JOIN series ON "publicId" = date."seriesId" WHERE date.id = ${anyOf(ids)}
      AND (SELECT count(*) = 1 FROM sessions WHERE "seriesId" = "publicId") = ${sql.lit(isOnlyDate)}`;
}

export const seriesLogRules: LogRules = {
  table: "series",
  canSee: canSeeSeries,
  partOf: { Session: [seriesByDate({ isOnlyDate: true })] },
  mentions: {
    Session: [seriesByDate({ isOnlyDate: false })],
    Player: [
      byColumn("series", "ownerId"),
      byListColumn("series", "cohostIds"),
      byColumn("series_members", "playerId", "seriesId"),
    ],
    Game: [byColumn("series", "gameId")],
  },
};

export function clearPatternsOf(ownerId: number): Query<unknown> {
  return kysely
    .updateTable("series")
    .set({ pattern: sql`pattern - '{title,description,location}'::text[]` })
    .where("ownerId", "=", ownerId);
}

type RegularStatus = { sessionId: number; playerId: number; status: ParticipantStatus | null };

/** An owner who takes a seat in each date counts as the first regular. */
export function selectRegularStatuses(sessionIds: number[]): Query<RegularStatus> {
  return sql<RegularStatus>`
    SELECT sessions.id AS "sessionId", regular."playerId", participants.status
    FROM sessions JOIN series ON series."publicId" = sessions."seriesId"
    CROSS JOIN LATERAL (
      SELECT "playerId", min(position) AS position FROM (
        SELECT "playerId", position FROM series_members WHERE "seriesId" = series.id AND status = 'REGULAR'
        UNION ALL SELECT series."ownerId", 0 WHERE series."ownerTakesSeat" AND series."ownerId" IS NOT NULL
      ) everyone GROUP BY "playerId"
    ) regular
    LEFT JOIN participants ON participants."sessionId" = sessions.id AND participants."playerId" = regular."playerId"
    WHERE sessions.id = ${anyOf(sessionIds)} ORDER BY regular.position`;
}
