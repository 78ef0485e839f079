import { type Expression, expressionBuilder, sql } from "kysely";
import { MINUTE, plus } from "../../common/clock.ts";
import { readNodeId } from "../../common/id.ts";
import type { Session } from "../../db/generated/client.ts";
import type { DB } from "../../db/generated/kysely/tables.ts";
import { allOf, anyOf, compileOnce, type Condition, kysely, type Query, whenSet } from "../../db/sql.ts";
import { byColumn, byListColumn, type LogRules } from "../core/change-log.sql.ts";
import { type Conditions, matchesFilter } from "../core/filters.sql.ts";
import type { Order } from "../core/order.ts";
import type { List } from "../core/page-loader.ts";
import { asParameters, key, type Viewer } from "../core/pages.sql.ts";
import { asList } from "../core/table-rules.sql.ts";
import { isAdminViewer } from "../core/viewer-rule.sql.ts";
import { type GameSearch, matchesGameSearch } from "../games/games.sql.ts";
import { withoutStandIn } from "../games/stand-in.ts";
import { canSeeSession, isPublic } from "./session-access.sql.ts";
import { MAX_DURATION_MINUTES, TAKING_PART } from "./session-facts.ts";
import type { SessionFilter, SessionOrder } from "./session-fields.ts";

const eb = expressionBuilder<DB, "sessions">();

export const selectSessions = kysely.selectFrom("sessions").selectAll("sessions");

export const selectSessionsById = compileOnce<{ ids: number[] }, Session>(({ ids }) =>
  selectSessions.where("id", "=", anyOf(ids)),
);

const isOpenNight: Condition = eb("sessions.gameId", "is", null);

const hasFreeSeat: Condition = eb("sessions.playerCount", "<", eb.ref("sessions.capacity"));

export function hasNotEnded(now: Date): Condition {
  return eb("sessions.endsAt", ">", now);
}

export const isOn: Condition = eb.not(eb.ref("sessions.isCancelled"));

/** The bound on the start follows from the one on the end, and lets the index skip the past. */
export function isComing(now: Date): Condition {
  return allOf(hasNotEnded(now), eb("sessions.startsAt", ">", plus(now, -MAX_DURATION_MINUTES * MINUTE)));
}

function isOpen(now: Date): Condition {
  return allOf(isComing(now), hasFreeSeat, isOn);
}

const sessionIdsOfParticipants = kysely.selectFrom("participants").select("sessionId as id");
const sessionIdsOfSeats = sessionIdsOfParticipants.where("status", "=", sql.lit("SEATED"));

/** For a session or a series. The first half matches the partial index, which holds only the rows with co-hosts. */
export function isCohostedBy(playerId: number | Expression<number>): Condition {
  return sql`"cohostIds" <> '{}' AND "cohostIds" @> ARRAY[${playerId}::int]`;
}

function sessionIdsHostedBy(playerId: number | Expression<number>): Expression<{ id: number }> {
  const ids = kysely.selectFrom("sessions").select("id");
  return ids.where("ownerId", "=", playerId).unionAll(ids.where(isCohostedBy(playerId)));
}

/** A player's sessions are those that they host or have a seat in. */
export function isSessionOf(playerId: number | Expression<number>): Condition {
  return eb(
    "sessions.id",
    "in",
    sessionIdsOfSeats.where("playerId", "=", playerId).union(sessionIdsHostedBy(playerId)),
  );
}

function isInSeries(id: number | Expression<number>): Condition {
  return eb("seriesId", "=", kysely.selectFrom("series").select("publicId").where("id", "=", id));
}

function isWaitingIn(viewer: Viewer): Condition {
  const waiting = sessionIdsOfParticipants.where("status", "=", sql.lit("WAITING"));
  return eb("sessions.id", "in", waiting.where("playerId", "=", viewer));
}

function takesPartIn(viewer: Viewer): Condition {
  const own = sessionIdsOfParticipants.where("playerId", "=", viewer).where("status", "in", TAKING_PART);
  return eb("sessions.id", "in", own.union(sessionIdsHostedBy(viewer)));
}

/** A player may keep other members from listing their coming sessions. */
function mayListFor(playerId: number | Expression<number>, viewer: Viewer): Condition {
  const isOpen = kysely
    .selectFrom("players as listed")
    .select((listed) =>
      listed.or([listed.not(listed.ref("hidesComingSessions")), listed("listed.id", "=", viewer)]).as("isOpen"),
    )
    .where("listed.id", "=", playerId);
  return eb.or([isOpen.$asScalar(), isAdminViewer(viewer)]);
}

function isListedFor(playerId: number | Expression<number>, viewer: Viewer, now: Date): Condition {
  return eb.or([eb.not(hasNotEnded(now)), mayListFor(playerId, viewer)]);
}

