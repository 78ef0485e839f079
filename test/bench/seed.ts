import pg from "pg";
import { readForeignKeys } from "../../src/db/backup/catalogue.ts";
import { newDatabase, startGuildhall } from "./servers.ts";

/** Two databases of one run must hold the same sessions, although they are filled one after the other. */
const NOW = `'${new Date().toISOString()}'::timestamptz`;

export const tokenOf = (playerId: number) => `bench-${playerId}`;

export const WORDS =
  `amber basalt citadel drift ember frontier garden harbour iron jungle kingdom lantern meadow north orbit
  pirate quarry river shadow temple umbra valley winter xenon yonder zephyr castle dragon empire forest`.split(/\s+/);

/** Players 1 to `count`, each with the token that `tokenOf` gives. */
export function playersSql(count: number, regions = 1) {
  return `
    INSERT INTO players (name, "nameSearch", username, "usernameKey", "usernameSearch", email, "emailKey", "showsEmail", role, "timeZone", "createdAt", "regionId")
    SELECT 'Player ' || n, 'player' || n, 'p' || n, 'p' || n, 'p' || n, n || '@example.org', n || '@example.org', false, 'MEMBER', 'UTC', now(), 1 + n % ${regions}
    FROM generate_series(1, ${count}) n;
    INSERT INTO tokens ("playerId", hash, "isReadOnly", "createdAt", "expiresAt")
    SELECT id, translate(encode(sha256(convert_to('bench-' || id, 'UTF8')), 'base64'), '+/=', '-_'), false, now(), now() + interval '30 days' FROM players;`;
}

export function sizesAt(scale: number) {
  const [players, games, sessions] = [20_000 * scale, 2000 * scale, 100_000 * scale];
  // The players after the viewers keep to private sessions, so that the peer can give the same answers without
  // a rule of visibility. The last of them, the joiners, hold no seat at all.
  return {
    players,
    games,
    sessions,
    viewers: players * 0.95,
    joiners: players * 0.025,
    firstComing: (sessions * 81) / 100,
  };
}

/**
 * A year of sessions, a fifth of them still to come, each with 4 players. One in twenty is private, and
 * one in four is full. Every player has five entries in the ledger.
 */
function communitySql(scale: number, hasTitleKeys: boolean) {
  const { players, games, sessions, viewers, joiners } = sizesAt(scale);
  const word = `(ARRAY['${WORDS.join("','")}'])[1 + floor(random() * ${WORDS.length})]`;
  return `
    SELECT setseed(0.5);
    INSERT INTO regions (name, "nameKey") SELECT 'Region ' || n, 'region ' || n FROM generate_series(2, 10) n;
    ${playersSql(players, 10)}
    INSERT INTO games (identity, name, "nameSearch", developer, "developerSearch", year, "genreIds", "createdAt")
    SELECT n::text, initcap(name), replace(name, ' ', ''), 'Studio ' || n % 500, 'studio' || n % 500, 1990 + n % 35,
      array(SELECT DISTINCT 1 + floor(random() * 20) FROM generate_series(n, n + 2)), now()
    FROM (SELECT n, ${word} || ' ' || ${word} || ' ' || n AS name FROM generate_series(4, ${games}) n) named;

    INSERT INTO sessions ("gameId", "ownerId", title, "startsAt", "endsAt", date, "timeZone", capacity, "playerCount", "createdAt", visibility, "inviteCode"
      ${hasTitleKeys ? ', "titleSearch"' : ""})
    SELECT 1 + floor(random() * ${games}),
      CASE WHEN n % 20 = 1 THEN ${viewers} + 1 + floor(random() * ${players - viewers - joiners - 3}) ELSE 1 + floor(random() * ${viewers - 3}) END,
      'Session ' || n, start, start + interval '3 hours', start::date, 'UTC', CASE WHEN n % 4 = 3 THEN 4 ELSE 40 END, 4, now(),
      CASE WHEN n % 20 = 1 THEN 'PRIVATE' ELSE 'PUBLIC' END::visibility, CASE WHEN n % 20 = 1 THEN md5(n::text) END
      ${hasTitleKeys ? ", 'session' || n" : ""}
    FROM generate_series(1, ${sessions}) n, date_trunc('second', ${NOW} + (n::float / ${sessions} - 0.8) * interval '365 days') start;
    INSERT INTO participants ("sessionId", "playerId", status)
    SELECT id, "ownerId" + seat, 'SEATED' FROM sessions, generate_series(0, 3) seat ORDER BY id, seat;

    INSERT INTO score_entries ("playerId", points, reason, "createdAt")
    SELECT 1 + floor(random() * ${players}), 500 * (1 + floor(random() * 5)), 'Quest', now() - (1 - n::float / ${5 * players}) * interval '365 days'
    FROM generate_series(1, ${5 * players}) n;
    UPDATE players SET score = total, "lastEntryId" = last
    FROM (SELECT "playerId", sum(points) AS total, max(id) AS last FROM score_entries GROUP BY 1) sums WHERE "playerId" = id;
    INSERT INTO monthly_scores SELECT "playerId", date_trunc('month', "createdAt"), sum(points), max(id) FROM score_entries GROUP BY 1, 2;
    UPDATE regions r SET ("playerCount", "rankSum") = (SELECT count(*), sum(rank_of(score)) FROM players WHERE "regionId" = r.id);`;
}

/** `command` is the release whose migrations make the tables. */
export async function seed(url: string, scale: number, command?: string) {
  await (await startGuildhall({ DATABASE_URL: url }, command)).stop();
  const client = new pg.Client(url);
  await client.connect();
  // Checked and counted row by row, this would take many times as long.
  const tables = ["players", "tokens", "sessions", "participants", "score_entries", "monthly_scores"];
  const keys = await readForeignKeys(client, tables);
  for (const { table, name } of keys) await client.query(`ALTER TABLE ${table} DROP CONSTRAINT "${name}"`);
  for (const table of tables) await client.query(`ALTER TABLE ${table} DISABLE TRIGGER USER`);
  // An earlier release has no such column.
  const { fields } = await client.query("SELECT * FROM sessions");
  const hasTitleKeys = fields.some(({ name }) => name === "titleSearch");
  await client.query(`SET TIME ZONE 'UTC'; SET work_mem = '256MB'; ${communitySql(scale, hasTitleKeys)}`);
  for (const table of tables) await client.query(`ALTER TABLE ${table} ENABLE TRIGGER USER`);
  for (const { table, name, definition } of keys)
    await client.query(`ALTER TABLE ${table} ADD CONSTRAINT "${name}" ${definition}`);
  // A start fills in the columns that SQL cannot.
  await (await startGuildhall({ DATABASE_URL: url }, command)).stop();
  await client.query("VACUUM FULL players");
  await client.query("VACUUM ANALYZE");
  await client.end();
}

/** A large club: 2,000 players and 10,000 sessions. */
export const CLUB_SCALE = 0.1;

const seeded = new Map<number, string>();

/** The address of a database at this scale, which the parts of one run share. */
export async function community(scale: number) {
  if (!seeded.has(scale)) {
    seeded.set(scale, await newDatabase());
    await seed(seeded.get(scale), scale);
  }
  return seeded.get(scale);
}
