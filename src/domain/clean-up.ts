import { DAY, MINUTE, plus } from "../common/clock.ts";
import { withDueJob } from "./core/jobs.ts";
import type { Services } from "./core/scope.ts";

const INTERVAL = 10 * MINUTE;
const NOTIFICATION_LIFETIME = 90 * DAY;
/** Longer than all of a webhook's retries, so these belong to a receiver that is no longer set. */
const WEBHOOK_LIFETIME = 7 * DAY;

/** Deletes what has outlived its use. Its job makes one server do it, however many there are. */
export async function cleanUp(services: Services): Promise<void> {
  await withDueJob(services, "clean-up", async (tx, { id }) => {
    const now = services.clock();
    await tx.token.deleteMany({ where: { expiresAt: { lte: now } } });
    await tx.passwordReset.deleteMany({ where: { expiresAt: { lte: now } } });
    await tx.notification.deleteMany({ where: { createdAt: { lt: plus(now, -NOTIFICATION_LIFETIME) } } });
    await tx.job.deleteMany({
      where: { queue: { in: ["webhook", "discord"] }, runAt: { lt: plus(now, -WEBHOOK_LIFETIME) } },
    });
    // These two tables keep real time, which neither the limiter nor the relay takes from our clock.
    await tx.$executeRaw`DELETE FROM rate_limits WHERE expire < extract(epoch FROM now()) * 1000`;
    await tx.$executeRaw`DELETE FROM event_batches WHERE "createdAt" < now() - interval '1 hour'`;
    await tx.job.update({ where: { id }, data: { runAt: plus(now, INTERVAL) } });
  });
}