/**
 * Has each session once for its own game, and once for each other game at its tables. With no condition of its own, the
 * first half is read in the order of its index, so a page does not sort all sessions of the game.
 */
const sessionsByGame = selectSessions
  .select("gameId as playedId")
  .unionAll(
    selectSessions
      .innerJoin(kysely.selectFrom("tables").select(["sessionId", "gameId"]).distinct().as("played"), (join) =>
        join
          .onRef("played.sessionId", "=", "sessions.id")
          .onRef("played.gameId", "is distinct from", "sessions.gameId"),
      )
      .select("played.gameId as playedId"),
  );

const selectSessionsOfParentGame = kysely
  .selectFrom(sessionsByGame.as("sessions"))
  .selectAll("sessions")
  .where("playedId", "=", key.parent);

function playsGame(id: number): Condition {
  return eb("sessions.id", "in", kysely.selectFrom(sessionsByGame.as("found")).select("id").where("playedId", "=", id));
}

function hasGameMatching(search: GameSearch): Condition {
  const games = kysely
    .selectFrom("games")
    .select("id")
    .where(matchesGameSearch(asParameters(search)));
  const ofTables = kysely.selectFrom("tables").select("sessionId").where("tables.gameId", "in", games);
  return sql`(${eb("gameId", "in", games)} OR ${eb("sessions.id", "in", ofTables)}) IS TRUE`;
}

const isPlayNow: Condition = sql`("startsAt" <= sessions."createdAt" AND "seriesId" IS NULL)`;

/** The public schedule has these too. */
export const PLAIN_CONDITIONS: Conditions<Pick<SessionFilter, "gameId" | "from" | "to" | "seriesId">> = {
  gameId: (id) => (withoutStandIn(id) === null ? isOpenNight : eb("gameId", "=", id)),
  from: (from) => eb("startsAt", ">=", from),
  to: (to) => eb("startsAt", "<", to),
  seriesId(id) {
    const node = readNodeId(id);
    return node?.type === "Series" ? isInSeries(node.id) : eb("seriesId", "=", id);
  },
};

function filterConditions(
  viewer: Viewer,
  { overlapping }: SessionListCriteria,
  now: Date,
): Conditions<SessionListCriteria["filter"]> {
  return {
    ids: (ids) => eb("id", "=", eb.fn.any(eb.val(ids))),

    game: hasGameMatching,
    date: (date) => eb("date", "=", date),
    ...PLAIN_CONDITIONS,
    gameId: (id) => (withoutStandIn(id) === null ? isOpenNight : playsGame(id)),
    isPlayNow: (wanted) => (wanted ? allOf(isPlayNow, eb("startsAt", "<=", now)) : eb.not(isPlayNow)),
    ...(overlapping && { from: isComing }),
    state: (state) => (state === "OPEN" ? isOpen(now) : eb.not(isOpen(now))),
    hasEnded: (hasEnded) => (hasEnded ? allOf(eb.not(hasNotEnded(now)), eb("startsAt", "<", now)) : isComing(now)),
    playerId: (id) => allOf(eb("id", "in", sessionIdsOfSeats.where("playerId", "=", id)), isListedFor(id, viewer, now)),
    username(pattern) {
      const playerIds = kysely.selectFrom("players").select("id").where("usernameSearch", "like", pattern);
      // With a join of its own, the subquery does not depend on the outer row, so PostgreSQL can begin with a rare name.
      const listed = sessionIdsOfSeats
        .innerJoin("sessions", "sessions.id", "sessionId")
        .where("playerId", "in", playerIds)
        .where(isListedFor(sql.ref("participants.playerId"), viewer, now));
      return eb("id", "in", listed);
    },
    ownerId: (id) => allOf(eb("ownerId", "=", id), isListedFor(id, viewer, now)),
    search: (pattern) => eb.or([eb("titleSearch", "like", pattern), hasGameMatching({ name: pattern })]),
    title: (pattern) => eb("titleSearch", "like", pattern),
    visibility: (visibility) => eb("visibility", "=", visibility),
    viewerTakesPart: (takesPart) => (takesPart ? takesPartIn(viewer) : eb.not(takesPartIn(viewer))),
    viewerIsWaiting: (isWaiting) => (isWaiting ? isWaitingIn(viewer) : eb.not(isWaitingIn(viewer))),
  };
}

const SESSIONS_OF_PARENT = {
  none: selectSessions,
  game: selectSessionsOfParentGame as unknown as typeof selectSessions,
  standIn: selectSessions.where(isOpenNight),
  player: selectSessions.where(isSessionOf(key.parent)),
  series: selectSessions.where(isInSeries(key.parent)),
};

const BY_START: Order<Session>["keys"] = [
  ["startsAt", "timestamptz"],
  ["id", "int"],
];

