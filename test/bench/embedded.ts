import { execFileSync } from "node:child_process";
import { printTable } from "./report.ts";
import { CLUB_SCALE, community } from "./seed.ts";
import { COMMAND, scratchDirectory, startGuildhall } from "./servers.ts";

/** Copies a PostgreSQL's community to an embedded database, and returns that one's settings. */
export function largeClub(DATABASE_URL: string, command = COMMAND) {
  const [cwd, env] = [scratchDirectory(), { GUILDHALL_DATA_DIR: scratchDirectory() }];
  execFileSync(process.execPath, [command, "backup", "backup"], { cwd, env: { DATABASE_URL } });
  execFileSync(process.execPath, [command, "restore", "backup"], { cwd, env });
  return env;
}

async function secondsToStart(env) {
  const started = performance.now();
  const server = await startGuildhall(env);
  const seconds = (performance.now() - started) / 1000;
  await server.stop();
  return `${seconds.toFixed(1)} s`;
}

export async function benchEmbedded() {
  const [postgres, embedded] = [
    { DATABASE_URL: await community(CLUB_SCALE) },
    { GUILDHALL_DATA_DIR: scratchDirectory() },
  ];
  const starts = {
    "embedded, the first time": await secondsToStart(embedded),
    "embedded, later": await secondsToStart(embedded),
    PostgreSQL: await secondsToStart(postgres),
  };
  printTable("Time to start", [starts]);
}
