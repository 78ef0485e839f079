import { encodeCursor } from "../../src/common/cursor.ts";
import { DAY, HOUR } from "../../src/common/clock.ts";
import { inTurns, runLoad } from "./load.ts";
import { judge, median, middle, printTable, ratios, spread } from "./report.ts";
import { community } from "./seed.ts";
import { startGuildhall } from "./servers.ts";
import { draw, runMix, WARM_UP_SECONDS, WORKLOADS } from "./workloads.ts";

const STANDING = "place score player { id name }";
const SESSIONS = "nodes { id title startsAt game { id name } }";
const asks = (query, variables = {}) => ({ guildhall: [query], variables: () => variables });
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
};

const BOUNDED = {
  "around me": asks(`query ($viewer: ID!) { leaderboardAround(playerId: $viewer) { ${STANDING} } }`),
  "a month's leaderboard": asks(SPAN, { since: monthStart(1), until: monthStart(0) }),
  "region statistics": asks("{ regions { name playerCount averageRank } }"),
};

const UNBOUNDED = {
  "the leaderboard of 30 days across two months": asks(SPAN, {
    since: new Date(monthStart(2).getTime() + 15 * DAY),
    until: new Date(monthStart(2).getTime() + 45 * DAY),
  }),
};

const PAGE = `query ($after: String) { sessions(after: $after) { ${SESSIONS} } }`;
const DEEP = encodeCursor("earliest sessions", [daysAgo(0), 0]);

export async function measureGrowth(small, large, { rounds, seconds }) {
  const load = (server, scale, workload) => () =>
    runLoad(server.url, 1, seconds / 2, () => draw(workload, scale)("guildhall"));
  await runMix(small.url, "guildhall", 1, WARM_UP_SECONDS);
  await runMix(large.url, "guildhall", 10, WARM_UP_SECONDS);
  const rows = [];
  const addRatio = (work, base, grown) => {
    const ratio = ratios(grown, base, "p50");
    rows.push({
      work,
      base: middle(base, "p50", 2),
      grown: middle(grown, "p50", 2),
      measured: judge(`growth of ${work}`, ratio.median <= 1.5, spread(ratio)),
      target: "1.5 ×",
    });
  };
  for (const [work, workload] of Object.entries({ ...FLAT, ...BOUNDED, ...UNBOUNDED })) {
    const { base, grown } = await inTurns(rounds, { base: load(small, 1, workload), grown: load(large, 10, workload) });
    const p50 = median(grown.map((figures) => figures.p50));
    if (work in FLAT) addRatio(work, base, grown);
    else
      rows.push({
        work,
        base: middle(base, "p50", 2),
        grown: p50.toFixed(2),
        measured: judge(work, p50 < 50 || work in UNBOUNDED, `${p50.toFixed(0)} ms`),
        target: work in BOUNDED ? "50 ms" : "none",
      });
  }
  const { first, deep } = await inTurns(rounds, {
    first: load(large, 10, asks(PAGE)),
    deep: load(large, 10, asks(PAGE, { after: DEEP })),
  });
  addRatio("a page 800,000 deep, against the first", first, deep);
  printTable("Ten times the data: p50 in ms on one connection", rows);
}

export async function benchGrowth(options) {
  const servers = [
    await startGuildhall({ DATABASE_URL: await community(1) }),
    await startGuildhall({ DATABASE_URL: await community(10) }),
  ];
  await measureGrowth(...servers, options);
  for (const { stop } of servers) await stop();
}
