import { execFileSync } from "node:child_process";
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { pickBy } from "es-toolkit";
import { print } from "graphql";
import { DAY } from "../../src/common/clock.ts";
import * as web from "../../src/web/generated/operations.ts";
import { runLoad } from "./load.ts";
import { judge, median, printTable } from "./report.ts";
import { community } from "./seed.ts";
import { ask, checkOut, COMMAND, scratchDirectory, startGuildhall, startProgram, startServer } from "./servers.ts";
import { runMix } from "./workloads.ts";

const MINUTES = 5;
const BROWSING_SECONDS = 20;
const TARGETS = { "first start": 512, restart: 400, "serving the demo's club": 400 };

/** So few players would use up their budgets. */
const UNLIMITED = { GUILDHALL_RATE_LIMIT: "off" };

/** Returns the settings of a directory that holds the demo's club, and what the web app asks of that club. */
async function demoClub() {
  const demo = await startServer([COMMAND, "demo"], {});
  const token = /Token +(\S+)/.exec(demo.greeting)[1];
  const [cwd, env] = [scratchDirectory(), { GUILDHALL_DATA_DIR: scratchDirectory() }];
  const backup = await fetch(`${demo.url}/backup`, { headers: { authorization: `Bearer ${token}` } });
  writeFileSync(join(cwd, "backup"), Buffer.from(await backup.arrayBuffer()));
  const idsOf = async (list) => (await ask(demo.url, token, `{ ${list}(first: 5) { nodes { id } } }`)).nodes;
  const asked = [
    ...[web.Me, web.Sessions, web.Games, web.Plays, web.Leaderboard, web.Notifications].map((page) => [page, {}]),
    [web.Home, { weekEndsAt: new Date(Date.now() + 8 * DAY) }],
    ...(await idsOf("sessions")).map((id) => [web.SessionById, id]),
    ...(await idsOf("players")).map(({ id }) => [web.PlayerById, { id, viewerId: id }]),
  ];
  await demo.stop();
  execFileSync(process.execPath, [COMMAND, "restore", "backup"], { cwd, env });
  const requests = asked.map(([page, variables]) => ({ token, body: { query: print(page), variables } }));
  return { env: { ...env, ...UNLIMITED }, requests };
}

async function peakOf(starting, work = async (_url) => {}) {
  const server = await starting;
  await work(server.url);
  const peak = server.peak();
  await server.stop();
  return peak;
}

async function measurePeaks(start, club) {
  const env = { GUILDHALL_DATA_DIR: scratchDirectory() };
  const browse = (url) => runLoad(url, 8, BROWSING_SECONDS, () => club.requests);
  return {
    "first start": await peakOf(start(env)),
    restart: await peakOf(start(env)),
    "serving the demo's club": await peakOf(start(club.env), browse),
  };
}

async function benchPeaks({ runs }) {
  const club = await demoClub();
  const cwd = checkOut("HEAD");
  const forNpm = pickBy(process.env, (_, name) =>
    /^(PATH|HOME|npm_config_.*|.*_proxy|NODE_EXTRA_CA_CERTS)$/i.test(name),
  );
  const startByNpm = (env) => startProgram("npm", ["start"], { ...forNpm, ...env }, cwd);
  const building = await peakOf(startByNpm({ GUILDHALL_DATA_DIR: scratchDirectory() }));
  const rows = [];
  for (const [command, start] of Object.entries({ "guildhall serve": startGuildhall, "npm start": startByNpm })) {
    const peaks = [];
    while (peaks.length < runs) peaks.push(await measurePeaks(start, club));
    const cells = Object.entries(TARGETS).map(([moment, limit]) => {
      const all = peaks.map((run) => run[moment]);
      const figure = `${median(all)} MB (${Math.min(...all)} to ${Math.max(...all)})`;
      return [moment, judge(`${command}, ${moment}`, median(all) < limit, figure)];
    });
    rows.push({ command, ...Object.fromEntries(cells) });
  }
  printTable(`Peaks of all processes together. With its install and build, npm start took ${building} MB`, rows);
}

async function benchLevel({ scale }) {
  const server = await startGuildhall({ DATABASE_URL: await community(scale) });
  const minutes = [];
  while (minutes.length < MINUTES) {
    const samples = [];
    const timer = setInterval(() => samples.push(server.megabytes()), 2000);
    await runMix(server.url, "guildhall", scale, 60);
    clearInterval(timer);
    minutes.push(samples);
  }
  await server.stop();
  const peak = Math.max(...minutes.flat());
  // The first minute fills the caches.
  const growth = median(minutes.at(-1)) / median(minutes[1]);
  printTable("Memory under all five kinds of work, on 32 connections; it must stay level", [
    {
      "by the minute": minutes.map(median).join(", "),
      peak: `${peak} MB`,
      "last against second": judge("level memory", growth < 1.1, `${growth.toFixed(2)} ×`),
    },
  ]);
}

export async function benchMemory(options) {
  for (const [name, bench] of Object.entries({ peaks: benchPeaks, level: benchLevel }))
    if (name.includes(options.only)) await bench(options);
}
