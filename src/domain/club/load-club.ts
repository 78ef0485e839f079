import { Mutex } from "es-toolkit";
import { SECOND } from "../../common/clock.ts";
import type { Community } from "../../db/generated/client.ts";
import { Channel } from "../../db/messages/message-bus.ts";
import { clubSettingsOf } from "../core/club-settings.ts";
import type { Worker } from "../core/feature.ts";
import { perApp, withoutSender, type Services } from "../core/services.ts";

/** Tells every server to read the club's row again. */
export const clubChannel = new Channel<null>("club");

interface LoadedClub extends Partial<Pick<Community, "historyId">>, Pick<Community, "browserSecret"> {
  /** Loads take turns, so that an older one cannot finish last. */
  turns: Mutex;
}

export const loadedClubOf = perApp((services): LoadedClub => {
  clubChannel.listen(services.db.bus, "all", () => {
    loadClub(services).catch((error: unknown) => services.log.warn({ err: error }, "the settings were not reloaded"));
  });
  return { turns: new Mutex(), browserSecret: "" };
});

/** A backup has been restored under this server, so it does again what it did at its start. */
async function adoptRestoredClub(services: Services): Promise<void> {
  services.db.forgetTables();
  for (const feature of services.features) await feature.prepare?.(services);
}

/** Brings this server's settings up to date. */
export async function loadClub(asked: Services): Promise<void> {
  const services = withoutSender(asked);
  const loaded = loadedClubOf(services);
  await loaded.turns.acquire();
  try {
    const { settings, historyId, browserSecret } = await services.db.client.community.findFirstOrThrow();
    Object.assign(services.settings, clubSettingsOf(services.settings.locked, settings));
    if (loaded.historyId && loaded.historyId !== historyId) await adoptRestoredClub(services);
    Object.assign(loaded, { historyId, browserSecret });
  } finally {
    loaded.turns.release();
  }
}

/** This makes up for a load that failed, and notices a restore by the command. */
export const clubWorker: Worker = { interval: 10 * SECOND, run: loadClub };
