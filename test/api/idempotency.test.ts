import { randomUUID } from "node:crypto";
import { beforeAll, expect, test } from "vitest";
import { DAY, HOUR } from "../../src/common/clock.ts";
import { maintenanceFeature } from "../../src/app/maintenance.feature.ts";
import { API_BUDGETS } from "../../src/domain/core/rate-limits.ts";
import { Client, textOf } from "../support/client.ts";
import { postgresUrl } from "../support/databases.ts";
import * as op from "../support/generated/operations.ts";
import { openSession, PASSWORD, postQuest, useHall } from "../support/hall.ts";
import { persisted } from "../support/transports.ts";

const hall = useHall({ GUILDHALL_RATE_LIMIT: "on" });
let admin;
beforeAll(async () => (admin = await hall.admin()));

const keyed = (client, key = randomUUID()) => client.with({ "idempotency-key": key });
const award = ({ id }, points = 10) => ({ playerId: id, points });
const scoreOf = async ({ id }) => (await hall.db.player.findUnique({ where: { id: Number(id) } })).score;
/** Leaves what a server leaves if it dies between its commit and its reply. */
const loseReplies = () => hall.db.idempotencyRecord.deleteMany({ where: { part: { endsWith: "reply" } } });

test("a repeat gets the first reply and changes nothing, for 24 hours", async () => {
  const [ada, client] = [await hall.player(), keyed(admin)];
  const first = await client.send(op.Award, award(ada));
  await admin.ok(op.Award, award(ada, 5));
  hall.advance(DAY - 1);
  expect([await client.send(op.Award, award(ada)), await scoreOf(ada)]).toEqual([first, 15]);
  hall.advance(1);
  for (let count = 0; count < 2; count++) await client.ok(op.Award, award(ada));
  expect(await scoreOf(ada)).toBe(25);
  hall.advance(DAY + HOUR);
  await hall.db.job.updateMany({ where: { queue: "clean-up" }, data: { runAt: hall.time.now } });
  await hall.runWorkers([{ workers: maintenanceFeature.workers.slice(0, 1) }]);
  expect(await hall.db.idempotencyRecord.count()).toBe(0);
});

test("a key belongs to one player and one request, whatever its layout", async () => {
  const [ada, other] = [await hall.player(), await hall.admin()];
  const client = keyed(admin, "shared");
  await client.ok(op.Award, award(ada));
  await client.ok(textOf(op.Award).replace(/\s+/g, " "), { points: 10, playerId: ada.id });
  await keyed(other, "shared").ok(op.Award, award(ada));
  const refused = await client.post({ query: textOf(op.Award), variables: award(ada, 11) });
  expect([refused.status, (await refused.json()).errors[0].extensions.code]).toEqual([422, "CONFLICT"]);
  expect([await scoreOf(ada), await client.outcome(op.Me)]).toEqual([20, "OK"]);
  for (const key of ["", "x".repeat(256)])
    expect(await keyed(admin, key).outcome(op.Award, award(ada))).toBe("BAD_USER_INPUT Idempotency-Key");
});

test("twenty at once make one change and get one reply", async () => {
  const servers = postgresUrl ? [hall, await hall.twin()] : [hall];
  const [ada, key] = [await hall.player(), randomUUID()];
  const input = { gameId: "1", capacity: 4, startsAt: hall.in(DAY) };
  const replies = await Promise.all(
    Array.from({ length: 20 }, (_, index) =>
      keyed(new Client(servers[index % servers.length], ada.token), key).ok(op.CreateSeries, {
        input,
        repeat: { unit: "WEEK", count: 3 },
      }),
    ),
  );
  expect(replies).toEqual(Array(20).fill(replies[0]));
  expect(await hall.db.session.count({ where: { ownerId: Number(ada.id) } })).toBe(3);
});

test("without its stored reply, a repeat still changes nothing, and gets the same things", async () => {
  const [ada, bob] = await hall.players(2);
  const [session, quest] = [await openSession(bob), await postQuest(bob)];
  const steps = [
    [op.CreateSession, { input: { gameId: "1", capacity: 2 } }],
    [op.CreateSeries, { input: { gameId: "1", capacity: 2 }, repeat: { unit: "WEEK", count: 2 } }],
    [op.Join, session],
    [op.Take, quest],
    [op.Finish, quest],
    [op.StartMaze, {}],
    [op.MarkRead, {}],
  ];
  for (const [operation, variables] of steps) {
    const client = keyed(ada);
    const first = await client.ok(operation, variables);
    await loseReplies();
    expect(await client.ok(operation, variables)).toEqual(first);
  }

  const leave = keyed(ada);
  await leave.ok(op.Leave, session);
  await ada.ok(op.Join, session);
  await loseReplies();
  expect((await leave.ok(op.Leave, session)).viewerIsSeated).toBe(true);

  const [create, remove] = [keyed(ada), keyed(ada)];
  const { id } = await create.ok(...steps[0]);
  await remove.ok(op.DeleteSession, { id });
  await loseReplies();
  expect([await remove.ok(op.DeleteSession, { id }), await create.outcome(...steps[0])]).toEqual([id, "CONFLICT"]);
});

test("a request that died between two fields finishes, and repeats neither", async () => {
  const [ada, client] = [await hall.player(), keyed(admin)];
  const field = (points) => `awardPoints(playerId: ${ada.id}, points: ${points}, reason: "x") { id }`;
  const query = `mutation { a: ${field(1)} b: ${field(10)} }`;
  await hall.db.idempotencyRecord.deleteMany();
  await client.ok(query);
  await hall.db.idempotencyRecord.deleteMany({ where: { part: { in: ["0.1", "0.reply"] } } });
  await admin.ok(op.Award, award(ada, -10));
  await client.ok(query);
  expect(await scoreOf(ada)).toBe(11);
});

