import { execFileSync } from "node:child_process";
import { inTurns, runLoad } from "./load.ts";
import { middle, printTable } from "./report.ts";
import { CLUB_SCALE, community } from "./seed.ts";
import { COMMAND, scratchDirectory, startGuildhall } from "./servers.ts";
import { draw, WORKLOADS } from "./workloads.ts";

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

export async function benchEmbedded({ rounds, seconds }) {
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

  // So few players would use up their budgets.
  const server = await startGuildhall({ ...largeClub(postgres.DATABASE_URL), GUILDHALL_RATE_LIMIT: "off" });
  const rows = [];
  for (const [work, workload] of Object.entries(WORKLOADS)) {
    const { ours } = await inTurns(rounds, {
      ours: () => runLoad(server.url, 32, seconds, (lane) => draw(workload, CLUB_SCALE, lane)("guildhall")),
    });
    rows.push({ work, rate: `${middle(ours, "rate", 0)}/s`, p50: middle(ours, "p50"), p99: middle(ours, "p99") });
  }
  printTable(`The embedded database at a tenth of the data, on 32 connections, in ${server.megabytes()} MB`, rows);
  await server.stop();
}
