import { intersection, isNotNil, sortBy, uniq } from "es-toolkit";
import { plus } from "../../common/clock.ts";
import type { Notification, Session } from "../../db/generated/client.ts";
import { queryIn, type Transaction } from "../../db/transaction.ts";
import type { DueJob } from "../../domain/core/jobs.ts";
import { subjectIdOf } from "../../domain/notifications/wording.ts";
import { hasEnded } from "../../domain/sessions/session-facts.ts";
import { selectSessionsById } from "../../domain/sessions/sessions.sql.ts";
import { MAIL_LIFETIME, mailJobs, newMailId, type NewsItem, type NewsRequest, type Queued } from "./mail-queue.ts";

// All the news that waits for a player goes in one message. So none overtakes an earlier piece, or waits behind one.

type NewsJob = DueJob<Queued<NewsRequest>>;

export type Told = Notification & Pick<NewsItem, "actorId"> & { session: Session | null };

async function otherJobsOf(tx: Transaction, { id, payload }: NewsJob): Promise<NewsJob[]> {
  if (payload.isFollowUp) return [];
  const rows = await tx.job.findMany({ where: { ...mailJobs.having("playerId", payload.playerId), id: { not: id } } });
  return rows
    .map((row) => mailJobs.read(row))
    .filter((job): job is NewsJob => job.payload.type === "news" && !job.payload.isFollowUp);
}

function stillMatters(
  { kind, session, createdAt }: Omit<Told, "actorId">,
  item: NewsItem,
  comingIds: Set<number>,
  now: Date,
): boolean {
  if (kind === "REMINDER") return session !== null && !session.isCancelled && session.startsAt > now;
  // News of a series names its first date, and outlasts it.
  if (item.dateIds.some((id) => comingIds.has(id)) || item.dropped.some(({ endsAt }) => new Date(endsAt) > now))
    return true;
  if (session && kind !== "COMMENT") return !hasEnded(session, now);
  return item.dropped.length === 0 && plus(createdAt, MAIL_LIFETIME) > now;
}

/** Moves the player's waiting news into this job, without what no longer matters or is no longer wanted. */
export async function mergeNews(
  tx: Transaction,
  job: NewsJob,
  wantedKinds: string[],
  now: Date,
): Promise<{ request: Queued<NewsRequest>; told: Told[] }> {
  const others = await otherJobsOf(tx, job);
  const all = sortBy([job, ...others], ["id"]).flatMap(({ payload }) => payload.items);
  const rows = await tx.notification.findMany({
    where: { id: { in: all.map(({ notificationId }) => notificationId).filter(isNotNil) } },
  });
  const ids = [...all.flatMap(({ dateIds }) => dateIds), ...rows.flatMap((row) => subjectIdOf(row, "Session") ?? [])];
  const sessions = await queryIn(tx, selectSessionsById({ ids: uniq(ids) }));
  const sessionOf = (row: Notification): Session | null =>
    sessions.find(({ id }) => id === subjectIdOf(row, "Session")) ?? null;
  const notifications = new Map<number | null, Omit<Told, "actorId">>(
    rows.map((row) => [row.id, { ...row, session: sessionOf(row) }]),
  );
  const comingIds = new Set(sessions.filter((session) => !hasEnded(session, now)).map(({ id }) => id));
  const items = all.filter((item) => {
    if (item.notificationId === null) return true;
    const notification = notifications.get(item.notificationId);
    const isWanted = intersection(wantedKinds, item.kinds).length > 0;
    return notification && isWanted && stillMatters(notification, item, comingIds, now);
  });
  const told = items.flatMap(({ notificationId, actorId }) => {
    const notification = notifications.get(notificationId);
    return notification ? [{ ...notification, actorId }] : [];
  });
  if (others.length === 0) return { request: { ...job.payload, items }, told };

  // A mail program would drop a longer message with the id of one that it has.
  const request = { ...job.payload, items, id: newMailId() };
  await tx.job.updateMany({ where: { id: job.id }, data: { payload: request } });
  await tx.job.deleteMany({ where: { id: { in: others.map(({ id }) => id) } } });
  return { request, told };
}
