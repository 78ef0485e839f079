import { sql } from "kysely";
import type { Job } from "../../db/generated/client.ts";
import { anyOf, kysely, type Query } from "../../db/sql.ts";

/** Locks the queue's next due job, unless another server has it or the queue is paused. */
export function selectAndLockDueJob(queue: string, now: Date, isByPriority = false): Query<Job> {
  const jobs = kysely.selectFrom("jobs").where("queue", "=", queue);
  const pauses = jobs
    .select("id")
    .where(({ ref }) => ref("holdsQueue"))
    .where("runAt", ">", now);
  return jobs
    .selectAll()
    .where("runAt", "<=", now)
    .where(({ not, exists }) => not(exists(pauses)))
    .$if(isByPriority, (due) => due.orderBy("priority", "desc"))
    .orderBy("runAt")
    .orderBy("id")
    .limit(sql.lit(1))
    .forUpdate()
    .skipLocked();
}

/** Keeps other servers from taking a job of this queue until the transaction ends. */
export function lockQueue(queue: string): Query<unknown> {
  return sql`SELECT 1 AS locked FROM pg_advisory_xact_lock(hashtext(${queue}))`;
}

/** Deletes and returns these sessions' jobs, due or not, except any that another server is running. */
export function deleteJobsOfSessions(queue: string, sessionIds: number[]): Query<Job> {
  const ids = kysely
    .selectFrom("jobs")
    .select("id")
    .where("queue", "=", queue)
    .where("sessionId", "=", anyOf(sessionIds));
  return kysely.deleteFrom("jobs").where("id", "in", ids.forUpdate().skipLocked()).returningAll();
}
