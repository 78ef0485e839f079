import { MINUTE, plus, SECOND } from "../../common/clock.ts";
import { queryIn, type Transaction } from "../../db/transaction.ts";
import type { Withdrawal, WithdrawalStep } from "../core/feature.ts";
import { ROWS_PER_UNIT } from "../core/feature.ts";
import { handleInTransaction, JobQueue } from "../core/jobs.ts";
import { discardPlans } from "../core/plans.sql.ts";
import type { Player } from "../core/player.ts";
import { actingAs, recordEvent } from "../core/record-event.ts";
import { actorOf, type Scope } from "../core/scope.ts";
import { perApp, withoutSender, type Services } from "../core/services.ts";
import { detachRows } from "../core/table-rules.sql.ts";
import { personalRulesOf } from "../core/table-rules.ts";
import { lockRow } from "../core/transactions.ts";

// A member may have thousands of sessions. Taking them out of all in one transaction would hold up everyone else on the
// embedded database, so it is done in short ones.

/** The first transaction does more, so that an ordinary member goes at one stroke. */
const UNITS = { first: 30, later: 5 };

type Task = { playerId: number; isDeleting: boolean; removesContent?: boolean };

/** The request does the work itself. Its job is for a server that stops halfway. */
const withdrawalJobs = new JobQueue<Task>("withdrawals");

const stepsOf = perApp(({ features }) =>
  features.flatMap((feature) => [
    ...(feature.withdrawalSteps ?? []),
    ...personalRulesOf([feature])
      .filter(({ onDelete }) => onDelete !== "AT_LAST")
      .map(
        (rule): WithdrawalStep =>
          async (tx, { player, isDeleting, limit }) =>
            isDeleting
              ? (await queryIn(tx, detachRows(rule, player.id, limit * ROWS_PER_UNIT))).length / ROWS_PER_UNIT
              : 0,
      ),
  ]),
);

const removalStepsOf = perApp(({ features }) =>
  features.flatMap(({ removableContent = [] }) => removableContent.map(({ remove }) => remove)),
);

/** Returns whether it has finished. What the steps do counts as the player's own doing, so everyone else is told. */
async function takeSteps(
  tx: Transaction,
  services: Services,
  { player, isDeleting, limit }: Withdrawal,
  removesContent = false,
): Promise<boolean> {
  for (const step of [...(removesContent ? removalStepsOf(services) : []), ...stepsOf(services)]) {
    const takeStep = (): Promise<number> => step(tx, { player, isDeleting, limit: Math.ceil(limit) }, services);
    for (let done; (done = await actingAs(tx, player, takeStep)) > 0;) {
      limit -= done;
      if (limit <= 0) return false;
    }
  }
  if (isDeleting) {
    await recordEvent(tx, services, "player.deleted", { player });
    await tx.player.delete({ where: { id: player.id } });
  }
  return true;
}

async function resume(
  tx: Transaction,
  services: Services,
  { playerId, isDeleting, removesContent }: Task,
): Promise<boolean> {
  await queryIn(tx, discardPlans());
  const player = await lockRow(tx, "players", playerId, "UPDATE");
  return (
    !player ||
    !(isDeleting || player.isSuspended) ||
    takeSteps(tx, services, { player, isDeleting, limit: UNITS.later }, removesContent)
  );
}

/** Lock the player's row before calling this, and call `finishWithdrawal` after the commit. */
export async function beginWithdrawal(
  tx: Transaction,
  services: Services,
  player: Player,
  task: Omit<Task, "playerId">,
): Promise<void> {
  const { isDeleting, removesContent } = task;
  if (await takeSteps(tx, services, { player, isDeleting, limit: UNITS.first }, removesContent)) return;
  await tx.player.update({ where: { id: player.id }, data: { isSuspended: true } });
  await withdrawalJobs.add(tx, { payload: { ...task, playerId: player.id }, runAt: plus(services.clock(), MINUTE) });
}

export async function finishWithdrawal(scope: Scope, playerId: number): Promise<void> {
  const services = withoutSender(scope);
  const { db } = services;
  for (const job of await db.client.job.findMany({ where: withdrawalJobs.having("playerId", playerId) })) {
    const { payload } = withdrawalJobs.read(job);
    while (!(await db.transaction((tx) => actingAs(tx, actorOf(scope), () => resume(tx, services, payload)))));
    await db.client.job.deleteMany({ where: { id: job.id } });
  }
}

export const withdrawalWorker = handleInTransaction(withdrawalJobs, {
  what: "withdrawal",
  interval: 10 * SECOND,
  retryDelay: () => MINUTE,
  async handle(tx, { payload }, services) {
    if (!(await resume(tx, services, payload))) await withdrawalJobs.add(tx, { payload, runAt: services.clock() });
  },
});
