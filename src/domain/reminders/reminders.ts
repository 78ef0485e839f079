import { groupBy } from "es-toolkit";
import { DAY, MINUTE, plus, SECOND } from "../../common/clock.ts";
import type { Session } from "../../db/generated/client.ts";
import type { Transaction } from "../../db/transaction.ts";
import type { Listeners } from "../core/feature.ts";
import { gatherUntilCommit } from "../core/gather.ts";
import { handleInTransaction, JobQueue } from "../core/jobs.ts";
import { recordEvent } from "../core/record-event.ts";
import type { Services } from "../core/services.ts";
import { lockRow } from "../core/transactions.ts";
import { queueNews } from "../sessions/news/queue-news.ts";
import { hostAndParticipantIds } from "../sessions/participants.ts";
import { onSeatChange, type SeatEvent } from "../sessions/seat-changes.ts";
import { hostIdsOf, isMoved, LAST_REMINDER_LEAD } from "../sessions/session-facts.ts";
import { describeTables, sitsAt } from "../tables/table-facts.ts";
import { namedTablesIn } from "../tables/table-reads.ts";

/** A reminder is due `lead` before the start. If it is delayed past `until` before the start, it is dropped. */
const WINDOWS = [
  { lead: DAY, until: LAST_REMINDER_LEAD },
  { lead: LAST_REMINDER_LEAD, until: 0 },
];

const MAX_ATTEMPTS = 10;

const reminderJobs = new JobQueue<{ until: number }>("reminders");

/** Adds a job for each reminder that is still ahead. Whom to remind is decided when it runs. */
const scheduleReminders = gatherUntilCommit<{ session: Session; wasMoved?: boolean }>((tx, { clock }, items) => {
  const jobs = items.flatMap(({ session, wasMoved }) =>
    WINDOWS.map(({ lead, until }) => ({
      payload: { until },
      runAt: plus(session.startsAt, -lead),
      sessionId: session.id,
    }))
      // A session that is moved into the next hour still gets its last reminder.
      .filter(({ runAt, payload }) => runAt >= clock() || (wasMoved && payload.until === 0)),
  );
  return reminderJobs.add(tx, ...jobs);
});

/** The hosts have had the last reminder, and anyone else gets it with the rest if it is still to be sent. */
const remindLatecomers = gatherUntilCommit<SeatEvent>(async (tx, services, events) => {
  for (const { session, playerId } of events) {
    if ((await tx.job.count({ where: { queue: reminderJobs.name, sessionId: session.id } })) === 0)
      await recordEvent(tx, services, "seat.reminderDue", { session, playerId });
  }
});

function isLatecomer({ kind, session, playerId }: SeatEvent, now: Date): boolean {
  const lead = session.startsAt.getTime() - now.getTime();
  const isInLastHour = lead > 0 && lead <= LAST_REMINDER_LEAD;
  return (kind === "SEATED" || kind === "PROMOTED") && isInLastHour && !hostIdsOf(session).includes(playerId);
}

async function remind(
  tx: Transaction,
  services: Services,
  session: Session,
  playerIds: number[],
  isLast: boolean,
): Promise<void> {
  const tables = await namedTablesIn(tx, session);
  const tablesOf = (playerId: number): string =>
    describeTables(tables.map((table) => ({ ...table, isOwn: sitsAt(table, { playerId, guestId: null }) }))) ?? "";
  for (const [detail, readerIds] of Object.entries(groupBy(playerIds, tablesOf)))
    queueNews(tx, services, readerIds, { topic: "reminder", session, isLast, detail: detail || null });
}

export const reminderListeners: Listeners = {
  ...onSeatChange((tx, event, services) => {
    if (isLatecomer(event, services.clock())) remindLatecomers(tx, services, event);
  }),
  "session.reminderDue": async (tx, { session, isLast }, services) =>
    remind(tx, services, session, await hostAndParticipantIds(tx, session, "SEATED"), isLast),
  "seat.reminderDue": (tx, { session, playerId }, services) => remind(tx, services, session, [playerId], true),
  "session.cancelled": (tx, { session }) => reminderJobs.cancelForSession(tx, session.id),
  "session.reinstated": (tx, { session }, services) => scheduleReminders(tx, services, { session }),
  "session.created": (tx, { session }, services) => scheduleReminders(tx, services, { session }),
  async "session.changed"(tx, { before, after }, services) {
    if (!isMoved(before, after) || after.isCancelled) return;
    await reminderJobs.cancelForSession(tx, after.id);
    scheduleReminders(tx, services, { session: after, wasMoved: true });
  },
  // The jobs would be deleted with their session anyway. Deleting them first waits for a running one that needs the
  // row.
  "session.deleted": (tx, { session }) => reminderJobs.cancelForSession(tx, session.id),
};

export const reminderWorker = handleInTransaction(reminderJobs, {
  what: "reminder",
  interval: 5 * SECOND,
  retryDelay: (attempts) => (attempts < MAX_ATTEMPTS ? MINUTE : null),
  async handle(tx, { sessionId, payload: { until } }, services) {
    // With the lock, a player who is being seated is either reminded here or finds this job gone.
    const session = await lockRow(tx, "sessions", sessionId, "NO KEY UPDATE");
    if (session && !session.isCancelled && services.clock() < plus(session.startsAt, -until))
      await recordEvent(tx, services, "session.reminderDue", { session, isLast: until === 0 });
  },
});
