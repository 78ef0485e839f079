import { type Expression, sql } from "kysely";
import type { Change } from "../../db/generated/client.ts";
import type { Audience } from "../../db/generated/enums.ts";
import { allOf, type Condition, kysely, type Query, whenSet } from "../../db/sql.ts";
import type { List } from "../core/page-loader.ts";

const ready = sql`SELECT id FROM pending_changes
  WHERE "heldFor" IS NULL OR (SELECT id FROM players WHERE id = "heldFor") IS NULL ORDER BY id`;

export function selectOnePending(): Query<unknown> {
  return sql`${ready} LIMIT 1`;
}

/** Admins play too, and their log leaves out what they do as any member does. */
const EVERYDAY_TYPES = [
  "player.signedUp",
  "seat.joined",
  "seat.left",
  "seat.promoted",
  "guest.added",
  "comment.posted",
  "poll.changed",
  "play.logged",
  "play.confirmed",
  "play.disowned",
  "play.stale",
  "shelf.changed",
  "table.changed",
  "tournament.changed",
];

const isAdminWork = sql`audience <> 'MEMBERS' AND "subjectType" <> 'Match' AND type NOT IN (${sql.join(EVERYDAY_TYPES.map((type) => sql.lit(type)))})
  AND (type, "subjectId") IS DISTINCT FROM ('player.changed', "actorId")
  AND (role = 'ADMIN' OR type = 'player.roleChanged')`;

/** Moves entries into the log. The lock on an actor finds out whether their account has been deleted meanwhile. */
export function movePending(limit: number): Query<Change> {
  return sql<Change>`
    WITH moved AS (DELETE FROM pending_changes WHERE id = ANY(array(${ready} LIMIT ${sql.lit(limit)})) RETURNING *)
    INSERT INTO changes (type, "subjectType", "subjectId", audience, "actorId", at, "isByAdmin")
    SELECT type, "subjectType", "subjectId", audience, actor.id, at, (${isAdminWork}) IS TRUE
    FROM moved LEFT JOIN LATERAL (SELECT id, role FROM players WHERE id = "actorId" FOR KEY SHARE) actor ON true
    ORDER BY moved.id RETURNING *`;
}

/** Deletes old entries from the start of the log only, so that it never has a hole. It gives a row if there were any. */
export function deleteOldest(before: Date, limit: number): Query<unknown> {
  return sql`
    WITH oldest AS (
      SELECT id, max(at) OVER (ORDER BY id) AS latest FROM (SELECT id, at FROM changes ORDER BY id LIMIT ${sql.lit(limit)}) first
    ), gone AS (DELETE FROM changes WHERE id = ANY(array(SELECT id FROM oldest WHERE latest < ${before})) RETURNING *)
    INSERT INTO expired_changes (type, audience, "lastId") SELECT type, audience, max(id) FROM gone GROUP BY type, audience
    ON CONFLICT (type, audience) DO UPDATE SET "lastId" = greatest(expired_changes."lastId", excluded."lastId")
    RETURNING type`;
}

/** Says which entries a reader gets. Null stands for every type. */
export interface Selection {
  audiences: Audience[];
  types: string[] | null;
}

export interface Stretch extends Selection {
  afterId: string | null;
  beforeId: string | null;
  isFromEnd: boolean;
  limit: number;
}

function isSelected({ audiences, types }: Selection): Condition {
  return allOf(
    sql<boolean>`audience = ANY(${audiences}::text[]::audience[])`,
    whenSet(types, (names) => sql<boolean>`type = ANY(${names}::text[])`),
  );
}

export function countChanges(selection: Selection): Query<{ count: number }> {
  return kysely
    .selectFrom("changes")
    .select(sql<number>`count(*)::int`.as("count"))
    .where(isSelected(selection));
}

/**
 * Reads a page from the index for each audience and type, and merges them. With `=` in the place of BETWEEN, the planner
 * may walk the primary key instead, which for a rare type means the whole log.
 */
function selectEntries({ audiences, types, afterId, beforeId, isFromEnd, limit }: Stretch): Expression<unknown> {
  const isAfter = sql`id > ${afterId ?? "0"}::bigint`;
  const isBefore = sql`id < coalesce(${beforeId}::bigint, 9223372036854775807)`;
  const [near, far, direction] = isFromEnd ? [isBefore, isAfter, sql`DESC`] : [isAfter, isBefore, sql`ASC`];
  const [isInLane, column] = types
    ? [sql`audience = own AND type BETWEEN asked AND asked`, sql`type`]
    : [sql`audience BETWEEN own AND own`, sql`audience`];
  return sql`(
    SELECT entry.* FROM unnest(${audiences}::text[]::audience[]) own, unnest(${types ?? [""]}::text[]) asked, LATERAL (
      SELECT * FROM changes WHERE ${isInLane} AND ${near} ORDER BY ${column} ${direction}, id ${direction} LIMIT ${sql.lit(limit)}
    ) entry WHERE ${far} ORDER BY id ${direction} LIMIT ${sql.lit(limit)})`;
}

export interface LogState {
  historyId: string;
  lastExpiredId: bigint;
  /** This is the time of the entry that `afterId` names, if it is still there. */
  afterAt: Date | null;
  hasMissed: boolean;
}

/** Gives each entry together with the log's state at that moment, or the state alone. */
export function selectStretch(stretch: Stretch): Query<LogState & (Change | { id: null })> {
  const afterId = sql`${stretch.afterId}::bigint`;
  return sql<LogState & (Change | { id: null })>`
    SELECT page.*, "historyId"::text,
      (SELECT coalesce(max("lastId"), 0) FROM expired_changes) AS "lastExpiredId",
      (SELECT at FROM changes WHERE id = ${afterId}) AS "afterAt",
      EXISTS (SELECT FROM expired_changes WHERE ${isSelected(stretch)} AND "lastId" > ${afterId}) AS "hasMissed"
    FROM community LEFT JOIN ${selectEntries(stretch)} page ON true ORDER BY page.id`;
}

export const adminLogList: List<Change & Pick<LogState, "historyId">, null> = {
  rows: () =>
    kysely
      .selectFrom("changes")
      .selectAll()
      .select(sql<string>`(SELECT "historyId"::text FROM community)`.as("historyId"))
      .where(({ ref }) => ref("isByAdmin")),
  order: () => ({ name: "admin log", direction: "DESC", keys: [["id", "bigint"]] }),
};
