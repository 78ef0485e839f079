import { randomInt } from "node:crypto";
import { join } from "node:path";
import { addTypenameToDocument } from "@apollo/client/utilities";
import { mapValues, memoize } from "es-toolkit";
import { print } from "graphql";
import { DAY } from "../../src/common/clock.ts";
import { largeClub } from "./embedded.ts";
import { inTurns, runLoad } from "./load.ts";
import { judge, median, middle, printTable, ratios, withRange } from "./report.ts";
import { CLUB_SCALE, seed, sizesAt, tokenOf } from "./seed.ts";
import { buildCommit, COMMAND, newDatabase, startGuildhall } from "./servers.ts";
import { leastShareOfEarlier, WARM_UP_SECONDS, WORKLOADS } from "./workloads.ts";

const sizes = sizesAt(CLUB_SCALE);
const COMING = { viewerTakesPart: true, includeCancelled: true, hasEnded: false };
const WEEK_ENDS_AT = new Date(Date.now() + 8 * DAY).toISOString();
const joining = WORKLOADS["join then leave"];

/** Each draws a viewer, and gives the operations that the app sends for them, by name. 0.2.0's has more of them. */
const VISITS = {
  "join then leave"(lane) {
    const { id, inviteCode } = joining.variables(sizes);
    return [joining.viewer(sizes, lane), ["JoinWaitlist", { id, inviteCode }], ["LeaveSession", { id }]];
  },
  Home: (_lane, is020) => [
    randomInt(1, sizes.viewers + 1),
    ["Me"],
    ["About"],
    ...(is020
      ? [
          ["CurrentQuest"],
          ["Plays", { filter: { viewerCanConfirm: true }, first: 5 }],
          ["PollsByState", { isClosed: false }],
          ["Sessions", { filter: { ...COMING, viewerIsWaiting: false } }],
          ["Sessions", { filter: { ...COMING, viewerIsWaiting: true } }],
        ]
      : [["ComingSessions"], ["Home", { weekEndsAt: WEEK_ENDS_AT }]]),
  ],
  "a session's page"(_lane, is020) {
    // The sessions with even ids are public.
    const id = 2 * randomInt(sizes.firstComing / 2, sizes.sessions / 2);
    if (!is020) return [randomInt(1, sizes.viewers + 1), ["SessionById", { id }]];
    const names = ["SessionById", "Seated", "Waitlist", "Suggestions", "PollsOfSession", "Comments", "SessionMatches"];
    return [
      randomInt(1, sizes.viewers + 1),
      ...names.map((name) => [name, { id }]),
      ["Plays", { filter: { sessionId: id } }],
    ];
  },
};

/** Each build is sent the operations of its own web app, as Apollo Client writes them. */
async function prepare(command) {
  const documents = await import(join(command, "../../../src/web/generated/operations.ts"));
  const textOf = memoize((name) => print(addTypenameToDocument(documents[name])));
  const DATABASE_URL = await newDatabase();
  await seed(DATABASE_URL, CLUB_SCALE, command);
  function requestsOf(visit, lane) {
    const [viewer, ...operations] = visit(lane, !documents.Home);
    return operations.map(([operationName, variables = {}]) => {
      const query = textOf(operationName);
      return {
        token: tokenOf(viewer),
        body: { operationName, query, variables },
        isKeyed: query.startsWith("mutation"),
      };
    });
  }
  return { command, requestsOf, envs: { PostgreSQL: { DATABASE_URL }, embedded: largeClub(DATABASE_URL, command) } };
}

async function measureRun(builds, database, visits, { rounds, seconds }) {
  const loads = {};
  const servers = {};
  for (const [name, { command, envs, requestsOf }] of Object.entries(builds)) {
    // So few players would use up their budgets.
    const { url } = (servers[name] = await startGuildhall({ ...envs[database], GUILDHALL_RATE_LIMIT: "off" }, command));
    loads[name] = (visit, connections, length) => runLoad(url, connections, length, (lane) => requestsOf(visit, lane));
    for (const [, visit] of visits) await loads[name](visit, 32, WARM_UP_SECONDS / visits.length);
  }
  const results = {};
  for (const [what, visit] of visits) {
    for (const connections of [1, 32]) {
      const length = connections === 1 ? seconds / 2 : seconds;
      results[`${what} on ${connections}`] = await inTurns(
        rounds,
        mapValues(loads, (load) => () => load(visit, connections, length)),
      );
    }
  }
  const peaks = mapValues(servers, ({ peak }) => peak());
  for (const { stop } of Object.values(servers)) await stop();
  return { results, peaks };
}

export async function benchWebApp(options) {
  const { against, only } = options;
  const builds = { ours: await prepare(COMMAND), ...(against && { earlier: await prepare(buildCommit(against)) }) };
  const databases = ["PostgreSQL", "embedded"];
  const visits = Object.entries(VISITS);
  const matching = visits.filter(([what]) => what.includes(only));
  for (const database of databases.includes(only) ? [only] : databases) {
    const measured = [];
    while (measured.length < options.runs)
      measured.push(await measureRun(builds, database, matching.length > 0 ? matching : visits, options));
    const runs = measured.map(({ results }) => results);
    const rows = Object.keys(runs[0]).map((work) => {
      const medians = runs.map((run) =>
        mapValues(run[work].ours[0], (_, figure) => median(run[work].ours.map((round) => round[figure]))),
      );
      const row = { work, "a second": middle(medians, "rate", 0), "p50, ms": middle(medians, "p50") };
      if (!against) return row;
      const each = runs.map((run) => ratios(run[work].ours, run[work].earlier, "rate").median);
      return {
        ...row,
        "× earlier": judge(`${database}, ${work}`, median(each) >= leastShareOfEarlier(work), withRange(each)),
      };
    });
    printTable(`The web app's visits on ${database}, by connections, as the median of ${runs.length} runs`, rows);
    printTable("Peak memory in MB", [mapValues(builds, (_, name) => median(measured.map(({ peaks }) => peaks[name])))]);
  }
}
