import { DAY, HOUR, MINUTE, plus, SECOND } from "../../common/clock.ts";
import type { Transaction } from "../../db/database.ts";
import type { Session } from "../../db/generated/client.ts";
import { handleInTransaction, JobQueue } from "../core/jobs.ts";
import { recordEvent } from "../core/record-event.ts";
import type { Feature } from "../core/services.ts";
import { isMoved } from "../sessions/session-facts.ts";

/** A reminder is due `lead` before the start. If it is delayed past `until` before the start, it is dropped. */
const WINDOWS = [
  { lead: DAY, until: HOUR },
  { lead: HOUR, until: 0 },
];

const MAX_ATTEMPTS = 10;

const reminderJobs = new JobQueue<{ until: number }>("reminders");

/** Adds a job for each reminder that is still ahead. Whom to remind is decided when it runs. */
async function scheduleReminders(
  tx: Transaction,
  session: Session,
  now: Date,
  { wasMoved = false } = {},
): Promise<void> {
  for (const { lead, until } of WINDOWS) {
    const runAt = plus(session.startsAt, -lead);
    // A session that is moved into the next hour still gets its last reminder.
    if (runAt >= now || (wasMoved && until === 0))
      await reminderJobs.add(tx, { payload: { until }, runAt, sessionId: session.id });
  }
}

export const reminders: Feature = {
  listeners: {
    "session.created": (tx, { session }, { clock }) => scheduleReminders(tx, session, clock()),
    async "session.changed"(tx, { before, after }, { clock }) {
      if (!isMoved(before, after)) return;
      await reminderJobs.cancelForSession(tx, after.id);
      await scheduleReminders(tx, after, clock(), { wasMoved: true });
    },
    // The jobs would be deleted with their session anyway. Deleting them first waits for a running one that needs the
    // row.
    "session.deleted": (tx, { session }) => reminderJobs.cancelForSession(tx, session.id),
  },
  workers: [
    handleInTransaction(reminderJobs, {
      what: "reminder",
      interval: 5 * SECOND,
      retryDelay: (attempts) => (attempts < MAX_ATTEMPTS ? MINUTE : null),
      async handle(tx, { sessionId, payload: { until } }, services) {
        const session = await tx.session.findUnique({ where: { id: sessionId ?? 0 } });
        if (session && services.clock() < plus(session.startsAt, -until))
          await recordEvent(tx, services, "session.reminderDue", { session, isLast: until === 0 });
      },
    }),
  ],
};