test("a refusal is repeated, even once the request would succeed", async () => {
  const [owner, ada] = await hall.players(2);
  const [session, client] = [await openSession(owner, { capacity: 1 }), keyed(ada)];
  const first = await client.send(op.Join, session);
  await owner.ok(op.UpdateSession, { id: session.id, input: { capacity: 2 } });
  expect(first.errors[0].extensions.code).toBe("SESSION_FULL");
  expect([await client.send(op.Join, session), await keyed(ada).outcome(op.Join, session)]).toEqual([first, "OK"]);
});

test("no secret is stored, and a repeat makes no second one", async () => {
  const ada = await hall.admin();
  const secrets = [PASSWORD, ada.token];
  for (const [operation, variables] of [
    [op.CreateToken, { name: "bot", password: PASSWORD }],
    [op.CreateCalendarUrl, {}],
    [op.CreatePasswordReset, ada],
  ]) {
    const client = keyed(ada);
    const result = await client.ok(operation, variables);
    secrets.push(result.token ?? result, client.headers["idempotency-key"]);
    expect(await client.outcome(operation, variables)).toBe("CONFLICT");
  }
  expect(await ada.ok(op.Tokens)).toHaveLength(2);
  secrets.push((await keyed(ada).ok(op.LogIn, { login: ada.username, password: PASSWORD })).token);

  const [session, reset] = [await openSession(ada, { visibility: "PRIVATE" }), keyed(ada)];
  const { inviteCode } = await reset.ok(op.ResetInvite, session);
  expect((await reset.ok(op.ResetInvite, session)).inviteCode).toBe(inviteCode);

  const records = await hall.db.idempotencyRecord.findMany({ where: { playerId: Number(ada.id) } });
  for (const secret of [...secrets, inviteCode]) expect(JSON.stringify(records)).not.toContain(secret);
  const slowlyHashed = records.filter(
    ({ part, fingerprint }) => part === "claim" && fingerprint.startsWith("$argon2id$"),
  );
  expect(slowlyHashed).toHaveLength(3);
});

test("a password is changed once, though the repeat names the old one", async () => {
  const client = keyed(await hall.player());
  const change = { currentPassword: PASSWORD, newPassword: "another long one" };
  await client.ok(op.ChangePassword, change);
  await loseReplies();
  expect(await client.outcome(op.ChangePassword, change)).toBe("OK");
});

test("a deleted account leaves no record, and its name leaves the replies of others", async () => {
  const ada = await hall.player("vanishing");
  await keyed(ada).ok(op.MarkRead);
  await keyed(admin).ok(`mutation { awardPoints(playerId: ${ada.id}, points: 1, reason: "x") { username } }`);
  const stored = async () => JSON.stringify(await hall.db.idempotencyRecord.findMany());
  expect(await stored()).toContain("vanishing");
  expect(await keyed(ada).ok(op.DeleteAccount, { password: PASSWORD })).toBe(ada.id);
  expect(await stored()).not.toMatch(new RegExp(`vanishing|"playerId":${ada.id},`));
});

test("beyond a player's room for replies, a repeat is still safe", async () => {
  const ada = await hall.admin();
  await hall.app.services.rateLimits.spend(API_BUDGETS.replyBytes, `player ${ada.id}`, API_BUDGETS.replyBytes.points);
  const client = keyed(ada);
  for (let count = 0; count < 2; count++) await client.ok(op.Award, award(ada));
  const replies = await hall.db.idempotencyRecord.count({ where: { playerId: Number(ada.id), part: "0.reply" } });
  expect([await scoreOf(ada), replies]).toEqual([10, 0]);
});

test("one key covers a whole batch, also when a persisted query in it was unknown at first", async () => {
  const [ada, client] = [await hall.player(), keyed(admin)];
  const [item, query] = [{ query: textOf(op.Award), variables: award(ada) }, "{ about { name } }"];
  const send = async (batch) => (await (await client.post(batch)).json()).map(({ data }) => ({ data }));
  const first = await send([item, item, { extensions: persisted(query) }]);
  const second = await send([item, item, { query, extensions: persisted(query) }]);
  expect(second).toEqual([first[0], first[1], { data: { about: { name: "Guildhall" } } }]);
  expect([(await client.post([item, item, item])).status, await scoreOf(ada)]).toEqual([422, 20]);
});

test("of different requests that arrive at once with one key, only one runs", async () => {
  const [ada, client] = [await hall.player(), keyed(admin)];
  const item = { query: textOf(op.Award), variables: award(ada) };
  const bodies = [item, [{ query: "{ me { id } }" }, item], { ...item, variables: award(ada, 10 ** 3) }];
  const statuses = await Promise.all(bodies.map(async (body) => (await client.post(body)).status));
  expect(statuses.toSorted()).toEqual([200, 422, 422]);
  expect(await hall.db.scoreEntry.count({ where: { playerId: Number(ada.id) } })).toBe(1);
});

test("a player's export lists their records, without the replies", async () => {
  const ada = await hall.admin();
  await keyed(ada).ok(`mutation { awardPoints(playerId: ${admin.id}, points: 1, reason: "x") { email } }`);
  const data = await ada.ok("{ myData }");
  expect(JSON.parse(data).idempotencyRecords).toHaveLength(3);
  expect(data).not.toContain(`${admin.username}@`);
});
