import { deepStrictEqual, ok } from "node:assert";
import { execSync } from "node:child_process";
import { existsSync, readFileSync } from "node:fs";
import { resolve } from "node:path";
import { onPostgres } from "../support/databases.ts";
import { inTurns, runLoad } from "./load.ts";
import { judge, middle, printTable, ratios, SPREAD, spread } from "./report.ts";
import { community } from "./seed.ts";
import { ask, startGuildhall, startServer } from "./servers.ts";
import { draw, runMix, WARM_UP_SECONDS, WORKLOADS } from "./workloads.ts";

const PEER = resolve("test/bench/peer");

/** A reply's values in order, whatever the names and wrappers around them. */
function valuesIn(reply) {
  if (reply !== null && typeof reply === "object") return Object.values(reply).flatMap(valuesIn);
  return [/^\d{4}-\d\d-\d\dT/.test(reply) ? Date.parse(reply) : String(reply)];
}

async function checkAnswers(servers, workload, scale) {
  let valueCount = 0;
  for (let sample = 0; sample < 20; sample++) {
    const requestsFor = draw(workload, scale);
    const answers = {};
    for (const [name, { url }] of Object.entries(servers)) {
      answers[name] = [];
      for (const { token, body } of requestsFor(name))
        answers[name].push(...valuesIn(await ask(url, token, body.query, body.variables)));
      deepStrictEqual(answers[name], answers.guildhall, `${name} answers otherwise than Guildhall`);
    }
    valueCount += answers.guildhall.length;
  }
  ok(valueCount > 0, "every answer was empty");
}

export async function startContenders(DATABASE_URL: string) {
  if (Number(process.versions.node.split(".")[0]) < 22) throw new Error("PostGraphile 5 needs Node 22 or later.");
  if (!existsSync(`${PEER}/node_modules`)) execSync("npm ci --no-audit --no-fund", { cwd: PEER, stdio: "inherit" });
  await onPostgres(readFileSync(`${PEER}/functions.sql`, "utf8"), DATABASE_URL);
  return {
    guildhall: await startGuildhall({ DATABASE_URL }),
    peer: await startServer([`${PEER}/server.js`], {
      DATABASE_URL,
      GRAPHILE_ENV: "production",
      PGOPTIONS: "-c jit=off",
    }),
    floor: await startServer([resolve("test/bench/floor.js")], { DATABASE_URL }),
  };
}

export async function compare(servers, what, { scale, rounds, seconds }) {
  const workload = WORKLOADS[what];
  await checkAnswers(servers, workload, scale);
  const measure = (connections) => {
    const load = (name) =>
      runLoad(servers[name].url, connections, connections === 1 ? seconds / 3 : seconds, (lane) =>
        draw(workload, scale, lane)(name),
      );
    return inTurns(rounds, {
      guildhall: () => load("guildhall"),
      peer: () => load("peer"),
      floor: () => load("floor"),
    });
  };
  const [busy, alone] = [await measure(32), await measure(1)];
  const [rate, wait] = [ratios(busy.guildhall, busy.peer, "rate"), ratios(alone.guildhall, alone.peer, "p50")];
  const busyCell = (name) =>
    `${middle(busy[name], "rate", 0)}/s, ${middle(busy[name], "p50")}, ${middle(busy[name], "p99")}`;
  return {
    busy: {
      work: what,
      Guildhall: busyCell("guildhall"),
      PostGraphile: busyCell("peer"),
      floor: busyCell("floor"),
      "ratio of rates": judge(`rate of ${what}`, rate.median >= workload.target, spread(rate)),
      target: `${workload.target} ×`,
    },
    alone: {
      work: what,
      Guildhall: middle(alone.guildhall, "p50", 2),
      PostGraphile: middle(alone.peer, "p50", 2),
      floor: middle(alone.floor, "p50", 2),
      ratio: judge(`p50 of ${what} on one connection`, wait.median <= 1.25, spread(wait)),
    },
  };
}

export async function benchAgainstPeer(options) {
  const servers = await startContenders(await community(options.scale));
  for (const [name, { url }] of Object.entries(servers)) await runMix(url, name, options.scale, WARM_UP_SECONDS);
  const results = [];
  for (const what of Object.keys(WORKLOADS)) results.push(await compare(servers, what, options));
  printTable(
    `32 connections: rate, and p50 and p99 in ms. ${SPREAD}`,
    results.map(({ busy }) => busy),
  );
  printTable(
    "One connection: p50 in ms; the target is 1.25 × or less",
    results.map(({ alone }) => alone),
  );
  const [ours, peer, floor] = Object.values(servers).map((server) => server.megabytes());
  printTable("Memory afterwards; the target is 300 MB", [
    {
      Guildhall: judge("memory afterwards", ours < 300, `${ours} MB`),
      PostGraphile: `${peer} MB`,
      floor: `${floor} MB`,
    },
  ]);
  for (const { stop } of Object.values(servers)) await stop();
}
