import type { Logger } from "pino";
import type { Clock } from "../common/clock.ts";
import { openDatabase } from "../db/open-database.ts";
import { installBuiltInGames } from "../domain/arcade/install.ts";
import type { Mailer } from "../domain/core/mailer.ts";
import type { Feature, Services } from "../domain/core/services.ts";
import { createServices } from "../domain/create-services.ts";
import { fillKeys } from "../domain/fill-keys.ts";
import { createSmtpMailer } from "../connections/mail/smtp.ts";
import type { Config } from "./config.ts";

/** Opens and migrates the database. The caller closes it. */
export async function openServices(
  config: Config,
  clock: Clock,
  log: Logger,
  { features = [], mailer }: { features?: Feature[]; mailer?: Mailer } = {},
): Promise<Services> {
  const db = await openDatabase(config.database, { limitsSenders: config.limitsRates });
  try {
    await db.joinPeers((error) => log.warn({ err: error }, "events could not be shared with other servers"));
    const { settings, smtp, limitsRates } = config;
    const base = { db, clock, log, settings, features, mailer: mailer ?? (smtp && (await createSmtpMailer(smtp))) };
    const services = createServices(base, limitsRates);
    await installBuiltInGames(services);
    await fillKeys(db);
    return services;
  } catch (error) {
    await db.close();
    throw error;
  }
}
