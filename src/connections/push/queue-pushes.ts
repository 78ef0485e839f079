import { difference } from "es-toolkit";
import { queryIn } from "../../db/transaction.ts";
import type { Listeners } from "../../domain/core/feature.ts";
import { JobQueue } from "../../domain/core/jobs.ts";
import { selectDevicesOf } from "./push.sql.ts";

/** A job holds only ids, so a push whose device, account or notification is gone meanwhile is never sent. */
export const pushJobs = new JobQueue<{ notificationId: number; subscriptionId: number }>("push");

export const pushListeners: Listeners = {
  async "notifications.created"(tx, { notifications, hints }, { clock }) {
    // The last hour's reminder would reach an inbox too late, but not a phone.
    const kinds = notifications[0]?.kind === "REMINDER" ? ["REMINDER"] : hints.kinds;
    if (kinds.length === 0) return;
    const idOf = new Map(notifications.map(({ playerId, id }) => [playerId, id]));
    const devices = await queryIn(tx, selectDevicesOf([...idOf.keys()]));
    const jobs = devices
      .filter(({ mutedKinds }) => difference(kinds, mutedKinds ?? []).length > 0)
      .map(({ id, playerId }) => ({
        payload: { notificationId: idOf.get(playerId) as number, subscriptionId: id },
        runAt: clock(),
        // News of a seat overtakes an announcement to thousands.
        priority: kinds.includes("ANNOUNCEMENT") ? -1 : 0,
      }));
    pushJobs.addAtCommit(tx, ...jobs);
  },
};