export const SESSION_ORDERS: Record<SessionOrder, Order<Session>> = {
  EARLIEST: { name: "earliest sessions", direction: "ASC", keys: BY_START },
  LATEST: { name: "latest sessions", direction: "DESC", keys: BY_START },
};

export interface SessionListCriteria {
  parentType: keyof typeof SESSIONS_OF_PARENT;
  /** The filter's fields about the game are gathered into one search. */
  filter: Omit<SessionFilter, "gameName" | "developer" | "genres" | "includeCancelled" | "overlapping"> & {
    game: GameSearch | null;
  };
  includeCancelled: boolean;
  overlapping: boolean;
  /** When this is set, every matching session is among these ids. */
  candidateIds: number[] | null;
  orderBy: SessionOrder;
  inviteCode: string | null;
}

export const sessionList: List<Session, SessionListCriteria> = {
  rowsSeenBy: (viewer, criteria, now) =>
    SESSIONS_OF_PARENT[criteria.parentType].where(
      allOf(
        criteria.parentType === "player" && isListedFor(key.parent, viewer, now),
        whenSet(criteria.candidateIds, (ids) => eb("id", "=", anyOf(ids))),
        canSeeSession(viewer, criteria.inviteCode === null ? null : sql.val(criteria.inviteCode)),
        !criteria.includeCancelled && isOn,
        matchesFilter(criteria.filter, filterConditions(viewer, criteria, now)),
      ),
    ),
  needsOwnPlan: ({ filter: { game, username, title, search } }) =>
    !!(game?.name ?? game?.developer ?? username ?? title ?? search),
  order: ({ orderBy }) => SESSION_ORDERS[orderBy],
};

/** Lists the other sessions that are on at the same time as `key.parent`, and in which the viewer has a seat. */
export const clashList: List<Session, null> = {
  rowsSeenBy: (viewer) =>
    selectSessions
      .innerJoin("sessions as own", (join) => join.on("own.id", "=", key.parent))
      .where("sessions.id", "in", sessionIdsOfSeats.where("playerId", "=", viewer))
      .whereRef("sessions.id", "<>", "own.id")
      .whereRef("sessions.startsAt", "<", "own.endsAt")
      .whereRef("sessions.endsAt", ">", "own.startsAt")
      .where(isOn),
  order: () => SESSION_ORDERS.EARLIEST,
};

/** Finds the sessions of the matching games, and any whose title matches. */
export interface SessionSearch {
  game: GameSearch;
  orTitle?: string;
}

/** `OFFSET 0` makes PostgreSQL find the games first, and then each one's sessions. */
export function selectSessionIdsFound({ game, orTitle }: SessionSearch, limit: number): Query<{ ids: number[] }> {
  const ofGames = kysely
    .selectFrom("games")
    .crossJoinLateral(({ selectFrom }) =>
      selectFrom("sessions")
        .select("sessions.id")
        .whereRef("gameId", "=", "games.id")
        .unionAll(selectFrom("tables").select("sessionId as id").whereRef("gameId", "=", "games.id"))
        .offset(sql.lit(0))
        .as("found"),
    )
    .select("found.id")
    .where(matchesGameSearch(asParameters(game)));
  const ids = orTitle
    ? ofGames.unionAll(kysely.selectFrom("sessions").select("id").where("titleSearch", "like", orTitle))
    : ofGames;
  return sql<{ ids: number[] }>`SELECT array${ids.limit(limit)} AS ids`;
}

/** Locks some sessions in which a player has this part. A removal is no part, so that a suspension does not undo it. */
export function selectAndLockSessionsWith(
  playerId: number,
  part: "owner" | "cohost" | "participant",
  now: Date,
  limit: number,
): Query<Session> {
  const ids = sessionIdsOfParticipants.where("playerId", "=", playerId).where("status", "<>", sql.lit("REMOVED"));
  const conditions = {
    owner: allOf(eb("ownerId", "=", playerId), hasNotEnded(now)),
    cohost: isCohostedBy(playerId),
    participant: allOf(eb("id", "in", ids), hasNotEnded(now)),
  };
  return selectSessions.where(conditions[part]).orderBy("id").limit(limit).forNoKeyUpdate();
}

export function selectCohostedIds(playerId: number): Expression<unknown> {
  return asList(kysely.selectFrom("sessions").select("id").where(isCohostedBy(playerId)));
}

export const sessionLogRules: LogRules = {
  table: "sessions",
  canSee: () => isPublic,
  mentions: {
    Player: [
      byColumn("sessions", "ownerId"),
      byListColumn("sessions", "cohostIds"),
      byColumn("participants", "playerId", "sessionId"),
    ],
    Game: [byColumn("sessions", "gameId")],
  },
};
