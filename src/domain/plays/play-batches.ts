import { chunk } from "es-toolkit";
import { MINUTE, SECOND } from "../../common/clock.ts";
import { queryIn, type Transaction } from "../../db/transaction.ts";
import { backOff, handleInTransaction, JobQueue } from "../core/jobs.ts";
import { discardPlans } from "../core/plans.sql.ts";
import { recordEvent } from "../core/record-event.ts";
import type { Services } from "../core/services.ts";
import { lockRow } from "../core/transactions.ts";
import {
  deleteOwnHistory,
  disownResults,
  eraseHiddenDetails,
  lockPlays,
  reclaimResults,
  updateConfirmed,
  type PlayIds,
} from "./play-batches.sql.ts";
import { queueReplays } from "./rating-replays.ts";

// One member can be in tens of thousands of plays, and the embedded database has one connection. So a change to all of
// them is made in batches: the first at once, and the rest in the background.

export const BATCH_SIZE = 100;

/** Tasks are stored in jobs, so never rename one. */
type Task = "recheck" | "disown" | "reclaim" | "delete";

type Work = { task: Task; playerId: number; loggerId?: number };

const batchJobs = new JobQueue<Work & { playIds: number[] }>("play-batches");

/** Drops the confirmations of locked plays whose results have changed, and returns the games for which they counted. */
export async function dropConfirmations(tx: Transaction, playIds: number[]): Promise<{ gameId: number }[]> {
  await tx.playConfirmation.deleteMany({ where: { playId: { in: playIds } } });
  return queryIn(tx, updateConfirmed(playIds));
}

/** Takes a member's name off locked plays, or puts it back. It returns what `dropConfirmations` does. */
export async function changeName(
  tx: Transaction,
  task: "disown" | "reclaim",
  playerId: number,
  playIds: number[],
): Promise<{ gameId: number }[]> {
  const changed = await queryIn(tx, (task === "disown" ? disownResults : reclaimResults)(playerId, playIds));
  return dropConfirmations(
    tx,
    changed.map(({ playId }) => playId),
  );
}

async function runBatch(tx: Transaction, services: Services, { task, playerId }: Work, ids: number[]): Promise<void> {
  await queryIn(tx, discardPlans());
  const player = await lockRow(tx, "players", playerId, "KEY SHARE");
  await queryIn(tx, lockPlays(ids));
  if (task === "delete")
    for (const change of [deleteOwnHistory(playerId, ids), eraseHiddenDetails(ids)]) await queryIn(tx, change);
  else if (task === "recheck") await queueReplays(tx, services, await queryIn(tx, updateConfirmed(ids)));
  else if (player) await queueReplays(tx, services, await changeName(tx, task, playerId, ids));
  if (task !== "delete") await recordEvent(tx, services, "plays.changed", { playIds: ids });
}

/** Does the work on the selected plays, and returns how many they are. */
export async function inBatches(tx: Transaction, services: Services, work: Work, selected: PlayIds): Promise<number> {
  const ids = (await queryIn(tx, selected))[0]?.ids ?? [];
  const [first, ...rest] = chunk(ids, BATCH_SIZE);
  if (first) await runBatch(tx, services, work, first);
  await batchJobs.add(tx, ...rest.map((playIds) => ({ payload: { ...work, playIds }, runAt: services.clock() })));
  return ids.length;
}

/** Drops what is left to do of a member's last word on one logger's plays. */
export async function cancelBatches(tx: Transaction, playerId: number, loggerId: number): Promise<void> {
  await tx.job.deleteMany({
    where: { AND: [batchJobs.having("playerId", playerId), batchJobs.having("loggerId", loggerId)] },
  });
}

/**
 * Takes an account that is about to be deleted out of one batch of plays, and returns whether any may be left. The
 * foreign keys would do that for all of them in one statement, which takes seconds for tens of thousands.
 */
export async function releasePlays(tx: Transaction, services: Services, playerId: number): Promise<boolean> {
  const logged = await tx.play.findMany({ where: { loggedById: playerId }, select: { id: true }, take: BATCH_SIZE });
  const loggedIds = logged.map(({ id }) => id);
  await runBatch(tx, services, { task: "delete", playerId }, loggedIds);
  await tx.play.updateMany({ where: { id: { in: loggedIds } }, data: { loggedById: null } });
  if (logged.length === BATCH_SIZE) return true;

  const named = await tx.playResult.findMany({ where: { playerId }, take: BATCH_SIZE });
  const where = { playerId, playId: { in: named.map(({ playId }) => playId) } };
  await tx.playResult.updateMany({ where, data: { playerId: null } });
  await queueReplays(tx, services, named);
  return named.length === BATCH_SIZE;
}

export const batchWorker = handleInTransaction(batchJobs, {
  what: "change to a member's plays",
  interval: SECOND,
  retryDelay: backOff({ longest: 10 * MINUTE, maxAttempts: Infinity }),
  handle: (tx, { payload }, services) => runBatch(tx, services, payload, payload.playIds),
});
