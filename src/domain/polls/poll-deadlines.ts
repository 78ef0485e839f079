import { MINUTE, SECOND } from "../../common/clock.ts";
import type { Poll } from "../../db/generated/client.ts";
import type { Transaction } from "../../db/transaction.ts";
import { backOff, handleInTransaction, JobQueue } from "../core/jobs.ts";
import { recordEvent } from "../core/record-event.ts";

const deadlineJobs = new JobQueue<{ pollId: number }>("poll-deadlines");

export async function scheduleDeadline(tx: Transaction, { id: pollId, closesAt, sessionId }: Poll): Promise<void> {
  if (closesAt) await deadlineJobs.add(tx, { payload: { pollId }, runAt: closesAt, sessionId });
}

export async function cancelDeadline(tx: Transaction, { id, closesAt }: Poll): Promise<void> {
  if (closesAt) await tx.job.deleteMany({ where: deadlineJobs.having("pollId", id) });
}

export const deadlineWorker = handleInTransaction(deadlineJobs, {
  what: "poll's deadline",
  interval: SECOND,
  retryDelay: backOff({ longest: 10 * MINUTE, maxAttempts: 10 }),
  async handle(tx, { payload }, services) {
    const found = await tx.poll.findFirst({
      where: { id: payload.pollId, closedAt: null },
      include: { session: true },
    });
    if (!found) return;
    const { session, ...poll } = found;
    await recordEvent(tx, services, "poll.deadlineReached", { poll, session });
  },
});
