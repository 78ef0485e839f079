import { MINUTE, SECOND } from "../common/clock.ts";
import { backUpDaily } from "../db/backup/kept-backups.ts";
import { tidyEmbedded } from "../db/tidy.ts";
import { abandonOrphans } from "./ballwar/lease.ts";
import { cleanUp } from "./clean-up.ts";
import type { Services } from "./core/scope.ts";
import { sendNextReminder } from "./sessions/reminders.ts";
import { deliverNext } from "./webhooks/deliver.ts";
import { receiversOf } from "./webhooks/receivers.ts";

export interface Chore {
  interval: number;
  /** Does one piece of work, and returns true if there may be more. */
  run: () => Promise<unknown>;
}

/** The work that no request asks for. Each runs by itself, so that a slow receiver delays no reminder. */
export function chores(services: Services): Chore[] {
  return [
    { interval: 5 * SECOND, run: () => sendNextReminder(services) },
    ...receiversOf(services.settings).map((receiver) => ({
      interval: SECOND,
      run: () => deliverNext(services, receiver),
    })),
    { interval: 2 * SECOND, run: () => abandonOrphans(services) },
    { interval: MINUTE, run: () => cleanUp(services) },
    { interval: 10 * MINUTE, run: () => backUpDaily(services.db.connection, services.clock()) },
    { interval: 10 * MINUTE, run: () => tidyEmbedded(services.db.connection) },
  ];
}
