import { DAY, HOUR, plus } from "../../common/clock.ts";
import type { Transaction } from "../../db/database.ts";
import type { Session } from "../../db/generated/client.ts";
import { withDueJob } from "../core/jobs.ts";
import type { Services } from "../core/scope.ts";
import { announceSession } from "../webhooks/announce.ts";
import { playerIdsIn } from "./participants.ts";
import { tell } from "./session-news.ts";

/** A reminder is sent from `lead` before the start, but not once the next one, or the start, has come. */
const WINDOWS = [
  { lead: DAY, until: HOUR },
  { lead: HOUR, until: 0 },
];

/** One job for each reminder that is still ahead. Whom to remind is decided when it runs. */
export async function scheduleReminders(
  tx: Transaction,
  { id, startsAt }: Session,
  now: Date,
  { isMoved = false } = {},
): Promise<void> {
  const jobs = WINDOWS.map(({ lead, until }) => ({
    queue: "reminders",
    sessionId: id,
    runAt: plus(startsAt, -lead),
    payload: { until },
  }));
  // A move into the last hour must not cost the players their last reminder.
  const data = jobs.filter(({ runAt, payload }) => runAt >= now || (isMoved && payload.until === 0));
  if (data.length > 0) await tx.job.createMany({ data });
}

/** Call it before changing the session's row: it waits for a reminder that is being sent, which needs that row. */
export async function cancelReminders(tx: Transaction, session: Session): Promise<void> {
  await tx.job.deleteMany({ where: { queue: "reminders", sessionId: session.id } });
}

/** The job goes in the transaction that stores its notifications, so each is sent exactly once. */
export function sendNextReminder(services: Services): Promise<boolean | null> {
  return withDueJob(services, "reminders", async (tx, job) => {
    const { until } = job.payload as { until: number };
    const { session } = await tx.job.delete({ where: { id: job.id }, include: { session: true } });
    if (session && services.clock() < plus(session.startsAt, -until)) {
      await tell(tx, services, await playerIdsIn(tx, session.id, "SEATED"), "REMINDER", session);
      if (until === 0) await announceSession(tx, services, "session.starting", session);
    }
    return true;
  });
}
