import { once } from "node:events";
import { expect, onTestFinished, test } from "vitest";
import WebSocket from "ws";
import { watchCountsOf } from "../../src/domain/players/watch.ts";
import { textOf } from "../support/client.ts";
import * as op from "../support/generated/operations.ts";
import { account, startHall, useHall } from "../support/hall.ts";
import { connect } from "../support/socket.ts";

const hall = useHall({
  GUILDHALL_RATE_LIMIT: "on",
  GUILDHALL_TRUST_PROXY: "true",
  GUILDHALL_CORS_ORIGINS: "https://app.example.org",
});

/** A socket that sends what no client library would. */
async function open(payload = {}, headers = {}) {
  const socket = new WebSocket(`${hall.url.replace("http", "ws")}/graphql`, "graphql-transport-ws", { headers });
  onTestFinished(() => socket.terminate());
  const closed = once(socket, "close").then(([code]) => code);
  await once(socket, "open");
  socket.send(JSON.stringify({ type: "connection_init", payload }));
  await Promise.race([once(socket, "message"), closed]);
  const subscribe = (query, variables?, id = "1") =>
    socket.send(JSON.stringify({ id, type: "subscribe", payload: { query: textOf(query), variables } }));
  async function outcome(query, variables?) {
    subscribe(query, variables);
    const { type, payload } = JSON.parse((await once(socket, "message"))[0]);
    return (type === "error" ? payload : payload.errors)?.[0].extensions.code ?? "OK";
  }
  return { socket, closed, subscribe, outcome };
}

test("a foreign page cannot sign up over a socket, but may use a token", async () => {
  const foreign = { origin: "https://foreign.example.org" };
  for (const origin of [foreign.origin, "null", "http://127.0.0.1:1"])
    expect(await (await open({}, { origin })).outcome(op.SignUp, account())).toBe("FORBIDDEN");
  expect(await (await open({ authorization: "wrong" }, foreign)).outcome(op.SignUp, account())).toBe("UNAUTHENTICATED");
  expect(await hall.db.player.count()).toBe(0);

  expect(await (await open({ authorization: (await hall.player()).token }, foreign)).outcome(op.Me)).toBe("OK");
  for (const headers of [{}, { origin: hall.url }, { origin: "https://app.example.org" }])
    expect(await (await open({}, headers)).outcome(op.SignUp, account())).toBe("OK");
});

test.each([
  "subscription ($on: Boolean!) { notificationAdded @include(if: $on) { id } }",
  "subscription ($on: Boolean!) { ... @skip(if: $on) { notificationAdded { id } } }",
  "subscription { notificationAdded @skip(if: true) { id } }",
])("%s is refused as invalid", async (query) => {
  const { errors } = await connect(await hall.player())
    .subscribe(query, { on: true })
    .next();
  expect(errors).toMatchObject([
    { message: expect.stringContaining("@skip or @include"), extensions: { code: "GRAPHQL_VALIDATION_FAILED" } },
  ]);
});

test("a message that breaks the protocol gets its proper close code, and is not logged as a bug", async () => {
  const authorization = (await hall.player()).token;
  const [deep, repeated, long] = [await open(), await open({ authorization }), await open({ authorization })];
  deep.socket.send(`{"type":"ping","payload":{"a":${"[".repeat(100_000)}${"]".repeat(100_000)}}}`);
  for (let count = 0; count < 2; count++) repeated.subscribe(op.NotificationAdded, {}, "é".repeat(200));
  long.subscribe(op.NotificationAdded, {}, "x".repeat(1001));
  const large = await open({ padding: "x".repeat(20_000) });
  expect(await Promise.all([deep, repeated, long, large].map(({ closed }) => closed))).toEqual([
    4400, 4409, 4400, 1009,
  ]);
  expect(hall.logs.filter(({ level }) => level >= 50)).toEqual([]);
});

test("a ping is answered with its own text", async () => {
  const { socket } = await open();
  socket.ping("are you there");
  expect(String((await once(socket, "pong"))[0])).toBe("are you there");
});

test("an address's oldest guest makes way beyond 1,000, and a player has 500 sockets of their own", async () => {
  const address = { "x-forwarded-for": "192.0.2.1" };
  const authorization = (await hall.player()).token;
  const members = [];
  while (members.length < 500) members.push(await open({ authorization }, address));
  expect(await (await open({ authorization }, address)).closed).toBe(1013);
  const guests = [];
  while (guests.length < 1001) guests.push(await open({}, address));
  expect(await guests[0].closed).toBe(1013);
  expect([await guests[1].outcome(op.About), await members[0].outcome(op.Me)]).toEqual(["OK", "OK"]);
  expect(await (await open({ authorization: (await hall.player()).token }, address)).outcome(op.Me)).toBe("OK");
});

test("unfinished messages count against the sender's room for uploads", async () => {
  const guests = [];
  while (guests.length < 9) guests.push(await open({}, { "x-forwarded-for": "192.0.2.2" }));
  for (const { socket } of guests) socket.send("x".repeat(1_040_000), { fin: false });
  expect(await Promise.race(guests.map(({ closed }) => closed))).toBe(1013);
});

test("an id that is reused at once can still be stopped, and leaves no subscription behind", async () => {
  const ada = await hall.player();
  const { socket, subscribe } = await open({ authorization: ada.token });
  const watching = () => watchCountsOf(hall.app.services).get(Number(ada.id));
  const complete = () => socket.send(JSON.stringify({ id: "1", type: "complete" }));
  const received = [];
  socket.on("message", (text) => received.push(JSON.parse(text)));
  for (let count = 0; count < 5; count++) {
    subscribe("subscription { currentRound { id } }");
    complete();
  }
  subscribe("subscription { last: currentRound { id } }");
  await expect.poll(() => received.at(-1)?.payload?.data).toEqual({ last: null });
  expect(watching()).toBe(1);
  complete();
  await expect.poll(watching).toBe(0);
});

test("the metrics count event streams", async () => {
  const own = await startHall({ GUILDHALL_METRICS_TOKEN: "secret" });
  const metrics = async () => (await own.guest.with({ authorization: "Bearer secret" }).fetch("/metrics")).text();
  const stream = await (
    await own.player()
  )
    .with({ accept: "text/event-stream" })
    .post({ query: "subscription { changeAdded { type } }" });
  expect(await metrics()).toContain("guildhall_event_streams 1");
  await stream.body.cancel();
  await expect.poll(metrics).toContain("guildhall_event_streams 0");
});
