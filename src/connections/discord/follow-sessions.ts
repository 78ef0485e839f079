import { uniq } from "es-toolkit";
import { HOUR, MINUTE, plus, SECOND } from "../../common/clock.ts";
import type { Session } from "../../db/generated/client.ts";
import { queryIn, type Transaction } from "../../db/transaction.ts";
import type { Listeners, Worker } from "../../domain/core/feature.ts";
import { gatherUntilCommit } from "../../domain/core/gather.ts";
import { backOff, handleUnderLease } from "../../domain/core/jobs.ts";
import type { DiscordApp, Services } from "../../domain/core/services.ts";
import { closeEndedPosts, insertMissingPosts, selectUnsettledPosts, takeDueRetries } from "./posts.sql.ts";
import { MERGE_TIME, postJobs, queueUpdates, updatePosts } from "./posts.ts";

const EVENTS_THAT_SHOW = [
  "session.deleted",
  "session.cancelled",
  "session.reinstated",
  "session.rosterChanged",
  "seat.joined",
  "seat.left",
  "seat.added",
  "seat.removed",
  "seat.promoted",
  "guest.added",
  "guest.removed",
  "table.opened",
  "table.changed",
  "table.deleted",
] as const;

const queueAtCommit = gatherUntilCommit<number>((tx, { clock }, ids) =>
  postJobs.addAtCommit(
    tx,
    ...uniq(ids).map((sessionId) => ({ payload: { sessionId }, runAt: plus(clock(), MERGE_TIME) })),
  ),
);

function updateSoon(tx: Transaction, { session }: { session: Session }, services: Services): void {
  if (session.visibility === "PUBLIC") queueAtCommit(tx, services, session.id);
}

async function updateAllIfRenamed(
  tx: Transaction,
  { before, after }: Record<"before" | "after", { name: string }>,
  { clock }: Services,
): Promise<void> {
  if (before.name === after.name) return;
  await queueUpdates(tx, plus(clock(), MERGE_TIME), await tx.discordPost.findMany({ where: { isOpen: true } }));
}

/** Time alone makes a post due, as when a series' date ends, so posts are looked for rather than made by a listener. */
function findWork(app: DiscordApp): Worker {
  let hasCaughtUp = false;
  return {
    interval: 2 * SECOND,
    async run({ db, clock }) {
      const foundAny = await db.transaction(async (tx) => {
        const due = [
          ...(hasCaughtUp ? [] : await queryIn(tx, selectUnsettledPosts())),
          ...(await queryIn(tx, takeDueRetries(clock()))),
          ...(await queryIn(tx, closeEndedPosts(clock()))),
          ...(await queryIn(tx, insertMissingPosts(app, clock()))),
        ];
        await queueUpdates(tx, clock(), due);
        return due.length > 0;
      });
      hasCaughtUp = true;
      return foundAny;
    },
  };
}

/** A second's rest after each refusal keeps a server far below the number that Discord bans. */
function sendUpdates(app: DiscordApp): Worker {
  let restsUntil = new Date(0);
  const { interval, run } = handleUnderLease(postJobs, {
    what: "Discord post",
    interval: SECOND,
    lease: MINUTE,
    isSerial: true,
    retryDelay: backOff({ longest: HOUR, maxAttempts: 30 }),
    async handle({ payload }, services) {
      if (!(await updatePosts(services, app, payload.sessionId))) restsUntil = plus(services.clock(), SECOND);
    },
  });
  return { interval, run: async (services) => services.clock() >= restsUntil && run(services) };
}

export function followSessions(app: DiscordApp): { listeners: Listeners; workers: Worker[] } {
  return {
    listeners: {
      ...Object.fromEntries(EVENTS_THAT_SHOW.map((type) => [type, updateSoon])),
      // A session that was private has no post yet.
      "session.changed": (tx, { before }, services) => updateSoon(tx, { session: before }, services),
      "player.changed": updateAllIfRenamed,
      "game.changed": updateAllIfRenamed,
      "game.merged": (tx, { dropped, kept }, services) =>
        updateAllIfRenamed(tx, { before: dropped, after: kept }, services),
    },
    workers: [findWork(app), sendUpdates(app)],
  };
}
