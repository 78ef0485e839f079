import { sortBy, uniqBy } from "es-toolkit";
import { MINUTE, plus, SECOND } from "../../common/clock.ts";
import type { Session } from "../../db/generated/client.ts";
import type { Transaction } from "../../db/transaction.ts";
import type { Listeners } from "../core/feature.ts";
import { gatherUntilCommit } from "../core/gather.ts";
import { backOff, handleInTransaction, JobQueue } from "../core/jobs.ts";
import type { Player } from "../core/player.ts";
import type { Services } from "../core/services.ts";
import { isOver, isPlayNow, seatsLeft } from "../sessions/session-facts.ts";
import { DROPPED_OUT, SESSION_FILLED } from "./host-news-kinds.ts";
import { type SeatNews, tellHosts } from "./tell-hosts.ts";

/** News waits this long, so that a slip of the finger which is put right tells no one. */
const GRACE = 15 * SECOND;
/** After a message about a session, further news of it is saved up for this long. */
const PAUSE = 30 * MINUTE;

const seatNewsJobs = new JobQueue<{ news: SeatNews[] }>("host news");

/** An item with no news says that the session has been deleted, as when its last player leaves with their account. */
const queueSeatNews = gatherUntilCommit<{ sessionId: number; news: SeatNews | null }>((tx, { clock }, items) => {
  const deletedIds = new Set(items.filter(({ news }) => !news).map(({ sessionId }) => sessionId));
  const jobs = items.flatMap(({ sessionId, news }) =>
    news && !deletedIds.has(sessionId) ? { sessionId, payload: { news: [news] }, runAt: plus(clock(), GRACE) } : [],
  );
  seatNewsJobs.addAtCommit(tx, ...jobs);
});

function noteIfFull(
  tx: Transaction,
  { session, actor }: { session: Session; actor: Player },
  services: Services,
): void {
  // Everyone in a session that starts now is told at once.
  if (seatsLeft(session) === 0 && !isPlayNow(session))
    queueSeatNews(tx, services, { sessionId: session.id, news: { actorId: actor.id, leaverId: null } });
}

export const hostNewsListeners: Listeners = {
  "seat.left": (tx, { session, playerId, actor, hadSeat }, services) =>
    hadSeat && queueSeatNews(tx, services, { sessionId: session.id, news: { actorId: actor.id, leaverId: playerId } }),
  "seat.joined": (tx, event, services) => event.status === "SEATED" && noteIfFull(tx, event, services),
  "seat.added": noteIfFull,
  "guest.added": noteIfFull,
  "session.deleted": (tx, { session }, services) => queueSeatNews(tx, services, { sessionId: session.id, news: null }),
};

/** The start of the session cuts a pause short, since hosts then need to know who is missing. */
async function endOfPause(tx: Transaction, { id, startsAt }: Session): Promise<Date | null> {
  const last = await tx.notification.findFirst({
    where: { subjectType: "Session", subjectId: id, kind: { in: [DROPPED_OUT.name, SESSION_FILLED.name] } },
    orderBy: { id: "desc" },
  });
  if (!last) return null;
  const end = plus(last.createdAt, PAUSE);
  return last.createdAt < startsAt && startsAt < end ? startsAt : end;
}

export const hostNewsWorker = handleInTransaction(seatNewsJobs, {
  what: "news for hosts",
  interval: 5 * SECOND,
  retryDelay: backOff({ longest: PAUSE, maxAttempts: 8 }),
  async handle(tx, job, services) {
    const now = services.clock();
    const session = await tx.session.findUniqueOrThrow({ where: { id: job.sessionId as number } });
    // A regular who joins or leaves changes every date of a series, and that is one message.
    const dates = session.seriesId
      ? await tx.session.findMany({
          where: { seriesId: session.seriesId, jobs: { some: { queue: seatNewsJobs.name } } },
        })
      : [];
    const all = sortBy(
      uniqBy([session, ...dates], ({ id }) => id),
      ["startsAt"],
    );
    const jobs = sortBy(
      [
        job,
        ...(await seatNewsJobs.takeOfSessions(
          tx,
          all.map(({ id }) => id),
        )),
      ],
      ["id"],
    );
    const coming = all
      .filter((date) => !isOver(date, now))
      .map((date) => {
        const news = jobs.flatMap(({ sessionId, payload }) => (sessionId === date.id ? payload.news : []));
        return { session: date, news: uniqBy(news, ({ actorId, leaverId }) => `${actorId} ${leaverId}`) };
      });
    const runAt = coming[0] && (await endOfPause(tx, coming[0].session));
    if (!runAt || runAt <= now) return tellHosts(tx, services, coming);
    await seatNewsJobs.add(
      tx,
      ...coming.map(({ session, news }) => ({ sessionId: session.id, payload: { news }, runAt })),
    );
  },
});
