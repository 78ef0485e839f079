import { randomUUID } from "node:crypto";
import { mkdtemp, writeFile } from "node:fs/promises";
import { join } from "node:path";
import { expect, inject, onTestFinished, test } from "vitest";
import { createGuildhall } from "../../src/index.ts";
import { Client } from "../support/client.ts";
import { createDatabase } from "../support/databases.ts";
import * as op from "../support/generated/operations.ts";
import { account, openSession } from "../support/hall.ts";
import { downloadBackup } from "../support/backups.ts";
import { guildhall } from "../support/process.ts";

// The package test runs the manual's example. These cover what a plug-in can get wrong.

const NOTES = "plugin_notes.notes";
const FIRST = {
  name: "first",
  script: `CREATE TABLE notes (id int GENERATED ALWAYS AS IDENTITY, "authorId" int REFERENCES players ON DELETE CASCADE)`,
};
const rules = {
  personal: { authorId: { onDelete: "DELETE", myData: "notes" } },
  quota: { column: "authorId", max: 2, what: "notes" },
};
const notes = { name: "notes", migrations: [FIRST], tables: { [NOTES]: rules } };

const settingsOf = (env) => ({ ...env, PORT: "0", GUILDHALL_LOG_LEVEL: "silent" });
const newDatabase = () => createDatabase(inject("workspace"));

async function start(env, ...plugins) {
  const server = await createGuildhall({ settings: settingsOf(env), plugins });
  onTestFinished(() => server.stop());
  return { url: await server.start(), stop: server.stop };
}

async function signUp(server) {
  return new Client(server, (await new Client(server).ok(op.SignUp, account())).token);
}

test("one that leaves something out does not start, and says what", async () => {
  const env = await newDatabase();
  for (const [plugin, problem] of [
    [{ ...notes, name: "Notes" }, "small letters"],
    [
      { ...notes, migrations: [FIRST, { name: "bad", script: "CREATE NONSENSE" }] },
      "Migration bad of the plug-in notes failed",
    ],
    [{ ...notes, tables: {} }, `The table ${NOTES} must be declared`],
    [{ ...notes, tables: { [NOTES]: { limitedBy: "Luck." } } }, `${NOTES}.authorId names a player`],
    [{ ...notes, tables: { [NOTES]: { personal: rules.personal } } }, "needs a `quota`"],
    [{ ...notes, listeners: { "seat.taken"() {} } }, "There is no event seat.taken."],
    [{ ...notes, events: ["seat.left"] }, "The name seat.left is taken."],
    [{ ...notes, nodes: { Note: () => null } }, "Note must both implement Node"],
    [{ ...notes, migrations: [] }, "lacks its migration first"],
  ])
    await expect(start(env, plugin)).rejects.toThrow(problem);
});

test("its quota undoes the write, its Apollo plugin sees requests, and a later migration runs after a restore", async () => {
  const seen = [];
  const noting = {
    ...notes,
    listeners: { "session.created": (tx, { actor }) => tx.insert(NOTES, { authorId: actor.id }) },
    apolloPlugins: [{ requestDidStart: async ({ request }) => void seen.push(request.query) }],
  };
  const server = await start(await newDatabase(), noting);
  const [admin, ada] = [await signUp(server), await signUp(server)];
  for (let count = 0; count < 2; count++) await openSession(ada);
  const { errors } = await ada
    .with({ "idempotency-key": randomUUID() })
    .send(op.CreateSession, { input: { capacity: 2 } });
  expect(errors[0].extensions).toEqual({ code: "CONFLICT", reason: "QUOTA_REACHED" });
  expect((await ada.ok("{ sessions { totalCount } }")).totalCount).toBe(2);
  expect(seen).toContain("{ sessions { totalCount } }");

  const file = join(await mkdtemp(join(inject("workspace").directory, "plugin-")), "backup");
  await writeFile(file, await downloadBackup(admin));
  // The plug-in has run on this database too, so the restore must replace its empty table.
  const env = await newDatabase();
  await (await start(env, notes)).stop();
  expect(await guildhall(["restore", file], env)).toMatchObject({ code: 0 });
  const migrations = [FIRST, { name: "second", script: "ALTER TABLE notes ADD color text DEFAULT 'red'" }];
  const moved = await start(env, {
    ...noting,
    migrations,
    tables: { [NOTES]: { ...rules, quota: { ...rules.quota, max: 3 } } },
  });
  await openSession(new Client(moved, ada.token));
  expect(JSON.parse(await new Client(moved, ada.token).ok("{ myData }")).notes).toEqual(
    [1, 2, 3].map((id) => ({ id, color: "red" })),
  );
});

test("a host can remove a member who has only left something in a plug-in's table", async () => {
  const migrations = [
    FIRST,
    { name: "second", script: 'ALTER TABLE notes ADD "about" int REFERENCES sessions ON DELETE CASCADE' },
  ];
  const listeners = {
    "comment.posted": (tx, { actor, session }) => tx.insert(NOTES, { authorId: actor.id, about: session.id }),
  };
  const server = await start(await newDatabase(), { ...notes, migrations, listeners });
  const [host, ada] = [await signUp(server), await signUp(server)];
  const { id } = await openSession(host);
  const remove = () => host.outcome(`mutation { removePlayer(sessionId: ${id}, playerId: 2) { id } }`);
  expect(await remove()).toBe("CONFLICT");
  await ada.ok(`mutation { deleteComment(id: ${(await ada.ok(op.PostComment, { id })).id}) }`);
  expect(await remove()).toBe("OK");
});
