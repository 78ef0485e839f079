import { existsSync } from "node:fs";
import { type Config, readConfig } from "../app/config.ts";
import { createLogger } from "../app/logger.ts";
import { openServices } from "../app/open-services.ts";
import { systemClock } from "../common/clock.ts";
import { Refusal, SetupError } from "../common/errors.ts";
import { DirectoryInUse } from "../db/embedded/directory-in-use.ts";
import type { Services } from "../domain/core/services.ts";
import { readEnvironment } from "./read-environment.ts";
import { tuneHeapForDatabase } from "./tune-heap.ts";

/** Runs a command's work. `whileServing` says how to do the same job when a server holds the embedded database. */
export async function runCommand(whileServing: string, work: (config: Config) => Promise<void>): Promise<void> {
  try {
    const config = readConfig(await readEnvironment());
    tuneHeapForDatabase(config.database);
    await work(config);
  } catch (error) {
    if (error instanceof DirectoryInUse) throw new SetupError(`${error.message}\n${whileServing}`);
    throw error instanceof Refusal ? new SetupError(error.message) : error;
  }
}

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
