import { existsSync } from "node:fs";
import { mkdtemp, readdir, readFile, stat, writeFile } from "node:fs/promises";
import { join, resolve } from "node:path";
import { gunzipSync, gzipSync } from "node:zlib";
import { beforeAll, expect, inject, test } from "vitest";
import { readConfig } from "../../src/app/config.ts";
import { DEMO_PASSWORD } from "../../src/cli/demo/demo-players.ts";
import { seedDemo } from "../../src/cli/demo/seed-demo.ts";
import { DAY } from "../../src/common/clock.ts";
import { readHead } from "../../src/db/backup/read-backup.ts";
import { restoreBackup } from "../../src/db/backup/restore-backup.ts";
import { connect } from "../../src/db/open-database.ts";
import { applyMigrations, knownMigrations, underMigrationLock } from "../../src/db/migrate.ts";
import { maintenanceFeature } from "../../src/app/maintenance.feature.ts";
import { downloadBackup, readBackup, asMigrated } from "../support/backups.ts";
import { Client } from "../support/client.ts";
import { copyEmbedded, createDatabase } from "../support/databases.ts";
import * as op from "../support/generated/operations.ts";
import { openSession, PASSWORD, startHall, useHall } from "../support/hall.ts";
import { guildhall } from "../support/process.ts";

const workspace = inject("workspace");
const folder = await mkdtemp(join(workspace.directory, "backups-"));
const embedded = () => copyEmbedded(workspace, "empty");

const hall = useHall();
const original = join(folder, "original");
let wren;
beforeAll(async () => {
  wren = new Client(hall, (await seedDemo(hall.app.services)).secret);
  await wren.ok(op.AbandonMatch, { id: "3" });
  await openSession(wren, { title: 'A "quoted" \\N title', description: "NULL\n\t🎲\u2028{}" });
  await wren.ok(op.DeleteSession, await openSession(wren));
  await writeFile(original, await downloadBackup(wren));
});

/** A restore begins a new history. */
async function contentsOf(path) {
  const contents = readBackup(await readFile(path));
  for (const community of contents.tables.community) delete community.historyId;
  return contents;
}

async function withConnection(env, work) {
  const connection = await connect(readConfig(env).database);
  return work(connection.pool).finally(() => connection.close());
}

test("a community moves to the embedded database and back, with its rows, ids, logins and matches", async () => {
  const [there, back] = [embedded(), await createDatabase(workspace)];
  const [first, second] = [join(folder, "first"), join(folder, "second")];
  for (const [env, from, to] of [
    [there, original, first],
    [back, first, second],
  ]) {
    expect(await guildhall(["restore", from], env)).toEqual({ code: 0, output: `Restored ${from}.\n` });
    expect(await guildhall(["backup", to], env)).toEqual({ code: 0, output: `Wrote ${to}.\n` });
    expect(await contentsOf(to)).toEqual(await contentsOf(original));
  }
  expect((await stat(second)).mode & 0o777).toBe(0o600);

  const moved = new Client(await startHall(back), wren.token);
  expect(await moved.ok(op.ViewAt, { id: "1", turn: 5 })).toEqual(await wren.ok(op.ViewAt, { id: "1", turn: 5 }));
  // The next id and the seat count come from a sequence and a trigger.
  const [here, away] = [await openSession(wren, { gameId: "1" }), await openSession(moved, { gameId: "1" })];
  expect(await moved.ok(op.GetSession, away)).toEqual(await wren.ok(op.GetSession, here));
});

test.each(await readdir("test/fixtures/backups"))("the released backup %s restores whole", async (name) => {
  const [env, file] = [await createDatabase(workspace, { empty: true }), resolve("test/fixtures/backups", name)];
  expect((await guildhall(["restore", file], env)).code).toBe(0);
  await guildhall(["backup", join(folder, name)], env);
  const tables = asMigrated(await contentsOf(file));
  const { tables: after } = await contentsOf(join(folder, name));
  // A migration may queue work, which comes after the jobs that were stored.
  expect({ ...after, jobs: after.jobs.slice(0, tables.jobs.length) }).toMatchObject(tables);

  const restored = await startHall(env);
  const admin = new Client(
    restored,
    (await restored.guest.ok(op.LogIn, { login: "wren", password: DEMO_PASSWORD })).token,
  );
  const { nodes } = await admin.ok("{ matches { nodes { view { __typename } first: view(turn: 0) { __typename } } } }");
  expect(nodes).toHaveLength(tables.matches.length);
  const everySession = { filter: { includeCancelled: true } };
  expect((await admin.ok(op.Sessions, everySession)).totalCount).toBe(tables.sessions.length);
  const sumOf = async (table) => (await table.aggregate({ _sum: { points: true } }))._sum.points;
  expect(await sumOf(restored.db.scoreEntry)).toBeGreaterThan(0);
  expect(await sumOf(restored.db.monthlyScore)).toBe(await sumOf(restored.db.scoreEntry));
});

