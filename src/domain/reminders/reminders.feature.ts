import { DAY, MINUTE, plus, SECOND } from "../../common/clock.ts";
import type { Transaction } from "../../db/database.ts";
import type { Session } from "../../db/generated/client.ts";
import { handleInTransaction, JobQueue } from "../core/jobs.ts";
import { recordEvent } from "../core/record-event.ts";
import type { Feature, Services } from "../core/services.ts";
import { lockRow } from "../core/transactions.ts";
import { onSeatChange, type SeatEvent } from "../sessions/seat-changes.ts";
import { hostIdsOf, isMoved, LAST_REMINDER_LEAD } from "../sessions/session-facts.ts";

/** A reminder is due `lead` before the start. If it is delayed past `until` before the start, it is dropped. */
const WINDOWS = [
  { lead: DAY, until: LAST_REMINDER_LEAD },
  { lead: LAST_REMINDER_LEAD, until: 0 },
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

/** The hosts have had the last reminder, and anyone else gets it with the rest if it is still to be sent. */
async function remindLatecomer(
  tx: Transaction,
  { kind, session, playerId }: SeatEvent,
  services: Services,
): Promise<void> {
  const lead = session.startsAt.getTime() - services.clock().getTime();
  if ((kind !== "SEATED" && kind !== "PROMOTED") || lead <= 0 || lead > LAST_REMINDER_LEAD) return;
  if (hostIdsOf(session).includes(playerId)) return;
  if ((await tx.job.count({ where: { queue: reminderJobs.name, sessionId: session.id } })) > 0) return;
  await recordEvent(tx, services, "seat.reminderDue", { session, playerId });
}

export const reminders: Feature = {
  // That statement leaves the last hour before a session to the full transaction.
  ignoresQuickSeats: true,
  listeners: {
    ...onSeatChange(remindLatecomer),
    "session.cancelled": (tx, { session }) => reminderJobs.cancelForSession(tx, session.id),
    "session.reinstated": (tx, { session }, { clock }) => scheduleReminders(tx, session, clock()),
    "session.created": (tx, { session }, { clock }) => scheduleReminders(tx, session, clock()),
    async "session.changed"(tx, { before, after }, { clock }) {
      if (!isMoved(before, after) || after.isCancelled) return;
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
        // With the lock, a player who is being seated is either reminded here or finds this job gone.
        const session = await lockRow(tx, "sessions", sessionId ?? 0, "NO KEY UPDATE");
        if (session && !session.isCancelled && services.clock() < plus(session.startsAt, -until))
          await recordEvent(tx, services, "session.reminderDue", { session, isLast: until === 0 });
      },
    }),
  ],
};
