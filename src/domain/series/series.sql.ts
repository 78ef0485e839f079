import type { Series, SeriesMember, Session } from "../../db/generated/client.ts";
import { kysely, type Query } from "../../db/sql.ts";
import type { List } from "../core/page-loader.ts";
import { key } from "../core/pages.sql.ts";
import type { Player } from "../core/player.ts";
import { selectPlayers } from "../players/players.sql.ts";
import { isCohostedBy, selectSessions } from "../sessions/sessions.sql.ts";

export function selectAndLockDates(publicId: string): Query<Session> {
  return selectSessions.where("seriesId", "=", publicId).orderBy("id").forNoKeyUpdate();
}

/** Locks every series that the player hosts, is a member of, or owns a date of. */
export function selectAndLockSeriesWith(playerId: number): Query<Series> {
  const series = kysely.selectFrom("series");
  const ids = series
    .select("id")
    .where((eb) => eb.or([eb("ownerId", "=", playerId), isCohostedBy(playerId)]))
    .union(kysely.selectFrom("series_members").select("seriesId as id").where("playerId", "=", playerId))
    .union(
      series
        .innerJoin("sessions", "sessions.seriesId", "publicId")
        .select("series.id")
        .where("sessions.ownerId", "=", playerId),
    );
  return series.selectAll().where("id", "in", ids).orderBy("id").forNoKeyUpdate();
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
