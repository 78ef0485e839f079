import { deepStrictEqual, ok } from "node:assert";
import { execSync } from "node:child_process";
import { existsSync, readFileSync } from "node:fs";
import { resolve } from "node:path";
import { delay, mapValues } from "es-toolkit";
import { onPostgres } from "../support/databases.ts";
import { inTurns, runLoad } from "./load.ts";
import { judge, median, middle, printTable, ratios, withRange } from "./report.ts";
import { community, seed } from "./seed.ts";
import { ask, buildCommit, newDatabase, startGuildhall, startServer } from "./servers.ts";
import { draw, leastShareOfEarlier, runMix, WARM_UP_SECONDS, WORKLOADS } from "./workloads.ts";

const PEER = resolve("test/bench/peer");
const CONNECTIONS = [32, 1];
const TITLES = { guildhall: "Guildhall", peer: "PostGraphile", floor: "Floor", earlier: "Earlier" };

const dialectOf = (name) => (name === "earlier" ? "guildhall" : name);

/** Lists a reply's values in order, whatever the names and wrappers around them. */
function valuesIn(reply) {
  if (reply !== null && typeof reply === "object") return Object.values(reply).flatMap(valuesIn);
  return [/^\d{4}-\d\d-\d\dT/.test(reply) ? Date.parse(reply) : String(reply)];
}

async function checkAnswers(servers, workload, scale) {
  let valueCount = 0;
  for (let sample = 0; sample < 60; sample++) {
    const requestsFor = draw(workload, scale);
    const answers = {};
    for (const [name, { url }] of Object.entries(servers)) {
      answers[name] = [];
      for (const { token, body } of requestsFor(dialectOf(name)))
        answers[name].push(...valuesIn(await ask(url, token, body.query, body.variables)));
      deepStrictEqual(answers[name], answers.guildhall, `${name} answers otherwise than Guildhall`);
    }
    valueCount += answers.guildhall.length;
  }
  ok(valueCount > 0, "every answer was empty");
}

/** Returns a function for each contender that starts it. */
async function prepareContenders({ scale, against }) {
  if (Number(process.versions.node.split(".")[0]) < 22) throw new Error("PostGraphile 5 needs Node 22 or later.");
  if (!existsSync(`${PEER}/node_modules`)) execSync("npm ci --no-audit --no-fund", { cwd: PEER, stdio: "inherit" });
  const env = { DATABASE_URL: await community(scale) };
  await onPostgres(readFileSync(`${PEER}/functions.sql`, "utf8"), env.DATABASE_URL);
  const contenders = {
    guildhall: () => startGuildhall(env),
    peer: () => startServer([`${PEER}/server.js`], { ...env, GRAPHILE_ENV: "production" }),
    floor: () => startServer([resolve("test/bench/floor.js")], env),
  };
  if (!against) return contenders;
  const [command, DATABASE_URL] = [buildCommit(against), await newDatabase()];
  await seed(DATABASE_URL, scale, command);
  return { ...contenders, earlier: () => startGuildhall({ DATABASE_URL }, command) };
}

/** The warm-up's leaves queue news for hosts, and that work would otherwise be counted against the first reads. */
async function waitForDueJobs(scale) {
  const due = `SELECT FROM jobs WHERE "sessionId" IS NOT NULL AND "runAt" < now() + interval '20 seconds' LIMIT 1`;
  while ((await onPostgres(due, await community(scale))).rowCount > 0) await delay(1000);
}

/** Measures fresh servers once. It returns each one's memory, and its rounds by kind of work and connections. */
async function measureRun(contenders, { scale, rounds, seconds, only }) {
  const servers = {};
  for (const [name, start] of Object.entries(contenders)) servers[name] = await start();
  for (const [name, { url }] of Object.entries(servers)) await runMix(url, dialectOf(name), scale, WARM_UP_SECONDS);
  await waitForDueJobs(scale);
  const work = {};
  const samples = mapValues(servers, () => []);
  for (const [what, workload] of Object.entries(WORKLOADS).filter(([name]) => name.includes(only))) {
    console.error(`${what}…`);
    await checkAnswers(servers, workload, scale);
    const load = (name, connections, length) =>
      runLoad(servers[name].url, connections, length, (lane) => draw(workload, scale, lane)(dialectOf(name)));
    for (const [name, server] of Object.entries(servers)) {
      await load(name, 32, WARM_UP_SECONDS / 5);
      // An idle process gives memory back, so each is measured right after its load.
      samples[name].push(server.megabytes());
    }
    work[what] = {};
    for (const connections of CONNECTIONS) {
      const length = connections === 32 ? seconds : seconds / 3;
      const turns = mapValues(servers, (_, name) => () => load(name, connections, length));
      work[what][connections] = await inTurns(rounds, turns);
    }
  }
  const megabytes = mapValues(samples, median);
  for (const { stop } of Object.values(servers)) await stop();
  return { work, megabytes };
}

/** `runs` holds each run's rounds by contender. */
function rowOf(what, connections, runs) {
  const row = { Work: what };
  for (const name of Object.keys(runs[0])) {
    const medians = runs.map((run) =>
      mapValues(run[name][0], (_, figure) => median(run[name].map((round) => round[figure]))),
    );
    row[TITLES[name]] = `${middle(medians, "rate", 0)}; ${middle(medians, "p50")}, ${middle(medians, "p99", 0)}`;
  }

  for (const name of ["peer", "earlier"].filter((name) => name in runs[0])) {
    const each = runs.map((run) => ratios(run.guildhall, run[name], "rate").median);
    const isMet = name === "peer" || median(each) >= leastShareOfEarlier(what);
    row[`× ${TITLES[name]}`] = judge(`${what} on ${connections} against ${TITLES[name]}`, isMet, withRange(each));
  }
  return row;
}

export async function benchAgainstPeer(options) {
  const contenders = await prepareContenders(options);
  const runs = [];
  while (runs.length < options.runs) runs.push(await measureRun(contenders, options));
  console.log(`\nEach figure is the median of ${runs.length} runs, and brackets hold the lowest and the highest.`);
  for (const connections of CONNECTIONS) {
    printTable(
      `Connections: ${connections}. Requests a second; p50 and p99 in ms`,
      Object.keys(runs[0].work).map((what) =>
        rowOf(
          what,
          connections,
          runs.map(({ work }) => work[what][connections]),
        ),
      ),
    );
  }
  const megabytes = mapValues(contenders, (_, name) => median(runs.map((run) => run.megabytes[name])));
  const row = Object.fromEntries(Object.entries(megabytes).map(([name, size]) => [TITLES[name], `${size} MB`]));
  printTable("Memory under load", [row]);
}
