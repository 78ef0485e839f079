import { type Expression, expressionBuilder, sql } from "kysely";
import type { Play } from "../../db/generated/client.ts";
import type { DB } from "../../db/generated/kysely/tables.ts";
import { allOf, anyOf, type Condition, kysely, type Query } from "../../db/sql.ts";
import { byColumn, type LogRules } from "../core/change-log.sql.ts";
import { type Conditions, matchesFilter } from "../core/filters.sql.ts";
import type { Order } from "../core/order.ts";
import type { List } from "../core/page-loader.ts";
import { key, type Viewer } from "../core/pages.sql.ts";
import { asList } from "../core/table-rules.sql.ts";
import { isAdminViewer } from "../core/viewer-rule.sql.ts";
import { canSeeSessionOf } from "../sessions/session-access.sql.ts";
import type { PlayFilter, PlayOrder, StatsFilter } from "./play-fields.ts";

const eb = expressionBuilder<DB, "plays">();

function names(playerId: number | Expression<number>): Condition {
  return eb("plays.id", "in", kysely.selectFrom("play_results").select("playId").where("playerId", "=", playerId));
}

/** Says who may see a play. Subqueries that give a value run only for the private ones. */
export function canSeePlay(viewer: Viewer): Condition {
  return eb.or([
    eb.not(eb.ref("plays.isPrivate")),
    eb("plays.loggedById", "=", viewer),
    eb
      .selectFrom("play_results as own")
      .select(eb.lit(true).as("isNamed"))
      .whereRef("own.playId", "=", "plays.id")
      .where("own.playerId", "=", viewer)
      .$asScalar(),
    isAdminViewer(viewer),
    canSeeSessionOf(eb.ref("plays.sessionId"), viewer),
  ]);
}

/** A play is confirmed by a member who is named in it, or by a host of its tournament, and never by its logger or a bot. */
export function mayConfirmPlay(viewer: Viewer): Condition {
  const role = kysely.selectFrom("players").select("role").where("players.id", "=", viewer).$asScalar();
  const named = kysely.selectFrom("play_results").select("playId").where("playerId", "=", viewer);
  const hosted = kysely
    .selectFrom("tournaments")
    .innerJoin("sessions", "sessions.id", "tournaments.sessionId")
    .innerJoin("tournament_rounds", "tournamentId", "tournaments.id")
    .innerJoin("pairings", "roundId", "tournament_rounds.id")
    .select(sql<number>`pairings."playId"`.as("playId"))
    .where(sql<boolean>`${viewer} = ANY(sessions."cohostIds" || sessions."ownerId")`);
  return allOf(
    eb(role, "<>", sql.lit("BOT")),
    eb("plays.loggedById", "is distinct from", viewer),
    eb("plays.id", "in", named.unionAll(hosted)),
  );
}

function statsConditions(table: "plays" | "play_results"): Conditions<StatsFilter> {
  const either = expressionBuilder<DB, typeof table>();
  return {
    gameId: (id) => either(`${table}.gameId`, "=", id),
    from: (from) => either(`${table}.playedAt`, ">=", from),
    to: (to) => either(`${table}.playedAt`, "<", to),
  };
}

function matches(viewer: Viewer, filter: PlayFilter): Condition {
  const awaitsViewer = allOf(eb.not(eb.ref("plays.isConfirmed")), mayConfirmPlay(viewer));
  const isDisowned = eb(
    "plays.id",
    "in",
    kysely.selectFrom("play_disownings").select("playId").where("playerId", "=", viewer),
  );
  const conditions: Conditions<PlayFilter> = {
    ...statsConditions("plays"),
    ids: (ids) => eb("plays.id", "=", anyOf(ids)),
    isConfirmed: (is) => eb("plays.isConfirmed", "=", is),
    playerId: names,
    // Someone who is named in a play must not learn the id of a session that is hidden from them.
    sessionId: (id) => allOf(eb("plays.sessionId", "=", id), canSeeSessionOf(eb.ref("plays.sessionId"), viewer)),
    loggedById: (id) => eb("plays.loggedById", "=", id),
    isImported: (is) => eb("plays.importKey", is ? "is not" : "is", null),
    sharesDetails: (shares) => eb("plays.sharesDetails", "=", shares),
    viewerCanConfirm: (can) => (can ? awaitsViewer : eb.not(awaitsViewer)),
    viewerHasDisowned: (has) => (has ? isDisowned : eb.not(isDisowned)),
  };
  return allOf(matchesFilter(filter, conditions), canSeePlay(viewer));
}

const BELONGS_TO_PARENT = {
  none: null,
  session: eb("sessionId", "=", key.parent),
  game: eb("plays.gameId", "=", key.parent),
  player: names(key.parent),
};

