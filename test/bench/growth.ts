import { encodeCursor } from "../../src/common/cursor.ts";
import { DAY } from "../../src/common/clock.ts";
import { inTurns, runLoad } from "./load.ts";
import { judge, median, middle, printTable, ratios, spread } from "./report.ts";
import { community } from "./seed.ts";
import { startGuildhall } from "./servers.ts";
import { draw, WORKLOADS } from "./workloads.ts";

const STANDING = "place score player { id name }";
const SESSIONS = "nodes { id title startsAt game { id name } }";
const asks = (query, variables = {}) => ({ guildhall: [query], variables: () => variables });
const daysAgo = (days) => new Date(Date.now() - days * DAY);

const FLAT = {
  ...WORKLOADS,
  "open sessions": asks(`{ sessions(filter: { state: OPEN }) { ${SESSIONS} } }`),
  "the leaderboard's first page": asks(`{ leaderboard { nodes { ${STANDING} } } }`),
};

const BOUNDED = {
  "around me": asks(`query ($viewer: ID!) { leaderboardAround(playerId: $viewer) { ${STANDING} } }`),
  "a month's leaderboard": asks(`query ($since: DateTime) { leaderboard(since: $since) { nodes { ${STANDING} } } }`, {
    since: daysAgo(30),
  }),
  "region statistics": asks("{ regions { name playerCount averageRank } }"),
};

const PAGE = `query ($after: String) { sessions(after: $after) { ${SESSIONS} } }`;
const DEEP = encodeCursor("earliest sessions", [daysAgo(0), 0]);

export async function measureGrowth(small, large, { rounds, seconds }) {
  const load = (server, scale, workload) => () =>
    runLoad(server.url, 1, seconds / 2, () => draw(workload, scale)("guildhall"));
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
  for (const [work, workload] of Object.entries({ ...FLAT, ...BOUNDED })) {
    const { base, grown } = await inTurns(rounds, { base: load(small, 1, workload), grown: load(large, 10, workload) });
    const p50 = median(grown.map((figures) => figures.p50));
    if (work in FLAT) addRatio(work, base, grown);
    else
      rows.push({
        work,
        base: middle(base, "p50", 2),
        grown: p50.toFixed(2),
        measured: judge(work, p50 < 50, `${p50.toFixed(0)} ms`),
        target: "50 ms",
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
