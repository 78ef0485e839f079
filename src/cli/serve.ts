import { SECOND, systemClock } from "../common/clock.ts";
import { SetupError } from "../common/errors.ts";
import { VERSION } from "../common/package.ts";
import { type App, startApp } from "./app.ts";
import { type Config, readConfig, SETTING_NAMES } from "./config.ts";
import { createLogger } from "./logger.ts";
import { readEnvironment } from "./read-environment.ts";
import { tuneHeapForServing } from "./tune-heap.ts";

const SHUTDOWN_GRACE = 20 * SECOND;

export async function serve(): Promise<void> {
  const environment = readEnvironment();
  for (const name of Object.keys(environment)) {
    if (name.startsWith("GUILDHALL_") && !SETTING_NAMES.includes(name))
      console.warn(`${name} is not a setting, and is ignored.`);
  }
  await serveUntilSignal(readConfig(environment), (app) =>
    Promise.resolve(
      app.setupCode === null ? [] : [`The first sign-up makes the admin, and needs this code: ${app.setupCode}`],
    ),
  );
}

/** `prepare` runs once the app is up, and returns lines to print under the address. */
export async function serveUntilSignal(config: Config, prepare: (app: App) => Promise<string[]>): Promise<void> {
  tuneHeapForServing();
  // The handlers stay: npm forwards the Ctrl+C that the terminal has already delivered.
  const signal = new Promise((resolve) => ["SIGINT", "SIGTERM", "SIGHUP"].forEach((name) => process.on(name, resolve)));
  const logger = createLogger(config.logLevel);
  const app = await startApp(config, systemClock, logger);
  logger.info({ version: VERSION, node: process.version, timeZoneData: process.versions.tz }, "started");
  try {
    const notes = await prepare(app);
    app.startChores();
    const url = config.settings.publicUrl ?? app.url;
    const data = "url" in config.database ? "PostgreSQL" : config.database.directory;
    const lines = [
      `Web app     ${url}`,
      `API         ${url}/graphql`,
      `Playground  ${url}/playground`,
      `Data        ${data}`,
      ...notes,
    ];
    console.log([`Guildhall is listening at ${app.url}`, ...lines].join("\n  "));
    const crash = await Promise.race([signal.then(() => null), app.services.db.connection.crash]);
    if (crash !== null) {
      logger.fatal({ cause: crash }, "the embedded database stopped");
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
