import { type Expression, expressionBuilder, sql } from "kysely";
import type { Match } from "../../db/generated/client.ts";
import type { DB } from "../../db/generated/kysely/tables.ts";
import { allOf, type Condition, kysely, type Query } from "../../db/sql.ts";
import { matchesFilter } from "../core/filters.sql.ts";
import { isAnyFieldSet } from "../core/filters.ts";
import type { List } from "../core/page-loader.ts";
import { key } from "../core/pages.sql.ts";
import { viewerCanSee } from "../sessions/sessions.sql.ts";
import type { MatchFilter } from "./match-fields.ts";

const eb = expressionBuilder<DB, "matches">();

function isPlayedBy(playerId: number | Expression<number>): Condition {
  return eb.exists(
    eb
      .selectFrom("match_players")
      .select("matchId")
      .whereRef("matchId", "=", "matches.id")
      .where("playerId", "=", playerId),
  );
}

/** This holds if `key.viewer` can see the match. Every read of a match uses it. */
const viewerCanWatch: Condition = eb.or([
  eb
    .case()
    .when("matches.sessionId", "is", null)
    .then(eb.not(eb.ref("matches.isHidden")))
    .else(
      eb.exists(
        eb
          .selectFrom("sessions")
          .select("sessions.id")
          .whereRef("sessions.id", "=", "matches.sessionId")
          .where(viewerCanSee),
      ),
    )
    .end(),
  isPlayedBy(key.viewer),
  eb.exists(
    kysely.selectFrom("players").select("id").where("id", "=", key.viewer).where("role", "=", sql.lit("ADMIN")),
  ),
]);

export const matchList: List<Match, { filter: MatchFilter; isInSession: boolean; isForAdmin: boolean }> = {
  isPerViewer: true,
  rows: ({ filter, isInSession, isForAdmin }) =>
    kysely
      .selectFrom("matches")
      .selectAll()
      .where(
        allOf(
          isInSession && eb("sessionId", "=", key.parent),
          !isForAdmin && viewerCanWatch,
          matchesFilter(filter, {
            playerId: isPlayedBy,
            gameId: (id) => eb("gameId", "=", id),
            status: (status) => eb("status", "=", status),
          }),
        ),
      ),
  needsOwnPlan: ({ filter: { gameId, status } }) => isAnyFieldSet({ gameId, status }),
  order: () => ({ name: "matches", direction: "DESC", keys: [["id", "int"]] }),
};

export interface MatchAndViewer {
  id: number;
  viewer: number;
}

export function selectVisibleMatches(keys: MatchAndViewer[], { locks = false } = {}): Query<Match & MatchAndViewer> {
  const table = sql<MatchAndViewer>`unnest(${keys.map(({ id }) => id)}::int[], ${keys.map(({ viewer }) => viewer)}::int[])`;
  return kysely
    .selectFrom(table.as<"key">(sql`key(id, viewer)`))
    .innerJoin("matches", "matches.id", "key.id")
    .selectAll("matches")
    .select("key.viewer")
    .where(viewerCanWatch)
    .$if(locks, (query) => query.forNoKeyUpdate("matches"));
}
