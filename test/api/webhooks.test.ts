import { text } from "node:stream/consumers";
import { Webhook } from "standardwebhooks";
import { beforeAll, beforeEach, expect, onTestFinished, test, vi } from "vitest";
import { DAY, HOUR, SECOND } from "../../src/common/clock.ts";
import { nodeIdOf } from "../../src/common/id.ts";
import * as op from "../support/generated/operations.ts";
import { game, openSession, PASSWORD, postQuest, startHall, useHall } from "../support/hall.ts";
import { serveOnLoopback } from "../support/loopback.ts";

const SECRET = `whsec_${Buffer.alloc(32, 7).toString("base64")}`;
let received, answers, ada;

const base = await serveOnLoopback(async (request, response) => {
  const name = request.url === "/json" ? "json" : "discord";
  const body = await text(request);
  received[name].push({ url: request.url, headers: request.headers, body, json: JSON.parse(body) });
  (answers[name].shift() ?? ((reply) => reply.writeHead(204).end()))(response);
});

const hall = useHall({
  GUILDHALL_WEBHOOK_URL: `${base}/json`,
  GUILDHALL_WEBHOOK_SECRET: SECRET,
  GUILDHALL_DISCORD_WEBHOOK_URL: `${base}/api/webhooks/1/secret-path?thread_id=2`,
});

beforeAll(async () => {
  ada = await hall.player();
});
beforeEach(() => {
  [received, answers] = [
    { json: [], discord: [] },
    { json: [], discord: [] },
  ];
});

async function countAfter(milliseconds, name = "json") {
  hall.advance(milliseconds);
  await hall.runWorkers();
  return received[name].length;
}

test("a public session's life and a new quest are announced, and a private session's is not", async () => {
  const sessions = [
    await openSession(ada, { title: "Open", startsAt: hall.in(DAY) }),
    await openSession(ada, { title: "Secret", startsAt: hall.in(DAY), visibility: "PRIVATE" }),
  ];
  for (const { id } of sessions)
    for (const input of [{ capacity: 9 }, { startsAt: hall.in(2 * HOUR) }])
      await ada.ok(op.UpdateSession, { id, input });
  await countAfter(HOUR);
  for (const session of sessions) await ada.ok(op.DeleteSession, session);
  await postQuest(ada);
  await countAfter(0);
  expect(received.json.map(({ json }) => json.type)).toEqual([
    "session.created",
    "session.moved",
    "session.starting",
    "session.deleted",
    "quest.created",
  ]);
  const { id, game, startsAt, endsAt } = sessions[0];
  expect(received.json[0].json.data).toEqual({
    id,
    seriesId: null,
    title: "Open",
    game: { ...game, name: expect.any(String) },
    hasGame: true,
    location: null,
    startsAt,
    endsAt,
    timeZone: "UTC",
    capacity: 4,
    seatsLeft: 3,
  });
  expect(received.discord).toHaveLength(5);
  expect(JSON.stringify(received)).not.toContain("Secret");
});

test("a session that turns private is announced as deleted, as it last was in public, and never again", async () => {
  answers.json = [(reply) => reply.writeHead(500).end()];
  const { id } = await openSession(ada, { title: "Open", location: "My flat" });
  await countAfter(0);
  await ada.ok(op.UpdateSession, { id, input: { visibility: "PRIVATE", title: "Secret" } });
  await countAfter(10 * SECOND);
  expect(received.json.map(({ json }) => `${json.type} ${json.data.title}`)).toEqual([
    "session.created Open",
    "session.deleted Open",
  ]);
  await ada.ok(op.DeleteSession, await openSession(ada));
  await countAfter(0);
  expect(received.json.map(({ json }) => json.data.isCalledOff)).toEqual([undefined, false, true]);
  expect(received.discord.map(({ json }) => json.content.split(":")[0])).toEqual([
    "New session",
    "No longer listed",
    "Called off",
  ]);
  expect(received.discord.map(({ json }) => json.content.includes("My flat"))).toEqual([true, false, false]);
});

test("a retry backs off, keeps its id, and is signed afresh", async () => {
  answers.json = [
    (reply) => reply.writeHead(500).end(),
    (reply) => reply.destroy(),
    (reply) => reply.writeHead(302, { location: `${base}/discord` }).end(),
  ];
  await postQuest(ada);
  const counts = [];
  for (const seconds of [0, 4, 1, 14, 1, 45, 3600]) counts.push(await countAfter(seconds * SECOND));
  expect(counts).toEqual([1, 1, 2, 2, 3, 4, 4]);
  const distinct = (name) => new Set(received.json.map(({ headers }) => headers[name])).size;
  expect([distinct("webhook-id"), distinct("webhook-timestamp"), received.discord.length]).toEqual([1, 4, 1]);
  for (const { headers, body } of received.json) {
    expect(headers["webhook-signature"]).toBe(
      new Webhook(SECRET).sign(headers["webhook-id"], new Date(headers["webhook-timestamp"] * 1000), body),
    );
  }
});

