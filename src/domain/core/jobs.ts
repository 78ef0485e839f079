import type { Transaction } from "../../db/database.ts";
import type { Job } from "../../db/generated/client.ts";
import type { Services } from "./scope.ts";

export type Queue = "reminders" | "webhook" | "discord" | "clean-up";

/**
 * Claims the queue's next due job and hands it to `work`, all in one transaction, so that no other
 * server can have it meanwhile. `work` deletes the job or moves it on. Null if nothing is due.
 */
export async function withDueJob<Result>(
  { db, clock }: Services,
  queue: Queue,
  work: (tx: Transaction, job: Job) => Promise<Result>,
): Promise<Result | null> {
  return db.transaction(async (tx) => {
    const now = clock();
    const [job] = await tx.$queryRaw<Job[]>`
      SELECT * FROM jobs WHERE queue = ${queue} AND "runAt" <= ${now}
        AND NOT EXISTS (SELECT FROM jobs WHERE queue = ${queue} AND "holdsQueue" AND "runAt" > ${now})
      ORDER BY "runAt", id LIMIT 1 FOR UPDATE SKIP LOCKED`;
    return job ? work(tx, job) : null;
  });
}
