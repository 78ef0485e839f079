import { once } from "node:events";
import { request } from "node:http";
import { connect as connectTcp } from "node:net";
import { json } from "node:stream/consumers";
import pg from "pg";
import { describe, expect, onTestFinished, test } from "vitest";
import { MAX_BODY_BYTES } from "../../src/graphql/operation/limits.ts";
import { createScope } from "../../src/domain/core/scope.ts";
import { gameById } from "../../src/domain/games/games.loaders.ts";
import { API_BUDGETS } from "../../src/domain/core/rate-limits.ts";
import { Client, tally } from "../support/client.ts";
import { onPostgres, postgresUrl } from "../support/databases.ts";
import * as op from "../support/generated/operations.ts";
import { game, openSession, useHall } from "../support/hall.ts";
import { costlySubscription, repeatedDescription, times } from "../support/hostile.ts";
import { connect } from "../support/socket.ts";

const hall = useHall({ GUILDHALL_RATE_LIMIT: "on", GUILDHALL_TRUST_PROXY: "true" });
const from = (address, token?) => new Client(hall, token, { "x-forwarded-for": address });
const LARGE = JSON.stringify({ query: "{ about { name } }" }).padEnd(MAX_BODY_BYTES);

/** A request whose body the test writes by hand. */
function upload({ token, headers }: Client, more = {}) {
  const pending = request(`${hall.url}/graphql`, {
    method: "POST",
    agent: false,
    headers: {
      "content-type": "application/json",
      connection: "keep-alive",
      ...(token && { authorization: token }),
      ...headers,
      ...more,
    },
  }).on("error", () => {});
  onTestFinished(() => void pending.destroy());
  const reply = new Promise((resolve) => pending.once("response", resolve));
  const outcome = () => reply.then(json).then(({ errors }) => errors?.[0].extensions.code ?? "OK");
  return Object.assign(pending, { reply, outcome });
}

describe("an address", () => {
  test("is limited in parse errors, whatever port its proxy adds, and its members are not held to that", async () => {
    await hall.app.services.rateLimits.spend(API_BUDGETS.documents, "address 192.0.2.1", 1_500_000 - 7000);
    const outcomes = [];
    for (const port of [1, 2, 3]) outcomes.push(await from(`192.0.2.1:${port}`).outcome("{ broken"));
    expect(outcomes).toEqual(["GRAPHQL_PARSE_FAILED", "GRAPHQL_PARSE_FAILED", "RATE_LIMITED"]);
    expect(await from("[::ffff:192.0.2.1]:4").outcome("query New { about { name } }")).toBe("RATE_LIMITED");
    expect(await from("192.0.2.1", "a-wrong-token").outcome("query New { about { name } }")).toBe("RATE_LIMITED");

    const member = from("192.0.2.1", (await hall.player()).token);
    expect(await member.outcome("query NeverSeen { me { id } }")).toBe("OK");
    expect(await member.outcome("{ broken")).toBe("GRAPHQL_PARSE_FAILED");
  });

  test("takes no room by announcing bodies, or by sending small ones in chunks", async () => {
    const guest = from("192.0.2.2");
    for (let count = 0; count < 70; count++) upload(guest, { "content-length": MAX_BODY_BYTES }).flushHeaders();
    const chunked = Array.from({ length: 200 }, () => upload(guest, { "transfer-encoding": "chunked" }));
    await Promise.all(chunked.map((pending) => new Promise((resolve) => pending.write('{"query":', resolve))));
    expect(await upload(guest).end(LARGE).outcome()).toBe("OK");
    const outcomes = await Promise.all(chunked.map((pending) => pending.end('"{ about { name } }"}').outcome()));
    expect(tally(outcomes)).toEqual({ OK: 200 });
  });

  test("has its own line for uploads, which moves on when they are broken off", async () => {
    const guest = from("192.0.2.3");
    const stalled = Array.from({ length: 202 }, () => upload(guest, { "content-length": 600_000 }));
    for (const pending of stalled) pending.write(LARGE.slice(0, 20_000));
    expect(await Promise.race(stalled.map((pending) => pending.outcome()))).toBe("RATE_LIMITED");
    const member = from("192.0.2.3", (await hall.player()).token);
    expect(await upload(member).end(LARGE).outcome()).toBe("OK");

    for (const pending of stalled) pending.destroy();
    await expect.poll(() => upload(guest).end(LARGE).outcome()).toBe("OK");
    const outcomes = await Promise.all(Array.from({ length: 12 }, () => upload(guest).end(LARGE).outcome()));
    expect(tally(outcomes)).toEqual({ OK: 12 });
  });

  test("loses its oldest idle connection beyond 5,000", async () => {
    const sockets = [];
    onTestFinished(() => sockets.forEach((socket) => socket.destroy()));
    while (sockets.length <= 5000) {
      sockets.push(connectTcp(Number(new URL(hall.url).port), "127.0.0.1").on("error", () => {}));
      await once(sockets.at(-1), "connect");
    }
    await expect.poll(() => sockets[0].destroyed).toBe(true);
    expect(sockets[1].destroyed).toBe(false);
  });
});

