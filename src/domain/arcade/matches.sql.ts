import { expressionBuilder, sql, type Expression } from "kysely";
import type { Match } from "../../db/generated/client.ts";
import type { DB } from "../../db/generated/kysely/tables.ts";
import { allOf, kysely, type Condition, type Query } from "../../db/sql.ts";
import { byColumn, type LogRules } from "../core/change-log.sql.ts";
import { matchesFilter } from "../core/filters.sql.ts";
import { isAnyFieldSet } from "../core/filters.ts";
import type { List } from "../core/page-loader.ts";
import { key, type Viewer } from "../core/pages.sql.ts";
import { asList } from "../core/table-rules.sql.ts";
import { isAdminViewer, type RowAndViewer } from "../core/viewer-rule.sql.ts";
import { canSeeSessionOf } from "../sessions/session-access.sql.ts";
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

/** Says who may see a match. Every list, lookup and lock asks this. */
function canSeeMatch(viewer: Viewer): Condition {
  return eb.or([
    allOf(eb("matches.sessionId", "is", null), eb.not(eb.ref("matches.isHidden"))),
    canSeeSessionOf(eb.ref("matches.sessionId"), viewer),
    isPlayedBy(viewer),
    isAdminViewer(viewer),
  ]);
}

export const matchList: List<Match, { filter: MatchFilter; isInSession: boolean }> = {
  rowsSeenBy: (viewer, { filter, isInSession }) =>
    kysely
      .selectFrom("matches")
      .selectAll()
      .where(
        allOf(
          isInSession && eb("sessionId", "=", key.parent),
          canSeeMatch(viewer),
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

export function selectVisibleMatches(keys: RowAndViewer[], { locks = false } = {}): Query<Match & RowAndViewer> {
  const table = sql<RowAndViewer>`unnest(${keys.map(({ id }) => id)}::int[], ${keys.map(({ viewer }) => viewer)}::int[])`;
  return kysely
    .selectFrom(table.as<"key">(sql`key(id, viewer)`))
    .innerJoin("matches", "matches.id", "key.id")
    .selectAll("matches")
    .select("key.viewer")
    .where(canSeeMatch(sql.ref("key.viewer")))
    .$if(locks, (query) => query.forNoKeyUpdate("matches"));
}

/** A BallWar move holds the inputs of all players. Only this player's are selected. */
export function selectOwnMatches(playerId: number): Expression<unknown> {
  const matches = kysely
    .selectFrom("match_players")
    .innerJoin("matches", "matches.id", "matchId")
    .select(["id", "engine", "status", "isWinner", "options", "startedAt", "finishedAt"])
    .select(({ selectFrom }) => {
      const moves = selectFrom("moves")
        .leftJoin(
          ({ ref }) =>
            sql`jsonb_path_query(${ref("move")}, '$[*] ? (@.playerId == $id)', jsonb_build_object('id', ${playerId}::int))`.as(
              "input",
            ),
          (join) => join.onTrue(),
        )
        .select(({ ref }) => sql`coalesce(input, ${ref("move")})`.as("move"))
        .whereRef("moves.matchId", "=", "matches.id")
        .where((inner) => inner("leaseUntil", "is", null).or(sql<boolean>`input IS NOT NULL`))
        .orderBy("moves.turn");
      return sql`array${moves}`.as("moves");
    })
    .where("playerId", "=", playerId);
  return asList(matches);
}

export const matchLogRules: LogRules = {
  table: "matches",
  canSee: canSeeMatch,
  mentions: {
    Session: [byColumn("matches", "sessionId")],
    Player: [byColumn("matches", "creatorId"), byColumn("match_players", "playerId", "matchId")],
  },
};
