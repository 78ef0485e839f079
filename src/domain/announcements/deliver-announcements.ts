import { MINUTE, SECOND } from "../../common/clock.ts";
import { queryIn, type Transaction } from "../../db/transaction.ts";
import type { Listeners, NotificationKind } from "../core/feature.ts";
import { backOff, handleInTransaction, JobQueue } from "../core/jobs.ts";
import type { Services } from "../core/services.ts";
import { lockRow } from "../core/transactions.ts";
import { notify } from "../notifications/notify.ts";
import { publishUpdate } from "../sessions/session-updates.ts";
import type { Announcement } from "./announcement-reads.ts";
import { deleteSomeNotifications, selectNextReaders } from "./announcements.sql.ts";

// A club may have tens of thousands of members, and the embedded database has one connection. So the first batch is told
// with the posting, and the rest in the background.

const BATCH_SIZE = 200;

export const ANNOUNCEMENT: NotificationKind<{ title: string }> = {
  name: "ANNOUNCEMENT",
  description: "An admin has written to the club, or a host to one of their sessions or series.",
  isMailedByDefault: true,
  word: ({ title }) => `Announcement: ${title}`,
};

/** Everyone up to `afterId` has been told. */
const announcementJobs = new JobQueue<{ announcementId: number; afterId: number }>("announcements");

/** Tells the next readers or, once the announcement is deleted, takes back some of its notifications. */
async function runBatch(tx: Transaction, services: Services, announcementId: number, afterId: number): Promise<void> {
  const carryOn = (lastId: number): Promise<void> =>
    announcementJobs.add(tx, { payload: { announcementId, afterId: lastId }, runAt: services.clock() });

  const announcement = await lockRow(tx, "announcements", announcementId, "KEY SHARE");
  if (!announcement) {
    if ((await queryIn(tx, deleteSomeNotifications(announcementId, BATCH_SIZE))).length === BATCH_SIZE)
      await carryOn(0);
    return;
  }
  const ids = (await queryIn(tx, selectNextReaders(announcement, afterId, BATCH_SIZE))).map(({ id }) => id);
  await notify(tx, services, ids, {
    kind: ANNOUNCEMENT,
    values: { title: announcement.title },
    subject: { type: "Announcement", id: announcementId },
    reachesBlockers: true,
  });
  if (ids.length === BATCH_SIZE) await carryOn(Math.max(...ids));
}

async function showOnSessionPage(tx: Transaction, { sessionId }: Announcement): Promise<void> {
  if (sessionId !== null)
    publishUpdate(tx, await tx.session.findUniqueOrThrow({ where: { id: sessionId } }), { isDiscussion: true });
}

export const announcementListeners: Listeners = {
  async "announcement.posted"(tx, { announcement }, services) {
    await showOnSessionPage(tx, announcement);
    await runBatch(tx, services, announcement.id, 0);
  },
  "announcement.changed": (tx, { announcement }) => showOnSessionPage(tx, announcement),
  async "announcement.deleted"(tx, { announcement, at }) {
    await showOnSessionPage(tx, announcement);
    await announcementJobs.add(tx, { payload: { announcementId: announcement.id, afterId: 0 }, runAt: at });
  },
};

export const announcementWorker = handleInTransaction(announcementJobs, {
  what: "announcement",
  interval: SECOND,
  retryDelay: backOff({ longest: 10 * MINUTE, maxAttempts: Infinity }),
  handle: (tx, { payload }, services) => runBatch(tx, services, payload.announcementId, payload.afterId),
});
