import { readConfig, SETTING_NAMES, type Environment } from "../app/config.ts";
import { createGuildhall, type Guildhall, type GuildhallOptions } from "../app/create-guildhall.ts";
import { SECOND } from "../common/clock.ts";
import { SetupError } from "../common/errors.ts";
import { VERSION } from "../common/package.ts";
import { tuneHeapForDatabase } from "./tune-heap.ts";

const SHUTDOWN_GRACE = 20 * SECOND;

export async function serve(environment: Environment): Promise<void> {
  for (const name of Object.keys(environment)) {
    if (name.startsWith("GUILDHALL_") && !SETTING_NAMES.includes(name))
      console.warn(`${name} is not a setting, and is ignored.`);
  }
  await serveUntilSignal({ settings: environment }, ({ setupCode, config }) => {
    const when = config.settings.isExposed ? "and" : "and unless it is made on this machine, it";
    const note = `The first sign-up makes the admin, ${when} needs this code: ${setupCode}`;
    return Promise.resolve(setupCode === null ? [] : [note]);
  });
}

/** `prepare` runs before the server listens, and returns lines to print under the address. */
export async function serveUntilSignal(
  options: GuildhallOptions,
  prepare: (app: Guildhall) => Promise<string[]>,
): Promise<void> {
  tuneHeapForDatabase(readConfig(options.settings ?? {}).database);
  // The handlers are never removed, because npm forwards the Ctrl+C that the terminal has already delivered.
  const signal = new Promise((resolve) => ["SIGINT", "SIGTERM", "SIGHUP"].forEach((name) => process.on(name, resolve)));
  const app = await createGuildhall(options);
  const { config, services } = app;
  try {
    const notes = await prepare(app);
    const address = await app.start();
    services.log.info({ version: VERSION, node: process.version, timeZoneData: process.versions.tz }, "started");
    const url = config.settings.publicUrl ?? address;
    const data = "url" in config.database ? "PostgreSQL" : config.database.directory;
    const lines = [
      `Web app     ${url}`,
      `API         ${url}/graphql`,
      `Playground  ${url}/playground`,
      `Data        ${data}`,
      ...notes,
    ];
    console.log([`Guildhall is listening at ${address}`, ...lines].join("\n  "));
    const crash = await Promise.race([signal.then(() => null), services.db.connection.crash]);
    if (crash !== null) {
      services.log.fatal({ cause: crash }, "the embedded database stopped");
      throw new SetupError(`The embedded database stopped: ${crash}. Put that right, and start Guildhall again.`);
    }
  } finally {
    setTimeout(giveUp, SHUTDOWN_GRACE).unref();
    await app.stop();
  }
}

function giveUp(): void {
  console.error(`Requests were still running after ${SHUTDOWN_GRACE / SECOND} seconds, and were cut off.`);
  process.exit(1);
}
