import { once } from "node:events";
import { Worker } from "node:worker_threads";
import { onPostgres } from "../support/databases.ts";
import { LOADS, Neighbour } from "./neighbour-loads.ts";
import { judge, median, printTable, quantile } from "./report.ts";
import { community, sizesAt, tokenOf } from "./seed.ts";
import { startGuildhall } from "./servers.ts";

const SECONDS = 10;

/** Each load meets a new server, whose budgets are full. It comes from the same address as the member. */
async function measure(DATABASE_URL: string, session, load) {
  const server = await startGuildhall({ DATABASE_URL });
  const probe = new Worker(new URL("neighbour-probe.js", import.meta.url), {
    workerData: { url: server.url, token: tokenOf(session.ownerId + 1), seconds: SECONDS },
    execArgv: [],
  });
  await once(probe, "message");
  const neighbour = new Neighbour(server.url, session);
  let megabytes = 0;
  const sampler = setInterval(() => (megabytes = Math.max(megabytes, server.megabytes())), 250);
  const [[waits]] = await Promise.all([once(probe, "message"), load(neighbour)]);
  clearInterval(sampler);
  neighbour.stop();
  await server.stop("SIGKILL");
  await onPostgres(
    "SELECT pg_terminate_backend(pid) FROM pg_stat_activity WHERE datname = current_database() AND pid <> pg_backend_pid()",
    DATABASE_URL,
  );
  return { p95: quantile(waits, 0.95), slowest: Math.max(...waits), megabytes };
}

export async function benchNeighbours({ scale, runs, only }) {
  const database = await community(scale);
  const { rows } = await onPostgres(
    `UPDATE sessions SET description = repeat('x', 5000) WHERE id = ${sizesAt(scale).sessions} RETURNING id, "ownerId"`,
    database,
  );
  const results = [];
  for (const [name, load] of Object.entries(LOADS).filter(([name]) => name.includes(only))) {
    const figures = [];
    while (figures.length < runs) figures.push(await measure(database, rows[0], load));
    const [p95, slowest, megabytes] = ["p95", "slowest", "megabytes"].map((key) =>
      median(figures.map((run) => run[key])),
    );
    console.error(`${name}: ${p95.toFixed(0)} ms, ${slowest.toFixed(0)} ms, ${megabytes} MB`);
    results.push({
      "the neighbour sends": name,
      p95: judge(name, p95 < 250, `${p95.toFixed(0)} ms`),
      slowest: `${slowest.toFixed(0)} ms`,
      memory: judge(name, megabytes < 600, `${megabytes} MB`),
    });
  }
  printTable(
    `Another member's { me { id } }, medians of ${runs} runs; the targets are 250 ms at p95 and 600 MB`,
    results,
  );
}
