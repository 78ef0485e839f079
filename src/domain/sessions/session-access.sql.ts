import { expressionBuilder, sql, type Expression, type RawBuilder } from "kysely";
import type { ParticipantStatus, Session } from "../../db/generated/client.ts";
import type { DB } from "../../db/generated/kysely/tables.ts";
import { allOf, compileOnce, keyArray, kysely, type Condition, type Query } from "../../db/sql.ts";
import type { Viewer } from "../core/pages.sql.ts";
import type { Player } from "../core/player.ts";
import { isAdminViewer } from "../core/viewer-rule.sql.ts";

const eb = expressionBuilder<DB, "sessions">();

type Status = Expression<ParticipantStatus | null>;
type Code = Expression<string | null>;

export const isPublic: Condition = eb("sessions.visibility", "=", sql.lit("PUBLIC"));

function statusOf(viewer: Viewer): Status {
  return eb
    .selectFrom("participants as own")
    .select("own.status")
    .whereRef("own.sessionId", "=", "sessions.id")
    .where("own.playerId", "=", viewer)
    .$asScalar();
}

/** This holds for the session's own code, and for that of a series which opens it and has not removed the viewer. */
function fitsCode(viewer: Viewer, code: Code): Condition {
  const removal = kysely
    .selectFrom("series_members")
    .select("seriesId")
    .where("playerId", "=", viewer)
    .where("status", "=", sql.lit("REMOVED"));
  const seriesId = kysely
    .selectFrom("series")
    .select("publicId")
    .where("series.inviteCode", "=", code)
    .where("series.id", "not in", removal);
  return eb.or([
    eb("sessions.inviteCode", "=", code),
    allOf(eb("sessions.seriesId", "=", seriesId), eb.or([isPublic, eb.ref("sessions.isOpenedBySeries")])),
  ]);
}

function isInvited(viewer: Viewer, code: Code, status: Status): Condition {
  return allOf(fitsCode(viewer, code), eb(status, "is distinct from", sql.lit("REMOVED")));
}

/** Says who may see a session. Every list, lookup and lock asks this. */
export function canSeeSession(viewer: Viewer, code: Code | null = null, status = statusOf(viewer)): Condition {
  return eb.or([
    isPublic,
    eb("sessions.ownerId", "=", viewer),
    eb(viewer, "=", eb.fn.any(eb.ref("sessions.cohostIds"))),
    eb(status, "<>", sql.lit("REMOVED")),
    isAdminViewer(viewer),
    ...(code ? [isInvited(viewer, code, status)] : []),
  ]);
}

/** Asks that of the session which a row points at. EXISTS in its place would first gather every visible session. */
export function canSeeSessionOf(sessionId: Expression<number | null>, viewer: Viewer): Condition {
  return kysely
    .selectFrom("sessions")
    .select(eb.parens(canSeeSession(viewer)).as("canSee"))
    .where("sessions.id", "=", sessionId)
    .$asScalar();
}

/** Says how one player stands to one session. */
export interface SessionStanding {
  status: ParticipantStatus | null;
  /** They fall back to this status when they give up a booking or a reply. */
  restingStatus: "SKIPPING" | null;
  /** This counts the invite code, if one was given. */
  canSee: boolean;
  canSeeAtRest: boolean;
  hasCode: boolean;
  /** One of its hosts has blocked them, and they are no host themselves. */
  isKeptOut: boolean;
}

/** Gives a standing as JSON, for a `FROM` that has `sessions`. */
function standingOf(viewer: Viewer, code: Code): RawBuilder<SessionStanding> {
  const status = sql.ref<ParticipantStatus | null>("inSession");
  const resting = sql<ParticipantStatus | null>`CASE WHEN "inSeries" = 'REGULAR' THEN 'SKIPPING' END`;
  const hostIds = sql`(sessions."cohostIds" || coalesce(sessions."ownerId", 0))`;
  return sql`(SELECT json_build_object(
      'status', ${status},
      'restingStatus', ${resting},
      'canSee', ${canSeeSession(viewer, code, status)} IS TRUE,
      'canSeeAtRest', ${canSeeSession(viewer, null, resting)} IS TRUE,
      'hasCode', ${fitsCode(viewer, code)} IS TRUE,
      'isKeptOut', ${viewer} <> ALL(${hostIds}) AND EXISTS (SELECT FROM blocks WHERE "blockedId" = ${viewer} AND "playerId" = ANY(${hostIds})))
    FROM statuses_now(sessions.id, sessions."seriesId", ${viewer}))`;
}

export interface StandingKey {
  sessionId: number;
  playerId: number;
  code: string | null;
}

type StandingKeys = { [Name in keyof StandingKey as `${Name}s`]: StandingKey[Name][] };

const selectStandingsOfKeys = compileOnce<StandingKeys, { standing: SessionStanding | null }>(
  ({ sessionIds, playerIds, codes }) => sql<{ standing: SessionStanding | null }>`
    SELECT (SELECT ${standingOf(sql.ref("asked.viewer"), sql.ref("asked.code"))} FROM sessions WHERE id = asked.session) AS standing
    FROM unnest(${keyArray(sessionIds, "int")}, ${keyArray(playerIds, "int")}, ${keyArray(codes, "text")})
      WITH ORDINALITY asked(session, viewer, code, slot)
    ORDER BY slot`,
);

/** Gives a row for each key, in order. */
export function selectSessionStandings(keys: StandingKey[]): Query<{ standing: SessionStanding | null }> {
  return selectStandingsOfKeys({
    sessionIds: keys.map(({ sessionId }) => sessionId),
    playerIds: keys.map(({ playerId }) => playerId),
    codes: keys.map(({ code }) => code),
  });
}

/** The session's columns are null if there is none. */
type LockedRow = Session & Pick<Player, "role" | "isSuspended"> & { standing: SessionStanding };

/** Locks a player and then a session, and gives their standing as it is once both locks are held. */
export const selectAndLockPlayerAndSession = compileOnce<StandingKey, LockedRow>(
  ({ sessionId, playerId, code }) => sql<LockedRow>`
    SELECT sessions.*, actor.role, actor."isSuspended", ${standingOf(sql.ref("actor.id"), sql.ref("actor.code"))} AS standing
    FROM (SELECT id, role, "isSuspended", ${code}::text AS code FROM players WHERE id = ${playerId} FOR KEY SHARE) actor
    LEFT JOIN LATERAL (SELECT * FROM sessions WHERE id = ${sessionId} AND actor.id > 0 FOR NO KEY UPDATE) sessions ON true`,
);

/** The code of a series gives the next date that it opens, or the last if none is coming. A guest has no id. */
export function selectSessionByInvite(playerId: number | null, inviteCode: string, now: Date): Query<Session> {
  const [viewer, code] = [sql<number>`${playerId}::int`, sql.val(inviteCode)];
  return kysely
    .selectFrom("sessions")
    .selectAll()
    .where(isInvited(viewer, code, statusOf(viewer)))
    .orderBy(sql`CASE WHEN NOT "isCancelled" AND "endsAt" > ${now} THEN "startsAt" END`)
    .orderBy("startsAt", "desc")
    .limit(1);
}
