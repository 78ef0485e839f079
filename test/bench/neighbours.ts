import { once } from "node:events";
import { cpSync } from "node:fs";
import { setTimeout as sleep } from "node:timers/promises";
import { Worker } from "node:worker_threads";
import { onPostgres } from "../support/databases.ts";
import { largeClub } from "./embedded.ts";
import { LOADS, Neighbour } from "./neighbour-loads.ts";
import { PLAY_LOADS } from "./neighbour-plays.ts";
import { ADMIN_ID, WRITE_LOADS } from "./neighbour-writes.ts";
import { judge, median, printTable, quantile } from "./report.ts";
import { CLUB_SCALE, community, sizesAt, tokenOf } from "./seed.ts";
import { newDatabase, scratchDirectory, startGuildhall } from "./servers.ts";

const SECONDS = 10;

/** Each load meets a new server, whose budgets are full. It comes from the same address as the member. */
/** Starts the member whose wait is measured. The function that it returns stops them, and gives their waits. */
export async function startProbe(url: string, token: string) {
  const probe = new Worker(new URL("neighbour-probe.js", import.meta.url), {
    workerData: { url, token },
    execArgv: [],
  });
  await once(probe, "message");
  return async () => {
    probe.postMessage("stop");
    return (await once(probe, "message"))[0];
  };
}

async function measure(env, session, load) {
  const server = await startGuildhall(env);
  const neighbour = new Neighbour(server.url, session);
  await load.prepare?.(neighbour);
  const stopProbe = await startProbe(server.url, tokenOf(session.ownerId + 1));
  let megabytes = 0;
  const sampler = setInterval(() => (megabytes = Math.max(megabytes, server.megabytes())), 250);
  await (load.act ? load.act(neighbour) : Promise.all([load(neighbour), sleep(SECONDS * 1000)]));
  const waits = await stopProbe();
  clearInterval(sampler);
  neighbour.stop();
  await server.stop("SIGKILL");
  if (env.DATABASE_URL) {
    await onPostgres(
      "SELECT pg_terminate_backend(pid) FROM pg_stat_activity WHERE datname = current_database() AND pid <> pg_backend_pid()",
      env.DATABASE_URL,
    );
  }
  return { p95: quantile(waits, 0.95), slowest: Math.max(...waits), megabytes };
}

async function printLoads(where, loads, session, newEnv, runs) {
  const results = [];
  for (const [name, load] of loads) {
    const figures = [];
    while (figures.length < runs) figures.push(await measure(await newEnv(), session, load));
    const [p95, slowest, megabytes] = ["p95", "slowest", "megabytes"].map((key) =>
      median(figures.map((run) => run[key])),
    );
    console.error(`${name}: ${p95.toFixed(0)} ms, ${slowest.toFixed(0)} ms, ${megabytes} MB`);
    results.push({
      "the neighbour sends": name,
      p95: judge(`${name}, ${where}`, p95 < 250, `${p95.toFixed(0)} ms`),
      slowest: `${slowest.toFixed(0)} ms`,
      memory: judge(`${name}, ${where}`, megabytes < 600, `${megabytes} MB`),
    });
  }
  printTable(
    `Another member's { me { id } } ${where}, medians of ${runs} runs; the targets are 250 ms at p95 and 600 MB`,
    results,
  );
}

async function lastSessionOf(database: string, scale: number) {
  const { rows } = await onPostgres(
    `UPDATE sessions SET description = repeat('x', 5000) WHERE id = ${sizesAt(scale).sessions} RETURNING id, "ownerId"`,
    database,
  );
  return rows[0];
}

/** These loads leave things behind, so each run gets a copy of the club. */
async function benchWrites(loads, runs) {
  const club = await community(CLUB_SCALE);
  const session = await lastSessionOf(club, CLUB_SCALE);
  await onPostgres(`UPDATE players SET role = 'ADMIN' WHERE id = ${ADMIN_ID}`, club);
  const embedded = largeClub(club).GUILDHALL_DATA_DIR;
  const copies = {
    "on the embedded database"() {
      const GUILDHALL_DATA_DIR = scratchDirectory();
      cpSync(embedded, GUILDHALL_DATA_DIR, { recursive: true });
      return { GUILDHALL_DATA_DIR };
    },
    "on PostgreSQL": async () => ({ DATABASE_URL: await newDatabase(club) }),
  };
  for (const [where, newEnv] of Object.entries(copies)) await printLoads(where, loads, session, newEnv, runs);
}

async function benchRequests(loads, runs, scale) {
  const DATABASE_URL = await community(scale);
  await printLoads("on PostgreSQL", loads, await lastSessionOf(DATABASE_URL, scale), () => ({ DATABASE_URL }), runs);
}

export async function benchNeighbours({ scale, runs, only }) {
  for (const [group, all, bench] of [
    ["requests", LOADS, benchRequests],
    ["writes", { ...WRITE_LOADS, ...PLAY_LOADS }, benchWrites],
  ] as const) {
    const loads = Object.entries(all).filter(([name]) => only === group || name.includes(only));
    if (loads.length > 0) await bench(loads, runs, scale);
  }
}
