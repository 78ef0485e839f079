import { once } from "node:events";
import { expect, test } from "vitest";
import { watchCountsOf } from "../../src/domain/players/watch.ts";
import { textOf } from "../support/client.ts";
import * as op from "../support/generated/operations.ts";
import { openSession, startHall, useHall } from "../support/hall.ts";
import { connect } from "../support/socket.ts";
import { connectByEvents, connectByLegacySocket, sendByGet } from "../support/transports.ts";

const ORIGIN = "https://app.example.org";
const EVENTS = { accept: "text/event-stream" };
const hall = useHall({ GUILDHALL_RATE_LIMIT: "on", GUILDHALL_CORS_ORIGINS: ORIGIN });

const seatsOf = ({ id }) => `subscription { sessionChanged(id: ${id}) { playerCount } }`;
const seats = (playerCount) => ({ data: { sessionChanged: { playerCount } } });
const watchesOf = ({ id }) => watchCountsOf(hall.app.services).get(Number(id));

test("an event stream sends each update, and ends with its token", async () => {
  const [ada, bob] = await hall.players(2);
  const session = await openSession(ada);
  const stream = connectByEvents(ada).iterate({ query: seatsOf(session) });
  expect((await stream.next()).value).toEqual(seats(1));
  await bob.ok(op.Join, session);
  expect((await stream.next()).value).toEqual(seats(2));
  await ada.ok(op.LogOut);
  expect((await stream.next()).value.errors[0].extensions.code).toBe("UNAUTHENTICATED");
  expect((await stream.next()).done).toBe(true);
});

test("a stream by GET has the headers that browsers and proxies need, is logged once, and ends with its reader", async () => {
  const ada = await hall.player();
  const response = await sendByGet(ada.with({ ...EVENTS, origin: ORIGIN }), { query: textOf(op.NotificationAdded) });
  expect(Object.fromEntries(response.headers)).toMatchObject({
    "content-type": "text/event-stream; charset=utf-8",
    "cache-control": "no-store",
    "x-accel-buffering": "no",
    "access-control-allow-origin": ORIGIN,
  });
  expect(watchesOf(ada)).toBe(1);
  await response.body.cancel();
  await expect.poll(() => watchesOf(ada)).toBe(0);
  const requestId = response.headers.get("x-request-id");
  expect(hall.logs.filter((line) => line.requestId === requestId)).toMatchObject([{ operation: "NotificationAdded" }]);
});

test("a client that accepts both gets JSON for a query, and a GET runs no mutation", async () => {
  const ada = await hall.player();
  const either = ada.with({ accept: "application/json, text/event-stream" });
  expect(await either.ok("query subscription { me { id } }")).toEqual({ id: ada.id });
  expect((await sendByGet(ada.with(EVENTS), { query: "mutation { logOut }" })).status).toBe(405);
  expect(await ada.outcome(op.NotificationAdded)).toBe("BAD_REQUEST");
  expect(await (await hall.guest.with(EVENTS).post({ query: textOf(op.NotificationAdded) })).text()).toMatch(
    /^event: next\ndata: .*UNAUTHENTICATED.*\n\nevent: complete\ndata:\n\n$/,
  );
});

test("a player's streams and sockets share their limits", async () => {
  const ada = await hall.player();
  const session = await openSession(ada);
  const first = async () =>
    (
      await connectByEvents(ada)
        .iterate({ query: seatsOf(session) })
        .next()
    ).value;
  const release = watchCountsOf(hall.app.services).take(Number(ada.id), 199);
  await connect(ada).listen(op.NotificationAdded);
  expect((await first()).errors[0].extensions.code).toBe("TOO_COMPLEX");
  release();

  const sockets = [];
  while (sockets.length < 498)
    await sockets[sockets.push(connectByLegacySocket(ada)) - 1].firstResult("{ __typename }");
  expect(await first()).toEqual(seats(1));
  expect((await first()).errors[0].extensions.code).toBe("UNAVAILABLE");
  expect((await once(connectByLegacySocket(ada).socket.client, "close"))[0]).toBe(1013);
});

test("a stopping server ends its streams without `complete`, so that clients come back", async () => {
  const own = await startHall();
  const ada = await own.player();
  const response = await ada.with(EVENTS).post({ query: textOf(op.NotificationAdded) });
  await own.app.stop();
  expect(await response.text()).toMatch(/^(:\n\n)+$/);
});

test("the older socket protocol sends updates, stops on request, and ends with its token", async () => {
  const [ada, bob] = await hall.players(2);
  const session = await openSession(ada);
  const { socket } = connectByLegacySocket(ada);
  const [results, observer] = [
    [],
    { next: (result) => results.push(result), complete: () => results.push("complete") },
  ];
  const stopped = socket.request({ query: textOf(op.NotificationAdded) }).subscribe({});
  socket.request({ query: seatsOf(session) }).subscribe(observer);
  await expect.poll(() => [results, watchesOf(ada)]).toEqual([[seats(1)], 2]);
  stopped.unsubscribe();
  await bob.ok(op.Join, session);
  await expect.poll(() => [results[1], watchesOf(ada)]).toEqual([seats(2), 1]);
  await ada.ok(op.LogOut);
  await expect
    .poll(() => results.slice(2))
    .toMatchObject([{ errors: [{ extensions: { code: "UNAUTHENTICATED" } }] }, "complete"]);
});

test("a HEAD opens no subscription", async () => {
  const ada = await hall.player();
  const path = `/graphql?${new URLSearchParams({ query: textOf(op.NotificationAdded) })}`;
  expect([(await ada.fetch(path, { method: "HEAD", headers: EVENTS })).status, watchesOf(ada)]).toEqual([406, 0]);
});
