import type { Series, SeriesMember, Session } from "../../db/generated/client.ts";
import { kysely, type Query } from "../../db/sql.ts";
import type { List } from "../core/page-loader.ts";
import { key } from "../core/pages.sql.ts";
import type { Player } from "../core/player.ts";
import { selectPlayers } from "../players/players.sql.ts";
import { hasNotEnded, isCohostedBy, selectSessions } from "../sessions/sessions.sql.ts";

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