describe("a player", () => {
  test("is disconnected when too many of their replies lie unread, and another is not", async () => {
    const [ada, bob] = await hall.players(2);
    const { id } = await openSession(ada, { description: "x".repeat(5000) });
    const body = JSON.stringify({ query: repeatedDescription(id, 14) });
    const unread = [];
    while (unread.length < 2) unread.push(await upload(ada).end(body).reply);
    await once(upload(ada).end(body), "error");
    expect(await upload(bob).end(body).outcome()).toBe("OK");
    await Promise.all(unread.map(json));
    expect(await upload(ada).end(body).outcome()).toBe("OK");
  });

  test("has a bound on the summed cost of their subscriptions", async () => {
    const ada = await hall.player();
    const session = await openSession(ada);
    const socket = connect(ada);
    const streams = Array.from({ length: 50 }, (_, n) => socket.subscribe(costlySubscription(n)));
    const refused = () => streams.filter(({ isOver }) => isOver);
    await expect.poll(() => refused().length).toBe(4);
    const { extensions } = refused()[0].results[0].errors[0];
    expect(extensions).toEqual({
      code: "TOO_COMPLEX",
      reason: "TOO_MANY_SUBSCRIPTIONS",
      cost: 47 * 10_804,
      maxCost: 500_000,
    });

    await ada.ok(op.UpdateSession, { id: session.id, input: { title: "Changed" } });
    for (const stream of streams.filter(({ isOver }) => !isOver))
      expect(await stream.value()).toHaveProperty("session");
    streams[0].stop();
    expect((await socket.listen(costlySubscription(99))).results).toEqual([]);
  });

  test("gets the same answer to a costly operation, which runs with pauses, as to a cheap one", async () => {
    const ada = await hall.player();
    await openSession(ada);
    const query = `query ($n: Int!) { games(first: $n) { edges { node { name genres { name }
      sessions(first: $n) { nodes { id game { id } } } } } } regions { name } }`;
    const cheap = await ada.send(query, { n: 20 });
    expect(cheap.data.games.edges.length).toBeLessThan(20);
    for (let run = 0; run < 8; run++) expect(await ada.send(query, { n: 100 })).toEqual(cheap);
  });

  test("may send hundreds of requests at once, which wait their turn", async () => {
    const ada = await hall.player();
    const outcomes = await Promise.all(Array.from({ length: 300 }, () => ada.outcome(op.CreateGame, game())));
    expect(tally(outcomes)).toEqual({ OK: 300 });
  });

  test.runIf(postgresUrl)(
    "holds a quarter of the connections at most, and no one waits for their statements",
    async () => {
      const [ada, bob] = await hall.players(2);
      const blocker = new pg.Client(hall.env.DATABASE_URL);
      await blocker.connect();
      onTestFinished(() => blocker.end());
      await blocker.query("BEGIN; LOCK participants");
      const blocked = async () =>
        (
          await onPostgres(
            "SELECT FROM pg_stat_activity WHERE wait_event_type = 'Lock' AND datname = current_database()",
            hall.env.DATABASE_URL,
          )
        ).rowCount;

      const slow = ada.outcome(
        `{ ${times(20, (n) => `a${n}: sessions(filter: { username: "p${n}" }) { totalCount }`)} }`,
      );
      await expect.poll(blocked).toBe(3);
      expect(await bob.outcome(op.Games)).toBe("OK");
      expect(await blocked()).toBe(3);
      await blocker.query("ROLLBACK");
      expect(await slow).toBe("OK");
    },
  );

  test("who has lately been slow shares no statement with others", async () => {
    const [ada, bob, cy] = await hall.players(3);
    const { db } = hall.app.services;
    const read = (player, id) => gameById(createScope(hall.app.services, { player: { id: player.id } }), id);
    const together = () => hall.statements(() => Promise.all([read(ada, 1), read(bob, 2), read(cy, 3)]));
    expect(await together()).toHaveLength(1);
    db.parts.share.charge(`player ${ada.id}`, 60_000);
    expect(await together()).toHaveLength(2);
  });
});
