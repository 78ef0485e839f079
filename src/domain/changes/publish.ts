import { sortBy } from "es-toolkit";
import { DAY, MINUTE, plus, SECOND } from "../../common/clock.ts";
import { Channel } from "../../db/messages/message-bus.ts";
import { queryIn } from "../../db/transaction.ts";
import { logSideEffects } from "../core/change-log.ts";
import type { Listeners, Worker } from "../core/feature.ts";
import { lockQueue } from "../core/jobs.sql.ts";
import { recordEvent } from "../core/record-event.ts";
import { perApp, type Services } from "../core/services.ts";
import { deleteOldest, movePending, selectOnePending } from "./changes.sql.ts";

export const KEPT_DAYS = 90;
const BATCH_SIZE = 1000;

/** Tells every server that the log has grown. */
export const changeChannel = new Channel<null>("changes");

/**
 * Gives committed entries their places, and returns whether more may wait. Writes commit in any order, but these
 * transactions take turns. So a reader who sees an entry has been able to see all before it.
 */
async function publishBatch(services: Services): Promise<boolean> {
  if ((await services.db.query(selectOnePending())).length === 0) return false;
  return services.db.transaction(async (tx) => {
    await queryIn(tx, lockQueue("changes"));
    const changes = sortBy(await queryIn(tx, movePending(BATCH_SIZE)), ["id"]);
    changeChannel.publish(tx, 0, null);
    await recordEvent(tx, services, "changes.published", { changes });
    return changes.length === BATCH_SIZE;
  });
}

/** All who ask while a batch is under way share the next one. */
const publisherOf = perApp((services) => {
  let running: Promise<unknown> = Promise.resolve();
  let next: Promise<boolean> | null = null;
  function start(): Promise<boolean> {
    next = null;
    const batch = publishBatch(services);
    running = batch.catch(() => undefined);
    return batch;
  }
  return () => (next ??= running.then(start));
});

export function publishPending(services: Services): Promise<boolean> {
  return publisherOf(services)();
}

export const changeWorkers: Worker[] = [
  { interval: SECOND, run: publishPending },
  {
    interval: 10 * MINUTE,
    run: async ({ db, clock }) =>
      (await db.query(deleteOldest(plus(clock(), -KEPT_DAYS * DAY), BATCH_SIZE))).length > 0,
  },
];

export const changeListeners: Listeners = {
  "player.deletionBegun": (tx, { player: { id }, at }, services) =>
    logSideEffects(tx, services, "Player", "deleted", { ids: [id], actorId: null, at, heldFor: id }),
};
