import { MINUTE, plus } from "../../common/clock.ts";
import { queryIn, type Transaction } from "../../db/transaction.ts";
import { handleInTransaction, JobQueue } from "../core/jobs.ts";
import type { Services } from "../core/services.ts";
import { deleteExpiredRows } from "../core/table-rules.sql.ts";
import { tablesOf } from "../core/table-rules.ts";

const CLEAN_UP_INTERVAL = 10 * MINUTE;

/** A migration adds the first job, and each run adds the next, so only one of several servers cleans up. */
const cleanUpJobs = new JobQueue<Record<string, never>>("clean-up");

async function deleteExpired(tx: Transaction, services: Services): Promise<void> {
  for (const [table, { expiry }] of tablesOf(services.features))
    if (expiry)
      await queryIn(tx, deleteExpiredRows(table, expiry.column, plus(services.clock(), -(expiry.after ?? 0))));
  for (const feature of services.features) await feature.cleanUp?.(tx, services);
}

export const cleanUpWorker = handleInTransaction(cleanUpJobs, {
  what: "clean-up",
  interval: MINUTE,
  retryDelay: () => CLEAN_UP_INTERVAL,
  async handle(tx, _job, services) {
    await deleteExpired(tx, services);
    await cleanUpJobs.add(tx, { payload: {}, runAt: plus(services.clock(), CLEAN_UP_INTERVAL) });
  },
});
