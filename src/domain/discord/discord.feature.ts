import { HOUR, MINUTE, plus, SECOND } from "../../common/clock.ts";
import type { Transaction } from "../../db/database.ts";
import type { Session } from "../../db/generated/client.ts";
import { queryIn } from "../../db/run-sql.ts";
import { backOff, handleUnderLease } from "../core/jobs.ts";
import type { DiscordApp, Feature, Services, Worker } from "../core/services.ts";
import { closeEndedPosts, insertMissingPosts } from "./posts.sql.ts";
import { MERGE_TIME, postJobs, queueUpdates, updatePost } from "./posts.ts";
import { DiscordError } from "./rest.ts";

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
] as const;

async function updateSoon(tx: Transaction, { session }: { session: Session }, { clock }: Services): Promise<void> {
  if (session.visibility === "PUBLIC") await queueUpdates(tx, plus(clock(), MERGE_TIME), [{ sessionId: session.id }]);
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
  return {
    interval: 2 * SECOND,
    run: ({ db, clock }) =>
      db.transaction(async (tx) => {
        const due = [
          ...(await queryIn(tx, closeEndedPosts(clock()))),
          ...(await queryIn(tx, insertMissingPosts(app, clock()))),
        ];
        await queueUpdates(tx, clock(), due);
        return due.length > 0;
      }),
  };
}

/** After a refusal that only the operator can mend, the jobs wait for a restart. */
function sendUpdates(app: DiscordApp): Worker {
  let isStopped = false;
  const { interval, run } = handleUnderLease(postJobs, {
    what: "Discord post",
    interval: SECOND,
    lease: MINUTE,
    isSerial: true,
    retryDelay: backOff({ longest: HOUR, maxAttempts: 30 }),
    handle: ({ payload }, services) =>
      updatePost(services, app, payload.sessionId).catch((error: unknown) => {
        isStopped = error instanceof DiscordError && error.isFinal;
        if (isStopped) services.log.error("Discord posts stopped: run `guildhall discord register`, and restart");
        throw error;
      }),
  });
  return { interval, run: async (services) => !isStopped && run(services) };
}

export function createDiscordPosts(app: DiscordApp): Feature {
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
