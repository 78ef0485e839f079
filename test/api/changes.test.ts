import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, inject, onTestFinished, test } from "vitest";
import { DAY } from "../../src/common/clock.ts";
import { changeTypesOf } from "../../src/domain/core/change-types.ts";
import { downloadBackup } from "../support/backups.ts";
import { Client } from "../support/client.ts";
import { postgresUrl } from "../support/databases.ts";
import * as op from "../support/generated/operations.ts";
import { game, Hall, openSession, PASSWORD, startHall, useHall } from "../support/hall.ts";
import { CHANGES, endOfLog, follow } from "../support/log-reader.ts";
import { guildhall } from "../support/process.ts";
import { connect } from "../support/socket.ts";

const hall = useHall();
const ADDED = `subscription ($after: String, $types: [String!]) {
  changeAdded(after: $after, types: $types) { cursor type subject { ... on Game { name } } } }`;

const reasonOf = async (client, after) => (await client.send(CHANGES(), { after })).errors?.[0].extensions.reason;

test("an entry says what changed, who did it and when, and outlasts its subject", async () => {
  const [ada, bo] = await hall.players(2);
  const { id } = await openSession(ada, { capacity: 2 });
  const { nodeId } = await bo.ok(`{ session(id: ${id}) { nodeId } }`);
  const fields = "type at actor { id } subjectId subject { ... on Session { seatsLeft } }";
  const [early, late] = [await follow(bo, fields), await follow(bo, fields)];
  await bo.ok(op.Wait, { id });
  const joined = { type: "seat.joined", at: hall.in(0), actor: { id: bo.id }, subjectId: nodeId };
  expect(await early()).toEqual([{ ...joined, subject: { seatsLeft: 0 } }]);
  await ada.ok(op.DeleteSession, { id });
  expect(await late()).toEqual([
    { ...joined, subject: null },
    { ...joined, type: "session.deleted", actor: { id: ada.id }, subject: null },
  ]);
});

test("a refused mutation and a repeated one add nothing", async () => {
  const [ada, bo, cy] = await hall.players(3);
  const session = await openSession(ada, { capacity: 2 });
  const read = await follow(ada);
  const keyed = bo.with({ "idempotency-key": "once" });
  for (const client of [keyed, keyed, cy]) await client.send(`mutation { joinSession(id: ${session.id}) { id } }`);
  expect(await read()).toEqual(["seat.joined"]);
});

test("to members, its host too, a private session is gone, and one that turns public is new", async () => {
  const [admin, ada] = [await hall.admin(), await hall.player()];
  const { id } = await openSession(ada);
  await ada.ok(op.PostComment, { id, text: "Hello" });
  const [ofAdmin, ofHost, subjects] = [await follow(admin), await follow(ada), await follow(ada, "subject { nodeId }")];
  await ada.ok(op.UpdateSession, { id, input: { visibility: "PRIVATE" } });
  await ada.ok(op.PostComment, { id, text: "Hush" });
  await ada.ok(op.DeleteSession, await ada.ok(op.CreateSession, { input: { capacity: 2, visibility: "PRIVATE" } }));
  expect(await ofHost()).toEqual(["session.deleted", "comment.deleted"]);
  expect(await subjects()).toEqual([{ subject: null }, { subject: null }]);
  await ada.ok(op.UpdateSession, { id, input: { visibility: "PUBLIC" } });
  expect(await ofHost()).toEqual(["session.created", "comment.changed", "comment.changed"]);
  expect(await ofAdmin()).toEqual([
    "session.changed",
    "comment.posted",
    "session.created",
    "session.deleted",
    "session.changed",
  ]);
});

test("a private series with a public date does not tell who becomes a regular", async () => {
  const [ada, bo, cy] = await hall.players(3);
  const input = { capacity: 3, visibility: "PRIVATE", startsAt: hall.in(DAY) };
  const [{ id, seriesId }] = await ada.ok(op.CreateSeries, { input, repeat: { unit: "WEEK", count: 2 } });
  const read = await follow(cy, "type", ["series.*"]);
  await ada.ok(op.UpdateSession, { id, input: { visibility: "PUBLIC" } });
  const { inviteCode } = await hall.db.series.findUnique({ where: { publicId: seriesId } });
  await bo.ok(op.JoinSeries, { id: seriesId, inviteCode });
  await ada.ok(op.UpdateSession, { id, input: { visibility: "PRIVATE" } });
  expect(await read()).toEqual(["series.changed", "series.deleted"]);
});

test("a write's entries take no trip to the database of their own", async () => {
  const [ada, bo] = await hall.players(2);
  const { id } = await openSession(ada);
  const statements = await hall.statements(() => bo.ok(`mutation { joinSession(id: ${id}) { id } }`));
  // The last statement travels with the COMMIT.
  const places = statements.flatMap(({ text }, index) => (text.includes("pending_changes") ? index : []));
  expect([places, statements.at(-1).text]).toEqual([[statements.length - 2], "COMMIT"]);
});

