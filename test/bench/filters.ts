import { DAY } from "../../src/common/clock.ts";
import { onPostgres } from "../support/databases.ts";
import { median, printTable } from "./report.ts";
import { community, sizesAt, tokenOf } from "./seed.ts";
import { ask, startGuildhall } from "./servers.ts";

const { players } = sizesAt(10);
const inDays = (days) => new Date(Date.now() + days * DAY).toISOString();

/** What the other parts do not need: a quest and a match for each player, and a genre whose games no one plays. */
const MORE_SQL = `
  INSERT INTO quests ("regionId", "authorId", "takerId", "gameId", name, description, "textSearch", status, proof, rank, reward, "createdAt")
  SELECT 1 + n % 10, n, CASE WHEN n % 20 > 0 OR n % 100 = 0 THEN 1 + n % ${players} END, CASE WHEN n % 3 = 0 THEN 4 + n % 999 END, 'Quest', '', 'quest' || n,
    CASE WHEN n % 100 = 0 THEN 'ACTIVE' WHEN n % 20 = 0 THEN 'AVAILABLE' ELSE 'FINISHED' END::quest_status, 'HONOR', n % 3, 500, now()
  FROM generate_series(1, ${players}) n;
  INSERT INTO matches ("gameId", engine, "sessionId", status, "rulesVersion", seed, options, state, "countsForQuests", "startedAt", "finishedAt")
  SELECT g.id, engine, CASE WHEN n % 2 = 0 THEN n END, 'FINISHED', 1, '0', '{}', '{}', false, now(), now()
  FROM generate_series(1, ${players}) n JOIN games g ON g.id = 1 + n % 3;
  INSERT INTO match_players ("matchId", "playerId", seat) SELECT id, 1 + id % ${players}, 0 FROM matches;
  WITH genre AS (INSERT INTO genres (name, "nameKey", "nameSearch") VALUES ('Unplayed', 'unplayed', 'unplayed') RETURNING id)
  INSERT INTO games (identity, name, "nameSearch", "genreIds", "createdAt")
  SELECT 'unplayed' || n, 'Unplayed ' || n, 'unplayed' || n, ARRAY[id], now() FROM genre, generate_series(1, 1000) n;`;

/** For each list, its orders and its filters, a line each. Most filters come with a common value and with a rare one. */
const LISTS = {
  sessions: [
    ["EARLIEST", "LATEST"],
    `ids: ["5"] | gameId: "77" | gameName: "river" | gameName: "12345" | gameName: "unplayed" | developer: "studio77"
    genres: ["puzzle"] | genres: ["unplayed"] | genres: ["none"] | date: "${inDays(3).slice(0, 10)}"
    from: "${inDays(3)}", to: "${inDays(4)}" | state: OPEN | state: CLOSED | state: CLOSED, hasEnded: false
    hasEnded: true | hasEnded: false | playerId: "77" | username: "p1" | username: "p12345" | username: "zzz"
    ownerId: "77" | seriesId: "x" | viewerIsWaiting: true | viewerIsWaiting: false | gameName: "river", state: OPEN
    title: "session" | title: "12345" | title: "zzz" | viewerTakesPart: true | includeCancelled: true
    from: "${inDays(3)}", to: "${inDays(4)}", overlapping: true | isPlayNow: true, state: OPEN
    isPlayNow: false, state: OPEN, viewerTakesPart: false | search: "river" | search: "12345" | search: "zzz" | visibility: PRIVATE`,
  ],
  games: [
    ["NAME", "NATURAL", "RECENTLY_ADDED"],
    `ids: ["5"] | name: "r" | name: "zz" | name: "river" | name: "12345" | name: "river", genres: ["action"] | developer: "studio77"
    genres: ["puzzle"] | genres: ["unplayed"] | players: 4 | developer: "s" | developer: "studio" | isBuiltIn: true | isBuiltIn: false
    search: "river iron" | search: "river 4" | search: "zzz" | ownerId: "77"
    wantedById: "77" | isExpansion: true | maxMinutes: 30 | maxWeight: 2 | hasLookAlikes: true`,
  ],
  players: [
    [null],
    `search: "p" | search: "zz" | search: "player" | search: "p12345" | regionId: "3" | regionId: "99"
    role: ADMIN | role: MEMBER | isSuspended: true | isSuspended: false | awaitsApproval: true`,
  ],
  quests: [
    ["OLDEST", "NEWEST"],
    `status: AVAILABLE | status: FINISHED | regionId: "3" | regionId: "99" | authorId: "7" | takerId: "7" | gameId: "7"
    rank: 2 | rank: 4 | search: "quest" | search: "quest12345" | awaitsReview: true | awaitsReview: false`,
  ],
  matches: [[null], `playerId: "77" | gameId: "1" | gameId: "77" | status: FINISHED | status: RUNNING`],
};

export async function measureFilters(url: string) {
  const timings = [];
  for (const [list, [orders, filters]] of Object.entries(LISTS)) {
    for (const filter of filters.split(/\s*[|\n]\s*/)) {
      for (const order of orders) {
        const field = `${list}(filter: { ${filter} }${order ? `, orderBy: ${order}` : ""})`;
        const times = [];
        // PostgreSQL may change to a general plan after five runs.
        while (times.length < 11) {
          const started = performance.now();
          await ask(url, tokenOf(77), `{ ${field} { nodes { id } } }`);
          times.push(performance.now() - started);
        }
        timings.push({ field, time: Math.max(median(times.slice(0, 5)), median(times.slice(6))) });
      }
    }
  }
  timings.sort((one, other) => other.time - one.time);
  printTable(
    `The slowest of ${timings.length} filters and orders, at ten times the data; the median is ${median(timings.map(({ time }) => time)).toFixed(1)} ms`,
    timings.slice(0, 10).map(({ field, time }) => ({ list: field, ms: time.toFixed(0) })),
  );
}

export async function benchFilters() {
  const DATABASE_URL = await community(10);
  await onPostgres(MORE_SQL, DATABASE_URL);
  await onPostgres("VACUUM ANALYZE", DATABASE_URL);
  const server = await startGuildhall({ DATABASE_URL, GUILDHALL_RATE_LIMIT: "off" });
  await measureFilters(server.url);
  await server.stop();
}
