import pg from "pg";
import { judge, median, printTable } from "./report.ts";
import { ask, newDatabase, startGuildhall } from "./servers.ts";

const SIZES = [10_000, 10_000_000];
const READS_PER_TURN = 60;

/** Most entries are about seats, a tenth are for admins, and the 200 of a rare type are spread over the whole log. */
const FILL = `INSERT INTO changes (type, "subjectType", "subjectId", audience, "actorId", at)
  SELECT CASE WHEN n % ($1::int / 200) = 1 THEN 'poll.closed' ELSE (ARRAY['seat.joined', 'seat.left', 'session.changed'])[n % 3 + 1] END,
    'Session', n % 1000 + 1, CASE WHEN n % 10 = 0 THEN 'ADMINS' ELSE 'ALL' END::audience, 1, now()
  FROM generate_series(1, $1::int) n`;

/** The keys and indexes are made afterwards, which is many times quicker than filling them row by row. */
async function fill(url: string, size: number) {
  const client = new pg.Client(url);
  await client.connect();
  const { rows } = await client.query(
    "SELECT indexname, indexdef FROM pg_indexes WHERE indexname LIKE 'changes\\_%\\_idx'",
  );
  for (const { indexname } of rows) await client.query(`DROP INDEX "${indexname}"`);
  await client.query("SET session_replication_role = replica; SET maintenance_work_mem = '512MB'");
  await client.query(FILL, [size]);
  for (const { indexdef } of rows) await client.query(indexdef);
  await client.query("ANALYZE changes");
  await client.end();
}

async function startClub(size: number) {
  const url = await newDatabase();
  const server = await startGuildhall({ DATABASE_URL: url, GUILDHALL_RATE_LIMIT: "off" });
  let token = "";
  // The second account is a member's.
  for (const name of ["admin", "reader"]) {
    const input = `{ name: "${name}", username: "${name}", email: "${name}@example.org", password: "a long password" }`;
    ({ token } = await ask(server.url, "", `mutation { signUp(input: ${input}) { token } }`));
  }
  await fill(url, size);
  const read = (args) =>
    ask(server.url, token, `{ changes(${args}) { nodes { type at subjectId } pageInfo { startCursor } } }`);
  const middle = (await read('types: ["poll.closed"], last: 100')).pageInfo.startCursor;
  const pages = {
    "The first page": "first: 100",
    "From the middle": `first: 100, after: "${middle}"`,
    "The last page": "last: 100",
    "A rare type": 'first: 100, types: ["poll.closed"]',
    "A type with no entry": 'first: 100, types: ["quest.posted"]',
    "Every type about sessions": `first: 100, after: "${middle}", types: ["session.*", "seat.*"]`,
  };
  return { server, read, pages };
}

async function timeOf({ read, pages }, name: string) {
  const times = [];
  while (times.length < READS_PER_TURN) {
    const began = performance.now();
    await read(pages[name]);
    times.push(performance.now() - began);
  }
  return median(times);
}

export async function benchChanges({ runs }) {
  const [small, large] = [await startClub(SIZES[0]), await startClub(SIZES[1])];
  const rows = [];
  for (const page of Object.keys(small.pages)) {
    const turns = [];
    // The first turn warms up.
    while (turns.length <= runs) turns.push([await timeOf(small, page), await timeOf(large, page)]);
    const [few, many, ratio] = [([a]) => a, ([, b]) => b, ([a, b]) => b / a].map((figure) =>
      median(turns.slice(1).map(figure)),
    );
    rows.push({
      page,
      "10,000, ms": few.toFixed(1),
      "10 million, ms": many.toFixed(1),
      ratio: judge(page, ratio <= 1.5, ratio.toFixed(2)),
    });
  }
  printTable("A page of 100 entries, by the size of the log", rows);
  for (const { server } of [small, large]) await server.stop();
}