test.each([
  ["503's header", (reply) => reply.writeHead(503, { "retry-after": "120" }).end()],
  ["429's header", (reply) => reply.writeHead(429, { "retry-after": "120" }).end()],
  ["429's body", (reply) => reply.writeHead(429).end('{"retry_after": 119.5}')],
])("the time in a %s pauses that receiver alone", async (_place, answer) => {
  answers.discord = [answer];
  await postQuest(ada);
  await countAfter(0);
  await postQuest(ada);
  expect([
    await countAfter(119 * SECOND, "discord"),
    received.json.length,
    await countAfter(SECOND, "discord"),
  ]).toEqual([1, 2, 3]);
});

test("a receiver that never answers is timed out, and one that keeps failing is given up", async () => {
  // The request's timeout is made to run out as soon as the silent receiver has the request.
  let timer;
  const timeout = vi.spyOn(AbortSignal, "timeout").mockImplementation(() => (timer = new AbortController()).signal);
  onTestFinished(() => timeout.mockRestore());
  answers.discord = [() => timer.abort(), ...Array(20).fill((reply) => reply.writeHead(503).end())];
  await postQuest(ada);
  for (let round = 0; round < 14; round++) await countAfter(6 * HOUR);
  expect(timeout).toHaveBeenCalledWith(10 * SECOND);
  expect(received.discord).toHaveLength(12);
  expect(hall.logs).toContainEqual(expect.objectContaining({ msg: "webhook given up", queue: "discord" }));
  expect(JSON.stringify(hall.logs)).not.toContain("secret-path");
});

test("on Discord, text stays text within 2,000 characters, and a series is one message", async () => {
  const { id: gameId } = await ada.ok(op.CreateGame, game({ name: "*".repeat(250) }));
  const input = {
    gameId,
    capacity: 2,
    title: `@everyone <@1> [a](b)\n# ${"_".repeat(170)}`,
    location: "`".repeat(500),
  };
  await ada.ok(op.CreateSeries, { input, repeat: { unit: "WEEK", count: 3 } });
  expect([await countAfter(0, "discord"), received.json.length]).toEqual([1, 3]);
  const { content, allowed_mentions } = received.discord[0].json;
  expect(content).toContain(String.raw`**\@everyone \<\@1\> \[a\]\(b\) \# \_\_`);
  expect(content.length).toBeLessThanOrEqual(2000);
  expect(content).toContain("and the later dates of its series");
  expect(allowed_mentions).toEqual({ parse: [] });
});

test("a move into the last hour is still announced as starting, and Discord hears nothing of tidying up", async () => {
  const { id } = await openSession(ada, { startsAt: hall.in(HOUR + SECOND) });
  await ada.ok(op.UpdateSession, { id, input: { startsAt: hall.in(HOUR / 2) } });
  await countAfter(0);
  hall.advance(DAY);
  await ada.ok(op.DeleteSession, { id });
  await countAfter(0);
  expect(received.json.map(({ json }) => json.type).slice(2)).toEqual(["session.starting", "session.deleted"]);
  expect(received.discord).toHaveLength(3);
});

test("Discord is called by version 10 of its API, and asked to confirm", async () => {
  await postQuest(ada);
  await countAfter(0);
  expect(received.discord).toMatchObject([
    {
      url: "/api/v10/webhooks/1/secret-path?thread_id=2&wait=true",
      headers: { "user-agent": expect.stringMatching(/^DiscordBot \(.+, .+\)$/) },
    },
  ]);
});

test.each([
  ["discord", 401, "json"],
  ["discord", 403, "json"],
  ["discord", 404, "json"],
  ["json", 410, "discord"],
])("after %s answers %i, nothing more is sent to it until a restart", async (name, status, other) => {
  answers[name] = [(reply) => reply.writeHead(status).end()];
  for (let quest = 0; quest < 2; quest++) await postQuest(ada);
  await countAfter(0);
  expect([await countAfter(HOUR, name), received[other].length]).toEqual([1, 2]);
  expect(hall.logs.findLast(({ reason }) => reason)).toMatchObject({ level: 50, reason: `status ${status}` });
  await hall.restart();
  await postQuest(ada);
  expect(await countAfter(0, name)).toBe(2);
});

test("a program's 404 is retried, since it may be in the middle of a deployment", async () => {
  answers.json = [(reply) => reply.writeHead(404).end()];
  await postQuest(ada);
  expect([await countAfter(0), await countAfter(5 * SECOND)]).toEqual([1, 2]);
});

