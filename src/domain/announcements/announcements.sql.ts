import { expressionBuilder, sql, type Expression, type SelectQueryBuilder } from "kysely";
import type { Announcement } from "../../db/generated/client.ts";
import type { DB } from "../../db/generated/kysely/tables.ts";
import { allOf, kysely, whenSet, type Condition, type Query } from "../../db/sql.ts";
import { byColumn, type LogRules, type Reference } from "../core/change-log.sql.ts";
import type { List } from "../core/page-loader.ts";
import { key, type Viewer } from "../core/pages.sql.ts";
import { isAdminViewer } from "../core/viewer-rule.sql.ts";
import { isMember } from "../players/players.sql.ts";
import { seriesByDate } from "../series/series.sql.ts";
import { canSeeSessionOf } from "../sessions/session-access.sql.ts";
import { TAKING_PART } from "../sessions/session-facts.ts";

const eb = expressionBuilder<DB, "announcements">();

/** With neither id, it is the whole club. */
export type Addressee = Pick<Announcement, "sessionId" | "seriesId">;

type Id = Expression<number | null>;

const STATUSES = sql.join(TAKING_PART.map((status) => sql.lit(status)));

function idValue(id: number | null): Id {
  return sql`${id}::int`;
}

function hostsOf(table: "sessions" | "series", id: Id): Expression<unknown> {
  return sql`SELECT unnest("cohostIds" || "ownerId") FROM ${sql.table(table)} WHERE id = ${id}`;
}

/** A date that is private by itself is no concern of its series' hosts. */
function datesOf(seriesId: Id, since: Expression<Date>): Expression<unknown> {
  return sql`SELECT sessions.id FROM sessions JOIN series ON series."publicId" = sessions."seriesId"
    WHERE series.id = ${seriesId} AND "endsAt" > ${since} AND (sessions.visibility = 'PUBLIC' OR "isOpenedBySeries")`;
}

function participantsOf(sessionIds: Expression<unknown>, statuses = STATUSES): Expression<unknown> {
  return sql`SELECT "playerId" FROM participants WHERE "sessionId" IN (${sessionIds}) AND status IN (${statuses})`;
}

/** A session's people are its hosts and whoever takes part. A series' are its hosts, its regulars, and those of its coming dates. */
function peopleOf(sessionId: Id, seriesId: Id, since: Expression<Date>): Expression<unknown> {
  return sql`(${hostsOf("sessions", sessionId)} UNION ALL ${participantsOf(sessionId)}
    UNION ALL ${hostsOf("series", seriesId)} UNION ALL ${participantsOf(datesOf(seriesId, since))}
    UNION ALL SELECT "playerId" FROM series_members WHERE "seriesId" = ${seriesId} AND status = 'REGULAR')`;
}

const [sessionId, seriesId] = [eb.ref("announcements.sessionId"), eb.ref("announcements.seriesId")];

const isForClub: Condition = allOf(eb(sessionId, "is", null), eb(seriesId, "is", null));

function isAmongPeople(viewer: Viewer): Condition {
  return sql`${viewer} IN ${peopleOf(sessionId, seriesId, eb.ref("announcements.createdAt"))}`;
}

/** Says who may see an announcement. Seeing one date of a private series is not enough. */
export function canSeeAnnouncement(viewer: Viewer): Condition {
  const isOfPublicSeries = sql<boolean>`(SELECT visibility = 'PUBLIC' FROM series WHERE id = ${seriesId})`;
  return eb.or([
    isForClub,
    canSeeSessionOf(sessionId, viewer),
    isOfPublicSeries,
    isAdminViewer(viewer),
    isAmongPeople(viewer),
  ]);
}

function isAddressedTo(viewer: Viewer): Condition {
  const blocked = kysely.selectFrom("blocks").select("blockedId").where("playerId", "=", viewer);
  return eb.or([isForClub, allOf(isAmongPeople(viewer), sql`coalesce("authorId", 0) NOT IN ${blocked}`)]);
}

export interface AnnouncementCriteria {
  /** With none, the list has what is addressed to the viewer. */
  parentColumn: keyof Addressee | null;
  isPinned: boolean | null;
}

