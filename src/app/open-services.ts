import type { Logger } from "pino";
import type { Clock } from "../common/clock.ts";
import { openDatabase } from "../db/open-database.ts";
import { installBuiltInGames } from "../domain/arcade/install.ts";
import type { Feature, Services } from "../domain/core/services.ts";
import { createServices } from "../domain/create-services.ts";
import { fillTitleKeys } from "../domain/sessions/title-keys.ts";
import type { Config } from "./config.ts";

/** Opens and migrates the database. The caller closes it. */
export async function openServices(
  config: Config,
  clock: Clock,
  log: Logger,
  features: Feature[] = [],
): Promise<Services> {
  const db = await openDatabase(config.database, { limitsSenders: config.limitsRates });
  try {
    await db.joinPeers((error) => log.warn({ err: error }, "events could not be shared with other servers"));
    const services = createServices({ db, clock, log, settings: config.settings, features }, config.limitsRates);
    await installBuiltInGames(services);
    await fillTitleKeys(db);
    return services;
  } catch (error) {
    await db.close();
    throw error;
  }
}
