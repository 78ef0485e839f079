import { existsSync } from "node:fs";
import { createLogger } from "../app/logger.ts";
import { openServices } from "../app/open-services.ts";
import { systemClock } from "../common/clock.ts";
import type { Services } from "../domain/core/services.ts";
import { runCommand } from "./run-command.ts";

/** Does what `runCommand` does, with the database opened and migrated. */
export function withServices(whileServing: string, work: (services: Services) => Promise<void>): Promise<void> {
  return runCommand(whileServing, async (config) => {
    const { database } = config;
    // The likely cause is that the command was run in another directory than the server.
    if ("directory" in database && !existsSync(database.directory)) {
      console.warn(`There is no database at ${database.directory}, so a new one is made there.`);
    }
    const services = await openServices(config, systemClock, createLogger("warn"));
    await work(services).finally(() => services.db.close());
  });
}
