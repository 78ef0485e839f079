import { DAY, HOUR, MINUTE, plus } from "../../common/clock.ts";
import { postJobs } from "../../connections/discord/posts.ts";
import { mailJobs } from "../../connections/mail/mail-queue.ts";
import { WEBHOOK_QUEUES } from "../../connections/webhooks/receivers.ts";
import { backUpDaily } from "../../db/backup/kept-backups.ts";
import type { Transaction } from "../../db/transaction.ts";
import { vacuumEmbedded } from "../../db/vacuum.ts";
import { handleInTransaction, JobQueue } from "../core/jobs.ts";
import type { Feature, Services } from "../core/services.ts";

const CLEAN_UP_INTERVAL = 10 * MINUTE;
const NOTIFICATION_LIFETIME = 90 * DAY;
/** This is longer than all of a delivery's retries, so an older job belongs to a receiver that is no longer set. */
const DELIVERY_LIFETIME = 7 * DAY;

/** A migration adds the first job, and each run adds the next, so only one of several servers cleans up. */
const cleanUpJobs = new JobQueue<Record<string, never>>("clean-up");

async function deleteExpired(tx: Transaction, { clock, mailer }: Services): Promise<void> {
  const now = clock();
  const expired = { where: { expiresAt: { lte: now } } };
  await tx.token.deleteMany(expired);
  await tx.passwordReset.deleteMany(expired);
  await tx.invitation.deleteMany(expired);
  await tx.emailCode.deleteMany(expired);
  await tx.mailedEvent.deleteMany(expired);
  await tx.signInTicket.deleteMany(expired);
  await tx.idempotencyRecord.deleteMany(expired);
  await tx.notification.deleteMany({ where: { createdAt: { lt: plus(now, -NOTIFICATION_LIFETIME) } } });
  // Mail that waits out a long pause may still matter.
  const queues = [...Object.values(WEBHOOK_QUEUES), ...(mailer ? [] : [mailJobs]), postJobs].map(({ name }) => name);
  await tx.job.deleteMany({ where: { queue: { in: queues }, runAt: { lt: plus(now, -DELIVERY_LIFETIME) } } });
  // The rate limiter and the relay keep real time, even where the app's clock is a test's.
  await tx.rateLimit.deleteMany({ where: { expire: { lt: Date.now() } } });
  await tx.eventBatch.deleteMany({ where: { createdAt: { lt: plus(new Date(), -HOUR) } } });
}

export const maintenance: Feature = {
  workers: [
    handleInTransaction(cleanUpJobs, {
      what: "clean-up",
      interval: MINUTE,
      retryDelay: () => CLEAN_UP_INTERVAL,
      async handle(tx, _job, services) {
        await deleteExpired(tx, services);
        await cleanUpJobs.add(tx, { payload: {}, runAt: plus(services.clock(), CLEAN_UP_INTERVAL) });
      },
    }),
    { interval: 10 * MINUTE, run: ({ db, clock }) => backUpDaily(db.connection, clock()) },
    { interval: 10 * MINUTE, run: ({ db }) => vacuumEmbedded(db.connection) },
  ],
};
