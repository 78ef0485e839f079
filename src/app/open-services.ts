import type { Logger } from "pino";
import type { Clock } from "../common/clock.ts";
import { createSmtpMailer } from "../connections/mail/smtp.ts";
import { openDatabase } from "../db/open-database.ts";
import { loadClub } from "../domain/club/load-club.ts";
import type { Mailer } from "../domain/core/mailer.ts";
import { RateLimits } from "../domain/core/rate-limits.ts";
import type { Services } from "../domain/core/services.ts";
import type { Feature } from "../server/feature.ts";
import type { Config } from "./config.ts";
import { BUILT_IN_FEATURES } from "./features.ts";

/** Opens and migrates the database. The caller closes it. */
export async function openServices(
  config: Config,
  clock: Clock,
  log: Logger,
  { features = BUILT_IN_FEATURES, mailer }: { features?: Feature[]; mailer?: Mailer } = {},
): Promise<Services> {
  const db = await openDatabase(config.database, { limitsSenders: config.limitsRates });
  try {
    await db.joinPeers((error) => log.warn({ err: error }, "events could not be shared with other servers"));
    const { settings, smtp, limitsRates } = config;
    const setup = { settings, mailer: mailer ?? (smtp && (await createSmtpMailer(smtp, settings))) };
    const services: Services = {
      ...setup,
      db,
      clock,
      log,
      features: features.map((feature) => (feature.configure ? { ...feature, ...feature.configure(setup) } : feature)),
      rateLimits: new RateLimits(
        db,
        features.flatMap(({ budgets = [] }) => budgets),
        limitsRates,
      ),
      appState: new Map(),
    };
    await loadClub(services);
    for (const feature of features) await feature.prepare?.(services);
    return services;
  } catch (error) {
    await db.close();
    throw error;
  }
}