export const announcementList: List<Announcement, AnnouncementCriteria> = {
  rowsSeenBy(viewer, { parentColumn, isPinned }, now) {
    const hasPin = eb("pinnedUntil", ">", now);
    return kysely
      .selectFrom("announcements")
      .selectAll()
      .where(
        allOf(
          parentColumn ? allOf(eb(parentColumn, "=", key.parent), canSeeAnnouncement(viewer)) : isAddressedTo(viewer),
          whenSet(isPinned, (wanted) => (wanted ? hasPin : sql`(${hasPin}) IS NOT TRUE`)),
        ),
      );
  },
  order: () => ({ name: "announcements", direction: "DESC", keys: [["id", "int"]] }),
};

/** Selects those whom an announcement reaches. One who has blocked its author hears of it only if they have a seat. */
function selectReaders(
  to: Addressee,
  authorId: number | null,
  now: Date,
): SelectQueryBuilder<DB, "players", { id: number }> {
  const [session, series, author] = [idValue(to.sessionId), idValue(to.seriesId), idValue(authorId)];
  const since = sql<Date>`${now}::timestamptz`;
  const seated = participantsOf(sql`SELECT ${session} UNION ALL ${datesOf(series, since)}`, sql.lit("SEATED"));
  const isAddressed = sql<boolean>`id IN ${peopleOf(session, series, since)}
    AND (id NOT IN (SELECT "playerId" FROM blocks WHERE "blockedId" = ${author}) OR id IN (${seated}))`;
  return kysely
    .selectFrom("players")
    .select("id")
    .where(
      allOf(
        isMember,
        sql`NOT "isSuspended" AND id IS DISTINCT FROM ${author}`,
        (to.sessionId ?? to.seriesId) !== null && isAddressed,
      ),
    );
}

export function selectNextReaders(announcement: Announcement, afterId: number, limit: number): Query<{ id: number }> {
  return selectReaders(announcement, announcement.authorId, announcement.createdAt)
    .where("id", ">", afterId)
    .orderBy("id")
    .limit(limit);
}

export interface Reach {
  members: number;
  byEmail: number;
  byPush: number;
  onlyInApp: number;
}

export function countReaders(
  to: Addressee,
  authorId: number,
  now: Date,
  ways: { mail: boolean; push: boolean },
): Query<Reach> {
  const mailed = sql`SELECT "playerId" FROM mailboxes WHERE ${ways.mail}::boolean AND "isVerified" AND 'ANNOUNCEMENT' = ANY(kinds)`;
  const pushed = sql`SELECT device."playerId" FROM push_subscriptions device
    JOIN tokens ON tokens.id = "tokenId" LEFT JOIN push_choices choice ON choice."playerId" = device."playerId"
    WHERE ${ways.push}::boolean AND ("expiresAt" IS NULL OR "expiresAt" > ${now}) AND ('ANNOUNCEMENT' = ANY("mutedKinds")) IS NOT TRUE`;
  return sql<Reach>`
    SELECT count(*)::int AS members, count(mailed."playerId")::int AS "byEmail", count(pushed."playerId")::int AS "byPush",
      count(*) FILTER (WHERE mailed IS NULL AND pushed IS NULL)::int AS "onlyInApp"
    FROM ${selectReaders(to, authorId, now)} reader
    LEFT JOIN (${mailed}) mailed ON mailed."playerId" = reader.id
    LEFT JOIN (SELECT DISTINCT * FROM (${pushed}) devices) pushed ON pushed."playerId" = reader.id`;
}

export function deleteSomeNotifications(id: number, limit: number): Query<unknown> {
  const ids = kysely
    .selectFrom("notifications")
    .select("id")
    .where("subjectType", "=", "Announcement")
    .where("subjectId", "=", id)
    .limit(limit);
  return sql`DELETE FROM notifications WHERE id = ANY(array${ids}) RETURNING id`;
}

/** A series goes with its last date. */
const byLastDate: Reference = (ids) =>
  sql`SELECT id FROM announcements WHERE "seriesId" IN (${seriesByDate({ isOnlyDate: true })(ids)})`;

export const announcementLogRules: LogRules = {
  table: "announcements",
  canSee: canSeeAnnouncement,
  partOf: {
    Session: [byColumn("announcements", "sessionId"), byLastDate],
    Series: [byColumn("announcements", "seriesId")],
  },
  mentions: { Player: [byColumn("announcements", "authorId")] },
};
