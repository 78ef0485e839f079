// Records what this release stores and answers, for releases.test.ts to hold every later one to.
// Run it once, on the released commit: TEST_DATABASE_URL=postgresql://… npx tsx test/releases/pin.ts
import { execFileSync } from "node:child_process";
import { copyFileSync, mkdirSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";
import { brotliCompressSync, constants, gzipSync } from "node:zlib";
import { createGuildhall } from "../../src/app/create-guildhall.ts";
import { DEMO_PASSWORD as password } from "../../src/cli/demo/demo-players.ts";
import { seedDemo } from "../../src/cli/demo/seed-demo.ts";
import { createLogger } from "../../src/app/logger.ts";
import { VERSION } from "../../src/common/package.ts";
import { onPostgres, urlOf } from "../support/databases.ts";

const NOW = "2027-03-01T12:00:00Z";
const PLAYER = "id name username email role timeZone score region { name }";
const QUERIES = [
  `{ players(first: 100) { edges { cursor node { ${PLAYER} } } } }`,
  "{ games(first: 100) { edges { cursor node { id name developer year minPlayers maxPlayers genres { name } } } } }",
  `{ sessions(first: 100) { edges { cursor node { id title description location startsAt endsAt date timeZone capacity
    seriesId visibility inviteCode game { id } owner { id } players { nodes { id } } waitlist { nodes { id } } } } } }`,
  "{ quests(first: 100) { nodes { id name description status reward } } }",
  "{ leaderboard(first: 100) { nodes { place score player { id } } } }",
  "{ notifications(first: 100) { nodes { id kind text } } }",
  "{ matches { nodes { id status turn view(turn: 0) { __typename ... on MazeView { rows } } } } }",
  '{ match(id: "1") { view(turn: 5) { ... on MazeView { rows } } } }',
];

const output = resolve("test/fixtures/releases", VERSION);
const scratch = mkdtempSync(join(tmpdir(), "guildhall-pin-"));
const backup = join(output, "backup.jsonl.gz");
mkdirSync(output, { recursive: true });
const run = (command, args, env = {}) =>
  execFileSync(command, args, { cwd: scratch, env: { PATH: process.env.PATH, ...env }, maxBuffer: 2 ** 30 });
const guildhall = (args, env) => run(process.execPath, [resolve("dist/cli/main.js"), ...args], env);

// No background work runs, so the webhooks stay queued and nothing is sent.
const settings = {
  PORT: "0",
  GUILDHALL_DATA_DIR: join(scratch, "guildhall-data"),
  GUILDHALL_DISCORD_WEBHOOK_URL: "http://127.0.0.1/unused",
};
const app = await createGuildhall({
  settings,
  clock: () => new Date(NOW),
  logger: createLogger("warn"),
  runsWorkers: false,
});
const url = await app.start();
const { secret: token } = await seedDemo(app.services);

async function ask(query) {
  const headers = { "content-type": "application/json", authorization: `Bearer ${token}` };
  const response = await fetch(`${url}/graphql`, { method: "POST", headers, body: JSON.stringify({ query }) });
  const { data, errors } = await response.json();
  if (errors) throw new Error(JSON.stringify(errors));
  return data;
}

const series = (title, startsAt, repeat) => `${title}: createSeries(repeat: { ${repeat} },
  input: { gameId: 1, capacity: 4, title: "${title}", startsAt: "${startsAt}", timeZone: "Asia/Tokyo" }) { id }`;
const made = await ask(`mutation {
  abandonMatch(id: "3") { id }
  createToken(name: "bot", password: "${password}", readOnly: true) { token }
  createCalendarUrl
  createPasswordReset(playerId: "2")
  ${series("monthly", "2027-05-01T08:00:00+09:00", "unit: MONTH, count: 4")}
  ${series("fourWeekly", "2029-02-01T08:00:00+09:00", "unit: WEEK, every: 4, count: 3")}
}`);
const replies = [];
for (const query of QUERIES) replies.push({ query, data: await ask(query) });
await app.stop();

const known = {
  now: NOW,
  login: { login: "wren", password },
  tokens: [token, made.createToken.token],
  calendarPath: new URL(made.createCalendarUrl).pathname,
  resetCode: made.createPasswordReset,
  series: { monthly: made.monthly[0].id, fourWeekly: made.fourWeekly[0].id },
  replies,
};
writeFileSync(join(output, "known.json"), JSON.stringify(known));
copyFileSync("schema.graphql", join(output, "schema.graphql"));
guildhall(["backup", backup]);
const archive = run("tar", ["-c", "--owner=0", "--group=0", "-C", "guildhall-data", "database"]);
const params = { [constants.BROTLI_PARAM_LGWIN]: 24, [constants.BROTLI_PARAM_QUALITY]: 9 };
writeFileSync(join(output, "embedded.tar.br"), brotliCompressSync(archive, { params }));

const name = `guildhall_pin_${process.pid}`;
// The usual template may hold things of its own, which the dump would bring along.
await onPostgres(`CREATE DATABASE ${name} TEMPLATE template0`);
guildhall(["restore", backup], { DATABASE_URL: urlOf(name) });
const dump = String(run("pg_dump", ["--inserts", "--no-owner", "--no-privileges", urlOf(name)]));
// Only psql understands the two lines that begin with a backslash.
writeFileSync(join(output, "postgres.sql.gz"), gzipSync(dump.replace(/^\\(un)?restrict .*$/gm, "")));
await onPostgres(`DROP DATABASE ${name}`);
rmSync(scratch, { recursive: true });