test("a damaged or newer file changes nothing, and neither does a restore over players", async () => {
  const whole = await readFile(original);
  const text = String(gunzipSync(whole));
  const flipped = Buffer.from(whole);
  flipped[whole.length - 100] ^= 1;
  await withConnection(await createDatabase(workspace), async (pool) => {
    const restore = async (bytes) => {
      const file = join(folder, "given");
      await writeFile(file, bytes);
      return restoreBackup(pool, file, await readHead(file));
    };
    await pool.query("UPDATE regions SET name = 'Untouched'; CREATE TABLE neighbour AS SELECT 1 AS id");
    for (const [bytes, message] of [
      [whole.subarray(0, -20), /damaged/],
      [flipped, /./],
      ["", /not a Guildhall backup/],
      ["name,year", /not a Guildhall backup/],
      [gzipSync(text.slice(0, text.indexOf('{"table":"tokens"'))), /rows are missing/],
      [gzipSync(text.replace('\n["1","Wren"', '\n["99","Wren"')), /foreign key/],
      [gzipSync(text.replace(knownMigrations().at(-1), "9999_future")), /newer release/],
    ]) {
      await expect(restore(bytes)).rejects.toThrow(message);
      expect((await pool.query("SELECT name FROM regions")).rows).toEqual([{ name: "Untouched" }]);
    }
    await restore(whole);
    expect((await pool.query("SELECT * FROM neighbour")).rowCount).toBe(1);
    await expect(restore(whole)).rejects.toThrow("has players");
  });
});

test("the embedded database is backed up before a migration, and that restores through the later ones", async () => {
  const env = embedded();
  await withConnection(env, (pool) =>
    underMigrationLock(pool, async (client) => {
      await applyMigrations(client, knownMigrations().slice(0, 2));
      await client.query("UPDATE regions SET name = 'Old Town'");
    }),
  );
  await startHall(env);
  const other = await createDatabase(workspace);
  const file = join(env.GUILDHALL_DATA_DIR, "backups", `before-${knownMigrations()[2]}.jsonl.gz`);
  expect((await guildhall(["restore", file], other)).code).toBe(0);
  const restored = await startHall(other);
  expect(await restored.guest.ok("{ regions { name } }")).toEqual([{ name: "Old Town" }]);
  expect(await (await restored.player()).outcome(op.StartMaze)).toBe("OK");
});

test("it keeps seven daily backups, and a command that finds it in use names the route", async () => {
  const club = await startHall(embedded());
  const backups = join(club.env.GUILDHALL_DATA_DIR, "backups");
  await club.runWorkers([maintenanceFeature]);
  expect(existsSync(backups)).toBe(false);
  await club.player();
  for (let day = 0; day < 9; day++) {
    await club.runWorkers([maintenanceFeature]);
    club.advance(DAY);
  }
  expect(await readdir(backups)).toEqual([3, 4, 5, 6, 7, 8, 9].map((day) => `daily-2027-03-0${day}.jsonl.gz`));
  expect(await guildhall(["backup", "x"], club.env)).toEqual({
    code: 1,
    output: expect.stringContaining("GET /backup"),
  });
  expect((await guildhall(["admin", "reset-password", "ada"], club.env)).output).toContain(
    "Run this command again while the server is stopped",
  );
});

test("only an admin's full token downloads a backup", async () => {
  const admin = await hall.admin();
  const bot = new Client(
    hall,
    (await admin.ok(op.CreateToken, { name: "bot", password: PASSWORD, readOnly: true })).token,
  );
  const statuses = [];
  for (const client of [hall.guest, await hall.player(), bot, admin])
    statuses.push((await client.fetch("/backup")).status);
  expect(statuses).toEqual([401, 403, 403, 200]);
});