test("a deleted account is the actor of no entry, published or not", async () => {
  const [admin, ada] = [await hall.admin(), await hall.player()];
  const read = await follow(admin, "type actor { id }");
  await ada.ok(op.CreateGame, game());
  await endOfLog(admin);
  await ada.ok(op.CreateGame, game());
  await ada.ok(op.DeleteAccount, { password: PASSWORD });
  const types = ["game.created", "game.created", "game.changed", "game.changed", "player.deleted"];
  expect(await read()).toEqual(types.map((type) => ({ type, actor: null })));
  expect(await hall.db.change.count({ where: { actorId: Number(ada.id) } })).toBe(0);
});

test("types narrow the log, it pages both ways, and a misspelt type is refused", async () => {
  const ada = await hall.player();
  const after = await endOfLog(ada);
  const session = await openSession(ada);
  await ada.ok(op.Cancel, session);
  await ada.ok(op.Reinstate, session);
  const page = (args) =>
    ada.ok(
      `{ changes(after: "${after}", types: ["session.*"], ${args}) { nodes { type } pageInfo { hasNextPage startCursor } } }`,
    );
  expect(await page("first: 1")).toMatchObject({
    nodes: [{ type: "session.created" }],
    pageInfo: { hasNextPage: true },
  });
  const { nodes, pageInfo } = await page("last: 2");
  expect(nodes).toEqual([{ type: "session.cancelled" }, { type: "session.reinstated" }]);
  for (const size of ["last: 2", "first: 5"])
    expect((await page(`${size}, before: "${pageInfo.startCursor}"`)).nodes).toEqual([{ type: "session.created" }]);
  expect(await ada.ok('{ changes(types: ["session.reinstated"]) { totalCount } }')).toEqual({ totalCount: 1 });
  expect(await ada.outcome(CHANGES(), { types: ["session.chnaged"] })).toBe("BAD_USER_INPUT types");
  expect(await ada.outcome(CHANGES(), { after: "nonsense" })).toBe("BAD_USER_INPUT after");
});

test("an import says to read its kind afresh", async () => {
  const admin = await hall.admin();
  const read = await follow(admin, "type subject { nodeId }");
  expect((await admin.fetch("/import", { method: "POST", body: "name\nAzul\n" })).status).toBe(200);
  expect(await read()).toEqual([{ type: "game.stale", subject: null }]);
});

test("the manual and the library's types name every type of entry", () => {
  const types = changeTypesOf(hall.app.services);
  const listed = readFileSync("docs/api/changes.md", "utf8").matchAll(/`([a-z][a-zA-Z]+\.[a-zA-Z]+)`/g);
  expect([...new Set(Array.from(listed, ([, type]) => type))].sort()).toEqual(types);
  const declared = readFileSync("src/app/library/types.ts", "utf8").split("\n");
  const isDeclared = (type) =>
    declared.some((line) => type.split(".").every((word) => new RegExp(`\\b${word}\\b`).test(line)));
  expect(types.filter((type) => !isDeclared(type))).toEqual([]);
});

describe("a cursor", () => {
  test("expires only when an entry behind it has, and outlives a restart", async () => {
    const own = await startHall();
    const ada = await own.player();
    const { token } = await ada.ok(`mutation { createToken(name: "bot", password: "${PASSWORD}") { token } }`);
    const bot = new Client(own, token);
    const [stale, quiet] = [await endOfLog(bot), await follow(bot, "type", ["poll.*"])];
    await bot.ok(op.CreateGame, game());
    const current = await endOfLog(bot);
    own.advance(89 * DAY);
    await own.runWorkers();
    expect(await reasonOf(bot, stale)).toBeUndefined();
    own.advance(2 * DAY);
    await own.runWorkers();
    await own.restart();
    expect(await own.db.change.count()).toBe(0);
    expect(await reasonOf(bot, stale)).toBe("START_AFRESH");
    expect((await connect(bot).subscribe(ADDED, { after: stale }).next()).errors[0].extensions.reason).toBe(
      "START_AFRESH",
    );
    expect(await quiet()).toEqual([]);
    const fresh = await endOfLog(bot);
    await bot.ok(op.CreateGame, game());
    for (const after of [current, fresh])
      expect((await bot.ok(CHANGES(), { after })).nodes).toEqual([{ type: "game.created" }]);
  });

  test("is refused after a restore, which keeps the entries", async () => {
    const admin = await hall.admin();
    await admin.ok(op.CreateGame, game());
    const cursor = await endOfLog(admin);
    const entries = await admin.ok("{ changes { totalCount } }");
    const file = join(inject("workspace").directory, "changes.backup");
    writeFileSync(file, await downloadBackup(admin));
    const restored = await new Hall().start();
    await restored.app.stop();
    expect(await guildhall(["restore", file], restored.env)).toMatchObject({ code: 0 });
    const client = new Client(await startHall(restored.env), admin.token);
    expect(await reasonOf(client, cursor)).toBe("START_AFRESH");
    expect(await client.ok("{ changes { totalCount } }")).toEqual(entries);
  });

  test("is refused where the database was put back by other means, also once its number is used again", async () => {
    const ada = await hall.player();
    await ada.ok(op.CreateGame, game());
    const cursor = await endOfLog(ada);
    const last = await hall.db.change.findFirst({ orderBy: { id: "desc" } });
    await hall.db.change.delete({ where: { id: last.id } });
    expect(await reasonOf(ada, cursor)).toBe("START_AFRESH");
    await hall.db.change.create({ data: { ...last, at: new Date(hall.in(1000)) } });
    expect(await reasonOf(ada, cursor)).toBe("START_AFRESH");
  });
});