test("seats are announced only on request, to the program alone, and a deleted player is not named", async () => {
  const { GUILDHALL_WEBHOOK_URL, GUILDHALL_WEBHOOK_SECRET, GUILDHALL_DISCORD_WEBHOOK_URL } = hall.env;
  const receivers = { GUILDHALL_WEBHOOK_URL, GUILDHALL_WEBHOOK_SECRET, GUILDHALL_DISCORD_WEBHOOK_URL };
  async function seatsAnnounced(setting) {
    const club = await startHall({ ...receivers, ...setting });
    const [owner, bob, cy] = [await club.player(), await club.player("bob"), await club.player("cy")];
    const [open, secret] = [
      await openSession(owner, { capacity: 2 }),
      await openSession(owner, { visibility: "PRIVATE" }),
    ];
    await owner.ok(op.AddPlayer, { id: secret.id, playerId: bob.id });
    for (const player of [bob, cy]) await player.ok(op.Wait, open);
    await owner.ok(op.RemovePlayer, { id: open.id, playerId: bob.id });
    await cy.ok(op.DeleteAccount, { password: PASSWORD });
    await club.runWorkers();
    return received.json.filter(({ json }) => json.type.startsWith("seat.")).map(({ json }) => json);
  }
  expect(await seatsAnnounced({})).toEqual([]);
  const bob = { playerId: "2", player: { id: "2", username: "bob", name: "bob" } };
  const gone = { playerId: "3", player: null };
  expect(await seatsAnnounced({ GUILDHALL_WEBHOOK_SEAT_EVENTS: "on" })).toMatchObject([
    { type: "seat.seated", data: { ...bob, session: { id: "1", seatsLeft: 0 } } },
    { type: "seat.waiting", data: gone },
    { type: "seat.removed", data: bob },
    { type: "seat.promoted", data: gone },
    { type: "seat.left", data: gone },
  ]);
  expect(received.discord).toHaveLength(2);
});

test("a cancelled session is announced as deleted once, and as new when it is reinstated", async () => {
  const owner = await hall.player();
  const { id } = await openSession(owner, { startsAt: hall.in(DAY) });
  const steps = [
    [op.Cancel, { reason: "@everyone Snow" }],
    [op.UpdateSession, { input: { location: "Hall" } }],
    [op.Reinstate],
    [op.Cancel],
    [op.DeleteSession],
  ];
  for (const [operation, variables] of steps) {
    await countAfter(0);
    await owner.ok(operation, { id, ...variables });
  }
  await countAfter(DAY);
  const own = received.json.map(({ json }) => json).filter(({ data }) => data.id === id);
  expect(own.map(({ type }) => type)).toEqual([
    "session.created",
    "session.deleted",
    "session.created",
    "session.deleted",
  ]);
  expect(own[1].data).toMatchObject({ isCalledOff: true, isCancelled: true, cancelReason: "@everyone Snow" });
});

test("listed types of change are sent as a member gets them, beside the other announcements", async () => {
  const own = await startHall({
    GUILDHALL_WEBHOOK_URL: `${base}/json`,
    GUILDHALL_WEBHOOK_SECRET: SECRET,
    GUILDHALL_WEBHOOK_CHANGES: "comment.posted, session.*",
  });
  const [bo, cy] = await own.players(2);
  const { id } = await openSession(bo, { startsAt: own.in(DAY) });
  await bo.ok(op.PostComment, { id: (await openSession(bo, { visibility: "PRIVATE" })).id, text: "Hush" });
  await bo.ok(op.UpdateSession, { id, input: { title: "Renamed" } });
  await cy.ok(op.PostComment, { id, text: "Hello" });
  await bo.ok("{ changes { totalCount } }");
  await cy.ok(op.DeleteAccount, { password: PASSWORD });
  await own.runWorkers();
  const timestamp = own.in(0);
  expect(received.json.map(({ body, headers }) => [JSON.parse(body), "webhook-signature" in headers])).toEqual([
    [{ type: "session.created", timestamp, data: expect.objectContaining({ id, capacity: 4 }) }, true],
    [{ type: "session.changed", timestamp, data: { subjectId: nodeIdOf("Session", id), actorId: bo.id } }, true],
    [{ type: "comment.posted", timestamp, data: { subjectId: nodeIdOf("Comment", 2), actorId: null } }, true],
  ]);
});

test("a misspelt type of change stops the start", async () => {
  const env = {
    GUILDHALL_WEBHOOK_URL: base,
    GUILDHALL_WEBHOOK_SECRET: SECRET,
    GUILDHALL_WEBHOOK_CHANGES: "play.confirm",
  };
  await expect(startHall(env)).rejects.toThrow("GUILDHALL_WEBHOOK_CHANGES");
});