export type PlayParentType = keyof typeof BELONGS_TO_PARENT;

const BY_TIME: Order<Play>["keys"] = [
  ["playedAt", "timestamptz"],
  ["id", "int"],
];

const PLAY_ORDERS: Record<PlayOrder, Order<Play>> = {
  LATEST: { name: "plays", direction: "DESC", keys: BY_TIME },
  EARLIEST: { name: "earliest plays", direction: "ASC", keys: BY_TIME },
};

export const playList: List<Play, { filter: PlayFilter; parentType: PlayParentType; orderBy: PlayOrder }> = {
  rowsSeenBy: (viewer, { filter, parentType }) =>
    kysely
      .selectFrom("plays")
      .selectAll()
      .where(allOf(matches(viewer, filter), BELONGS_TO_PARENT[parentType])),
  needsOwnPlan: ({ parentType }) => parentType === "none",
  order: ({ orderBy }) => PLAY_ORDERS[orderBy],
};

/** Counts the plays of either one game or one month. `id` is that of the player or the game that was asked about. */
export interface Tally {
  id: number;
  gameId: number | null;
  month: Date | null;
  plays: number;
  wins: number;
}

const playCount = sql<number>`count(*)::int`.as("plays");

const allPlays = kysely.selectFrom("plays").select(["plays.gameId", "month"]);

function playsSeenBy(viewerId: number): typeof allPlays {
  return allPlays.where(canSeePlay(sql`${viewerId}::int`));
}

/** Gives each player's months in order, and then their games, the most played first. */
export function selectTalliesOfPlayers(ids: number[], viewerId: number, filter: StatsFilter): Query<Tally> {
  const result = expressionBuilder<DB, "play_results">();
  const isSeen = playsSeenBy(viewerId)
    .where("plays.id", "=", result.ref("play_results.playId"))
    .clearSelect()
    .select(eb.lit(true).as("isSeen"))
    .$asScalar();
  return kysely
    .selectFrom("play_results")
    .select(["gameId", "month", playCount])
    .select([sql<number>`"playerId"`.as("id"), sql<number>`count(*) FILTER (WHERE "isWinner")::int`.as("wins")])
    .where("playerId", "=", anyOf(ids))
    .where(matchesFilter(filter, statsConditions("play_results")))
    .where(result.or([result.not(result.ref("isPrivate")), isSeen]))
    .groupBy(["playerId", sql`GROUPING SETS (${result.ref("gameId")}, ${result.ref("month")})`])
    .orderBy("month")
    .orderBy("plays", "desc")
    .orderBy("gameId");
}

/** Gives each game's months in order. The public plays are counted from an index alone, since a game may have very many. */
export function selectTalliesOfGames(ids: number[], viewerId: number): Query<Tally> {
  const groupPart = (part: typeof allPlays, isPrivate: boolean): typeof allPlays =>
    part
      .where("plays.gameId", "=", anyOf(ids))
      .where("isPrivate", "=", sql.lit(isPrivate))
      .groupBy(["plays.gameId", "month"]);
  const parts = groupPart(allPlays, false)
    .select(playCount)
    .unionAll(groupPart(playsSeenBy(viewerId), true).select(playCount));
  return kysely
    .selectFrom(parts.as("part"))
    .select(["gameId as id", "month", sql<number>`sum(plays)::int`.as("plays")])
    .select([sql.lit(null).as("gameId"), sql.lit(0).as("wins")])
    .groupBy(["part.gameId", "month"])
    .orderBy("month");
}

export function selectLoggedPlays(playerId: number): Expression<unknown> {
  const results = eb
    .selectFrom("play_results")
    .select(["playId", "position", "playerId", "name", "score", "place", "team", "isWinner"])
    .whereRef("playId", "=", "plays.id")
    .orderBy("position");
  const expansionIds = eb
    .selectFrom("play_expansions")
    .select("play_expansions.gameId")
    .whereRef("playId", "=", "plays.id");
  return asList(
    kysely
      .selectFrom("plays")
      .select(["id", "gameId", "sessionId", "playedAt", "minutes", "note", "location", "sharesDetails", "isConfirmed"])
      .select(sql`array${expansionIds}`.as("expansionIds"))
      .select(sql`array(SELECT to_json(result) FROM ${results} result)`.as("results"))
      .where("loggedById", "=", playerId),
  );
}

export const playLogRules: LogRules = {
  table: "plays",
  canSee: canSeePlay,
  mentions: {
    Session: [byColumn("plays", "sessionId")],
    Player: [byColumn("plays", "loggedById"), byColumn("play_results", "playerId", "playId")],
    Game: [byColumn("plays", "gameId"), byColumn("play_expansions", "gameId", "playId")],
  },
};