describe("changeAdded", () => {
  test("sends what was missed and then follows, while writes go on", async () => {
    const ada = await hall.player();
    const after = await endOfLog(ada);
    const names = Array.from({ length: 140 }, (_, index) => `Followed ${index}`);
    for (const name of names.slice(0, 120)) await ada.ok(op.CreateGame, game({ name }));
    const stream = connect(ada).subscribe(ADDED, { after });
    for (const name of names.slice(120)) await ada.ok(op.CreateGame, game({ name }));
    await expect.poll(() => stream.results.map(({ data }) => data.changeAdded.subject.name)).toEqual(names);
  });

  test("begins now without a cursor, and stops showing private things to an admin who is one no more", async () => {
    const [admin, former] = [await hall.admin(), await hall.admin()];
    await openSession(admin);
    const stream = await connect(former).listen(ADDED, { types: ["session.created", "game.created"] });
    hall.advance(1000);
    const openPrivately = () => admin.ok(op.CreateSession, { input: { capacity: 2, visibility: "PRIVATE" } });
    await openPrivately();
    expect((await stream.value()).type).toBe("session.created");
    await admin.ok(`mutation { setRole(playerId: ${former.id}, role: MEMBER) { id } }`);
    await openPrivately();
    await admin.ok(op.CreateGame, game({ name: "Last" }));
    expect((await stream.value()).subject).toEqual({ name: "Last" });
  });
});

describe.runIf(postgresUrl)("two servers", () => {
  test("a slow transaction that stored its entry first, and commits last, is not missed", async () => {
    const [ada, twin] = [await hall.player(), await hall.twin()];
    const [slow, remote] = [await ada.ok(op.CreateGame, game({ name: "Slow" })), new Client(twin, ada.token)];
    const read = await follow(remote);
    const stream = await connect(remote).listen(ADDED, { after: await endOfLog(ada) });
    const { pool } = hall.app.services.db.connection;
    const lastPendingId = async () =>
      (await pool.query("SELECT last_value::int FROM pending_changes_id_seq")).rows[0].last_value;
    const before = await lastPendingId();
    const holder = await pool.connect();
    onTestFinished(() => holder.release(true));
    await holder.query("BEGIN; LOCK TABLE game_aliases IN SHARE MODE");
    // The deletion stores its entry, and then waits for that table.
    const deleting = ada.ok(`mutation { deleteGame(id: ${slow.id}) }`);
    const waiting = "SELECT FROM pg_locks WHERE NOT granted AND relation = 'game_aliases'::regclass";
    await expect.poll(async () => (await pool.query(waiting)).rowCount).toBeGreaterThan(0);
    expect(await lastPendingId()).toBe(before + 1);
    await remote.ok(op.CreateSession, { input: { capacity: 2 } });
    expect(await read()).toEqual(["session.created"]);
    await holder.query("COMMIT");
    await deleting;
    expect(await read(ada)).toEqual(["game.deleted"]);
    expect([(await stream.value()).type, (await stream.value()).type]).toEqual(["session.created", "game.deleted"]);
  });

  test("a reader that changes servers gets each of many writes at once exactly once", async () => {
    const [players, twin] = [await hall.players(8), await hall.twin()];
    const clients = players.map((player, index) => (index % 2 ? new Client(twin, player.token) : player));
    const reads = await Promise.all(clients.slice(0, 2).map((client) => follow(client, "subjectId")));
    let isWriting = true;
    const writing = Promise.all(
      clients.map(async (client) => {
        for (let count = 0; count < 15; count++) await client.ok(op.CreateGame, game());
      }),
    ).finally(() => (isWriting = false));
    const [one, other] = await Promise.all(
      reads.map(async (read) => {
        const seen = [];
        for (let turn = 0; isWriting; turn++) seen.push(...(await read(clients[turn % 2])));
        return [...seen, ...(await read())].map(({ subjectId }) => subjectId);
      }),
    );
    await writing;
    expect([one.length, new Set(one).size]).toEqual([120, 120]);
    expect(other).toEqual(one);
  });
});
