import { encodeCursor } from "../../src/common/cursor.ts";
import { DAY, HOUR } from "../../src/common/clock.ts";
import { addClubNight, CLUB_WORKLOADS } from "./club-night.ts";
import { inTurns, runLoad } from "./load.ts";
import { judge, median, middle, printTable, ratios, SPREAD, spread } from "./report.ts";
import { community } from "./seed.ts";
import { startGuildhall } from "./servers.ts";
import { asks, draw, runMix, WARM_UP_SECONDS, WORKLOADS } from "./workloads.ts";

const STANDING = "place score player { id name }";
const SESSIONS = "nodes { id title startsAt game { id name } }";
const daysAgo = (days) => new Date(Date.now() - days * DAY);

const SPAN = `query ($since: DateTime, $until: DateTime) { leaderboard(since: $since, until: $until) { nodes { ${STANDING} } } }`;

/** Eight hours behind UTC, so that it is not quite the month whose sums are kept. */
function monthStart(monthsAgo) {
  const now = new Date();
  return new Date(Date.UTC(now.getUTCFullYear(), now.getUTCMonth() - monthsAgo) + 8 * HOUR);
}

const FLAT = {
  ...WORKLOADS,
  "open sessions": asks(`{ sessions(filter: { state: OPEN }) { ${SESSIONS} } }`),
  "the leaderboard's first page": asks(`{ leaderboard { nodes { ${STANDING} } } }`),
  ...CLUB_WORKLOADS,
};

const BOUNDED = {
  "around me": asks(`query ($viewer: ID!) { leaderboardAround(playerId: $viewer) { ${STANDING} } }`),
  "last month's leaderboard": asks(SPAN, { since: monthStart(1), until: monthStart(0) }),
  "this month's leaderboard": asks(SPAN, { since: monthStart(0) }),
  "region statistics": asks("{ regions { name playerCount averageRank } }"),
};

const WITHOUT_TARGET = {
  "the leaderboard of 30 days across two months": asks(SPAN, {
    since: new Date(monthStart(2).getTime() + 15 * DAY),
    until: new Date(monthStart(2).getTime() + 45 * DAY),
  }),
};

const PAGE = `query ($after: String) { sessions(after: $after) { ${SESSIONS} } }`;
const DEEP = encodeCursor("earliest sessions", [daysAgo(0), 0]);

function judgeRatio(work, grown, base) {
  const ratio = ratios(grown, base, "p50");
  return { measured: judge(`growth of ${work}`, ratio.median <= 1.5, spread(ratio)), target: "1.5 ×" };
}

function judgeTime(work, grown) {
  const p50 = median(grown.map((figures) => figures.p50));
  return { measured: judge(work, p50 < 50, `${p50.toFixed(0)} ms`), target: "50 ms" };
}

export async function measureGrowth(small, large, { rounds, seconds }) {
  const load = (server, scale, workload) => () =>
    runLoad(server.url, 1, seconds / 2, () => draw(workload, scale)("guildhall"));
  await runMix(small.url, "guildhall", 1, WARM_UP_SECONDS);
  await runMix(large.url, "guildhall", 10, WARM_UP_SECONDS);
  const rows = [];
  const atBothScales = (workload) => ({ base: load(small, 1, workload), grown: load(large, 10, workload) });
  async function addRow(work, contenders, verdict) {
    const { base, grown } = await inTurns(rounds, contenders);
    rows.push({ work, base: middle(base, "p50", 2), grown: middle(grown, "p50", 2), ...verdict(work, grown, base) });
  }
  for (const [work, workload] of Object.entries(FLAT)) await addRow(work, atBothScales(workload), judgeRatio);
  for (const [work, workload] of Object.entries(BOUNDED)) await addRow(work, atBothScales(workload), judgeTime);
  for (const [work, workload] of Object.entries(WITHOUT_TARGET))
    await addRow(work, atBothScales(workload), () => ({ measured: "", target: "none" }));
  await addRow(
    "a page 800,000 deep, against the first",
    { base: load(large, 10, asks(PAGE)), grown: load(large, 10, asks(PAGE, { after: DEEP })) },
    judgeRatio,
  );
  printTable(`Ten times the data: p50 in ms on one connection. ${SPREAD}`, rows);
}

export async function benchGrowth(options) {
  const servers = [];
  for (const scale of [1, 10]) {
    const DATABASE_URL = await community(scale);
    await addClubNight(DATABASE_URL, scale);
    servers.push(await startGuildhall({ DATABASE_URL, GUILDHALL_PUBLIC_SCHEDULE: "on" }));
  }
  await measureGrowth(...servers, options);
  for (const { stop } of servers) await stop();
}
