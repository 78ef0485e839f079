import { execFileSync } from "node:child_process";
import { readdirSync, readFileSync } from "node:fs";
import { mkdtemp } from "node:fs/promises";
import { join, resolve } from "node:path";
import { brotliDecompressSync, gunzipSync } from "node:zlib";
import { buildSchema, findBreakingChanges, findDangerousChanges } from "graphql";
import { describe, expect, inject, test } from "vitest";
import { downloadBackup, readBackup, asMigrated } from "../support/backups.ts";
import { Client } from "../support/client.ts";
import { createDatabase, onPostgres, postgresUrl } from "../support/databases.ts";
import * as op from "../support/generated/operations.ts";
import { account, startHall } from "../support/hall.ts";
import { guildhall } from "../support/process.ts";

const RELEASES = resolve("test/fixtures/releases");
const workspace = inject("workspace");

describe.each(readdirSync(RELEASES))("release %s", (version) => {
  const read = (name) => readFileSync(join(RELEASES, version, name));
  const known = JSON.parse(read("known.json"));

  test("its schema is whole in today's, with the same defaults", () => {
    const schemas = [read("schema.graphql"), readFileSync("schema.graphql")].map((file) => buildSchema(String(file)));
    expect(findBreakingChanges(...schemas)).toEqual([]);
    expect(findDangerousChanges(...schemas).filter(({ type }) => type.includes("DEFAULT"))).toEqual([]);
    const inputDefaults = (schema) =>
      Object.values(schema.getTypeMap()).flatMap((type) =>
        Object.values(type.getFields?.() ?? {})
          .filter(({ defaultValue }) => defaultValue !== undefined)
          .map(({ name, defaultValue }) => [type.name, name, defaultValue]),
      );
    expect(inputDefaults(schemas[1])).toEqual(expect.arrayContaining(inputDefaults(schemas[0])));
  });

  async function expectEverything(env) {
    const hall = await startHall(env);
    hall.time.now = new Date(known.now);
    const [admin, bot] = known.tokens.map((token) => new Client(hall, token));
    const { tables, sequences, migration } = readBackup(read("backup.jsonl.gz"));
    const stored = readBackup(await downloadBackup(admin));
    // A migration may queue work, such as working ratings out again.
    stored.tables.jobs = stored.tables.jobs.filter(({ id }) => Number(id) <= Number(sequences.jobs_id_seq));
    expect(stored.tables).toMatchObject(asMigrated({ migration, tables }));
    for (const [name, value] of Object.entries(sequences))
      expect(Number(stored.sequences[name]), name).toBeGreaterThanOrEqual(Number(value));

    for (const { query, data } of known.replies) expect(await admin.send(query)).toEqual({ data });
    expect(await bot.outcome(op.Me)).toBe("OK");
    expect(await (await hall.guest.fetch(known.calendarPath)).text()).toContain("SUMMARY:Weekly game night");
    expect(await hall.guest.outcome(op.LogIn, known.login)).toBe("OK");
    expect(await hall.guest.outcome(op.ResetPassword, { code: known.resetCode, password: "a new one" })).toBe("OK");

    expect(await hall.guest.outcome(op.SignUp, account({ username: "rnoss" }))).toBe("CONFLICT username");

    const ruleOf = async (id) => (await admin.ok(op.GetNight, { id })).series.repeat;
    expect(await ruleOf(known.series.monthly)).toMatchObject({ unit: "MONTH", every: 1 });
    expect(await ruleOf(known.series.fourWeekly)).toMatchObject({ unit: "WEEK", every: 4 });
    expect((await admin.ok(op.Sessions, { filter: { title: "WEEKLY GAME" } })).totalCount).toBe(6);

    const found = await admin.ok(op.Games, { filter: { search: "dragons and dungeons" }, orderBy: "NATURAL" });
    expect(found.nodes).toMatchObject([{ name: "Dungeons & Dragons" }]);

    const move = async (id, day) =>
      (await admin.ok(op.UpdateSeries, { id, input: { startsAt: `${day}T12:00:00Z` } })).map(({ startsAt }) =>
        startsAt.slice(5, 10),
      );
    expect(await move(known.series.monthly, "2027-04-01")).toEqual(["04-01", "05-01", "06-01", "07-01"]);
    expect(await move(known.series.fourWeekly, "2029-01-25")).toEqual(["01-25", "02-22", "03-22"]);
  }

  test("its embedded directory opens whole", async () => {
    const directory = await mkdtemp(join(workspace.directory, "released-"));
    execFileSync("tar", ["-xf", "-"], { cwd: directory, input: brotliDecompressSync(read("embedded.tar.br")) });
    await expectEverything({ GUILDHALL_DATA_DIR: directory });
  });

  test.runIf(postgresUrl)("its PostgreSQL opens whole", async () => {
    const env = await createDatabase(workspace, { empty: true });
    // The dump is sent in one piece, and so is parsed before its own SET takes effect.
    const url = `${env.DATABASE_URL}${env.DATABASE_URL.includes("?") ? "&" : "?"}options=-c standard_conforming_strings=on`;
    await onPostgres(String(gunzipSync(read("postgres.sql.gz"))), url);
    await expectEverything(env);
  });

  test("its backup restores whole", async () => {
    const env = await createDatabase(workspace);
    expect((await guildhall(["restore", join(RELEASES, version, "backup.jsonl.gz")], env)).code).toBe(0);
    await expectEverything(env);
  });
});
