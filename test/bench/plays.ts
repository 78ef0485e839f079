import { randomInt } from "node:crypto";
import { setTimeout } from "node:timers/promises";
import pg from "pg";
import { readForeignKeys } from "../../src/db/backup/catalogue.ts";
import { judge, median, millisecondsOf, printTable } from "./report.ts";
import { community, sizesAt, tokenOf } from "./seed.ts";
import { ask, startGuildhall } from "./servers.ts";

const PLAYS = 1_000_000;
const IMPORTED = 2000;
const { viewers, games, sessions } = sizesAt(1);

/**
 * Five years of plays with three members each, of which half are confirmed and one in twenty is private.
 * Squaring a random number makes game 1 and player 1 the busiest. Every player has marked 40 games.
 */
const PLAYS_SQL = `
  SELECT setseed(0.5);
  INSERT INTO plays ("gameId", "loggedById", "playedAt", month, "isPrivate", "isConfirmed")
  SELECT 1 + floor(random() ^ 2 * ${games}), 1 + floor(random() ^ 2 * ${viewers - 2}), time, date_trunc('month', time), n % 20 = 1, n % 2 = 0
  FROM generate_series(1, ${PLAYS}) n, date_trunc('second', now() - (1 - n::float / ${PLAYS}) * interval '5 years') time;
  INSERT INTO play_results ("playId", position, "playerId", place, "isWinner", "gameId", "playedAt", month, "isPrivate")
  SELECT id, seat, "loggedById" + (id + seat) % 3, seat + 1, seat = 0, "gameId", "playedAt", month, "isPrivate"
  FROM plays, generate_series(0, 2) seat;
  INSERT INTO shelf_items SELECT id, 1 + (id * 7 + n * 47) % ${games}, n % 4 > 0, n % 4 < 2 FROM players, generate_series(1, 40) n;`;

async function addPlays(url: string) {
  const client = new pg.Client(url);
  await client.connect();
  const keys = await readForeignKeys(client, ["plays", "play_results", "shelf_items"]);
  for (const { table, name } of keys) await client.query(`ALTER TABLE ${table} DROP CONSTRAINT "${name}"`);
  await client.query(PLAYS_SQL);
  for (const { table, name, definition } of keys)
    await client.query(`ALTER TABLE ${table} ADD CONSTRAINT "${name}" ${definition}`);
  await client.query("VACUUM ANALYZE");
  await client.end();
}

function historyXml(run: number) {
  const player = (name, win) => `<player username="${name}" userid="0" name="${name}" score="31" win="${win}"/>`;
  const plays = Array.from({ length: IMPORTED }, (_, n) => {
    const item = `<item name="Imported ${run} ${n % 300}" objecttype="thing" objectid="${1000 * run + (n % 300) + 1}"/>`;
    const players = `<players>${player("me", 1)}${player("Second", 0)}${player("Third", 0)}</players>`;
    return `<play id="${n + 1}" date="2024-0${1 + (n % 9)}-1${n % 10}" quantity="1" length="45">${item}${players}</play>`;
  });
  return `<plays username="me" total="${IMPORTED}" page="1">${plays.join("\n")}</plays>`;
}

const STATS = "playStats { plays wins games byMonth { month plays } mostPlayed { plays game { name } } }";
const DUEL = "results: [{ playerId: 500, place: 1 }, { playerId: 501, place: 2 }]";

const READS = {
  "A player's statistics": () => `{ player(id: ${randomInt(1, viewers)}) { ${STATS} } }`,
  "The busiest player's statistics": () => `{ player(id: 3) { ${STATS} } }`,
  "The busiest game's ratings": () => "{ game(id: 1) { ratings { totalCount nodes { rating player { name } } } } }",
  "The busiest game's plays by month": () => "{ game(id: 1) { playsByMonth { month plays } } }",
  "A session's suggestions": () =>
    `{ session(id: ${20 * randomInt(1, sessions / 20)}) { suggestions { game { name } owners { name } wantedBy { name } } } }`,
  "A player's latest plays": () =>
    `{ plays(filter: { playerId: ${randomInt(1, viewers)} }) { nodes { results { name } } } }`,
  "The plays that wait for me": () => "{ plays(filter: { viewerCanConfirm: true }, first: 5) { nodes { id } } }",
  "Logging a play of the busiest game": () => `mutation { logPlay(input: { gameId: 1, ${DUEL} }) { id } }`,
};

export async function benchPlays({ runs }) {
  const DATABASE_URL = await community(1);
  await addPlays(DATABASE_URL);
  const { url, stop } = await startGuildhall({ DATABASE_URL, GUILDHALL_RATE_LIMIT: "off" });

  async function confirmUntilRated() {
    const rated = async () => JSON.stringify(await ask(url, tokenOf(500), "{ me { ratings { nodes { mu } } } }"));
    const before = await rated();
    const { id } = await ask(url, tokenOf(500), READS["Logging a play of the busiest game"]());
    await ask(url, tokenOf(501), `mutation { confirmPlay(id: ${id}) { id } }`);
    while ((await rated()) === before) await setTimeout(50);
  }

  async function importHistory(run: number) {
    const headers = { authorization: `Bearer ${tokenOf(600 + run)}` };
    const reply = await (
      await fetch(`${url}/import?into=plays`, { method: "POST", headers, body: historyXml(run) })
    ).json();
    if (reply.created !== IMPORTED) throw new Error(`The import said: ${JSON.stringify(reply)}`);
  }

  const rows = [];
  async function measure(work: string, target: number, repeats: number, action: (run: number) => Promise<unknown>) {
    const medians = [];
    for (let run = 0; run < runs; run++) {
      const times = [];
      while (times.length < repeats) times.push(await millisecondsOf(() => action(run)));
      medians.push(median(times));
    }
    rows.push({ work, ms: judge(`${work} in ${target} ms`, median(medians) < target, median(medians).toFixed(0)) });
  }
  await measure("From a confirmation to the busiest game's new ratings", 5000, 1, confirmUntilRated);
  for (const [work, query] of Object.entries(READS)) await measure(work, 50, 21, () => ask(url, tokenOf(500), query()));
  let league;
  await measure("From a new league of every game for a year to its table", 30_000, 1, async () => {
    const [startsAt, endsAt] = [Date.now() - 365 * 86_400_000, Date.now()].map((time) => new Date(time).toISOString());
    const input = `{ name: "Season", startsAt: "${startsAt}", endsAt: "${endsAt}", placePoints: [5, 3, 1], bestOf: 20 }`;
    league = await ask(url, tokenOf(500), `mutation { createLeague(input: ${input}) { id } }`);
    while ((await ask(url, tokenOf(500), `{ league(id: ${league.id}) { isUpdating } }`)).isUpdating)
      await setTimeout(500);
  });
  const table = "standings(first: 50) { totalCount nodes { place points player { name } } } viewerStanding { place }";
  await measure("That league's table", 50, 21, () =>
    ask(url, tokenOf(500), `{ league(id: ${league.id}) { ${table} } }`),
  );
  await measure(`Importing ${IMPORTED} plays`, 10_000, 1, importHistory);
  printTable(`With ${PLAYS.toLocaleString("en")} plays, as the median of ${runs} runs`, rows);
  await stop();
}
