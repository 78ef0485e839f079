import { readConfig, type Config } from "../app/config.ts";
import { Refusal, SetupError } from "../common/errors.ts";
import { DirectoryInUse } from "../db/embedded/directory-in-use.ts";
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
