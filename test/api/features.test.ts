import { readdirSync } from "node:fs";
import { resolve } from "node:path";
import { beforeAll, describe, expect, test, vi } from "vitest";
import { BUILT_IN_FEATURES } from "../../src/app/features.ts";
import { seedDemo } from "../../src/cli/demo/seed-demo.ts";
import { readTables } from "../../src/db/backup/catalogue.ts";
import { findUndeclared } from "../../src/domain/core/find-undeclared.ts";
import { personalRulesOf, tablesOf } from "../../src/domain/core/table-rules.ts";
import { issueLogin } from "../../src/domain/players/tokens.ts";
import { Client } from "../support/client.ts";
import * as op from "../support/generated/operations.ts";
import { game, PASSWORD, startHall, useHall } from "../support/hall.ts";

// These tests are made from the database's catalogue and the list of features, so a new table is in them unasked.

const hall = useHall();
const quotas = tablesOf(BUILT_IN_FEATURES).flatMap(([, { quotas = [] }]) => quotas);
const asked = new Set();

beforeAll(async () => {
  const spies = quotas.map((quota) => vi.spyOn(quota, "count"));
  await seedDemo(hall.app.services);
  await (
    await hall.player()
  ).ok(op.CreateScenario, { source: (await hall.db.scenario.findFirst({ where: { engine: "MAZE" } })).source });
  await (await hall.player()).ok(op.CreateGame, game({ genres: ["Unheard of"] }));
  for (const [index, spy] of spies.entries()) {
    if (spy.mock.calls.length > 0) asked.add(quotas[index]);
    spy.mockRestore();
  }
});

const query = async (text, values) => (await hall.app.services.db.connection.pool.query(text, values)).rows;

test("every table has a feature, with a rule for each column that names a player or an expiry", async () => {
  expect(await findUndeclared(hall.app.services.db, BUILT_IN_FEATURES, "public")).toEqual([]);
});

test("what a declaration leaves out is named", async () => {
  const { db } = (await startHall()).app.services;
  await db.connection.pool.query(`CREATE SCHEMA plugin_x; CREATE TABLE plugin_x.loans (
    "lenderId" int REFERENCES players ON DELETE CASCADE, "borrowerId" int REFERENCES players, "expiresAt" timestamptz)`);
  expect(await findUndeclared(db, [], "plugin_x")).toEqual([
    "The table plugin_x.loans must be declared once in `tables`.",
  ]);
  const personal = { lenderId: { onDelete: "SET NULL", myData: "loans", omit: ["note"] } };
  expect(await findUndeclared(db, [{ tables: { "plugin_x.loans": { personal }, debts: {} } }], "plugin_x")).toEqual([
    "No migration creates the table debts.",
    "The table plugin_x.loans has no column note.",
    "The table plugin_x.loans needs an `expiry`.",
    "The `onDelete` of plugin_x.loans.lenderId does not agree with its foreign key.",
    "plugin_x.loans.borrowerId names a player, and needs a rule in `personal`.",
  ]);
});

test("every resolver and every declaration in the source is in the list of features", async () => {
  const listed = BUILT_IN_FEATURES.flatMap((feature) => [feature, ...(feature.resolvers ?? [])]);
  const files = readdirSync("src", { recursive: true }).filter((file) => /\.(resolver|feature)\.ts$/.test(file));
  expect(files.length).toBeGreaterThan(BUILT_IN_FEATURES.length);
  for (const file of files) {
    const declared = Object.entries(await import(resolve("src", file))).filter(([name]) =>
      /(Resolver|Feature)$/.test(name),
    );
    expect(declared.filter(([, value]) => !listed.includes(value)).map(([name]) => name)).toEqual([]);
  }
});

test.each(quotas)("the quota of $what is checked when the demo creates some", (quota) => {
  expect(asked.has(quota)).toBe(true);
});

describe("myData", () => {
  const rules = personalRulesOf(BUILT_IN_FEATURES).filter((rule) => "myData" in rule);

  test.each(rules)(
    "$myData shows the demo's $table of one $column",
    async ({ table, column, myData, omit = [], select }) => {
      const { columns } = (await readTables(hall.app.services.db.connection.pool)).find(({ name }) => name === table);
      const holds = columns.find(({ name }) => name === column).type.endsWith("[]")
        ? `ANY(t."${column}")`
        : `t."${column}"`;
      const [{ id, rows }] = await query(`
      SELECT p.id, array(SELECT to_json(t) FROM ${table} t WHERE p.id = ${holds}) AS rows
      FROM players p ORDER BY (SELECT count(*) FROM ${table} t WHERE p.id = ${holds}) DESC LIMIT 1`);
      const { secret } = await issueLogin(hall.db, { id }, hall.time.now);
      const data = JSON.parse(await new Client(hall, secret).ok("{ myData }"));
      expect(data).toHaveProperty(myData);
      if (!Array.isArray(data[myData])) return;
      // Only rows in the demo can show that a list which is written by hand is whole.
      if (select) expect(rows).not.toEqual([]);
      expect(data[myData].length).toBeGreaterThanOrEqual(rows.length);
      if (data[myData].every((item) => Object.keys(item).join() === "id") && select) return;
      const texts = columns.filter(({ name, type }) => type === "text" && !omit.includes(name));
      for (const value of rows.flatMap((row) => texts.flatMap(({ name }) => row[name] ?? [])))
        expect(JSON.stringify(data[myData])).toContain(JSON.stringify(value));
    },
  );
});

test("no row names a player once their account is deleted", async () => {
  const admin = await hall.admin();
  for (const { id } of await hall.db.player.findMany({ where: { id: { not: Number(admin.id) } } }))
    await admin.ok("mutation ($id: ID!) { deletePlayer(playerId: $id) }", { id });
  for (const { table, column } of personalRulesOf(BUILT_IN_FEATURES)) {
    const named = await query(`SELECT FROM ${table} WHERE "${column}"::text NOT IN ('{}', $1)`, [admin.id]);
    expect(named, `${table}.${column}`).toEqual([]);
  }
});

test("every event carries its actor and its time", async () => {
  const heard = [];
  const types = BUILT_IN_FEATURES.flatMap(({ events = {} }) => Object.keys(events));
  const listen = (type) => [type, (_tx, { actor, at }) => heard.push([type, actor?.username, at])];
  const club = await startHall({}, { features: [{ listeners: Object.fromEntries(types.map(listen)) }] });
  const [admin, ada] = [await club.admin(), await club.player()];
  await club.guest.ok(op.LogIn, { login: ada.username, password: PASSWORD });
  await admin.ok(op.SetSuspended, ada);
  expect(heard).toEqual([
    ["player.loggedIn", ada.username, club.time.now],
    ["player.changed", admin.username, club.time.now],
    ["player.suspended", admin.username, club.time.now],
  ]);
});
