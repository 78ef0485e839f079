import { HOUR, MINUTE, plus } from "../common/clock.ts";
import { vacuumEmbedded } from "../db/vacuum.ts";
import { cleanUpWorker } from "../domain/admin/clean-up.ts";
import { BACKUPS, backupWorker } from "../domain/club/daily-backups.ts";
import type { Feature } from "../server/feature.ts";

export const maintenanceFeature: Feature = {
  tables: {
    jobs: { limitedBy: "Each is deleted when it is done." },
    event_batches: { limitedBy: "They are kept for an hour." },
    plugin_migrations: { limitedBy: "Only a plug-in adds them." },
  },
  outsideServices: [BACKUPS],
  workers: [cleanUpWorker, backupWorker, { interval: 10 * MINUTE, run: ({ db }) => vacuumEmbedded(db.connection) }],
  // The relay keeps real time, even where the app's clock is a test's.
  cleanUp: (tx) => tx.eventBatch.deleteMany({ where: { createdAt: { lt: plus(new Date(), -HOUR) } } }),
};
