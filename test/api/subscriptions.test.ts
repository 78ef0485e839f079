import { once } from "node:events";
import { beforeAll, describe, expect, test } from "vitest";
import { sessionChannel } from "../../src/domain/sessions/session-updates.ts";
import { Client } from "../support/client.ts";
import { onPostgres, postgresUrl } from "../support/databases.ts";
import { watchCountsOf } from "../../src/domain/players/watch.ts";
import * as op from "../support/generated/operations.ts";
import { openSession, postQuest, useHall } from "../support/hall.ts";
import { connect } from "../support/socket.ts";

const hall = useHall();
let ada, bob;
beforeAll(async () => {
  [ada, bob] = await hall.players(2);
});

const update = ({ id }, input) => ada.ok(op.UpdateSession, { id, input });
const codeOf = async (stream) => (await stream.next()).errors[0].extensions.code;
const watching = ({ id }) => watchCountsOf(hall.app.services).get(Number(id)) ?? 0;

test("a session comes at once, fresh after each change, and as a last null when it is gone", async () => {
  const session = await openSession(ada, { title: "One" });
  const stream = connect(bob).subscribe(op.SessionChanged, session);
  expect(await stream.value()).toEqual({ title: "One", players: { totalCount: 1 } });
  await bob.ok(op.Join, session);
  expect(await stream.value()).toEqual({ title: "One", players: { totalCount: 2 } });
  await update(session, { title: "Two" });
  expect((await stream.value()).title).toBe("Two");
  await ada.ok(op.DeleteSession, session);
  expect(await stream.value()).toBeNull();
  await stream.ended();
});

test("subscribers who ask alike each get their own answer where it depends on who they are", async () => {
  const session = await openSession(ada, { visibility: "PRIVATE" });
  const cy = await hall.player();
  const { inviteCode } = await ada.ok(op.InviteCode, session);
  await ada.ok(op.AddPlayer, { id: session.id, playerId: bob.id });
  const query = `subscription { sessionChanged(id: ${session.id}, inviteCode: "${inviteCode}") {
    inviteCode viewerIsSeated owner { email } } }`;
  const streams = [ada, bob, cy].map((player) => connect(player).subscribe(query));
  const values = () => Promise.all(streams.map((stream) => stream.value()));
  const expected = [
    { inviteCode, viewerIsSeated: true, owner: { email: `${ada.username}@example.org` } },
    { inviteCode: null, viewerIsSeated: true, owner: { email: null } },
    { inviteCode: null, viewerIsSeated: false, owner: { email: null } },
  ];
  expect(await values()).toEqual(expected);
  // Often enough to be compiled.
  for (const capacity of [5, 6, 7]) {
    await update(session, { capacity });
    expect(await values()).toEqual(expected);
  }
});

test("subscribers to all sessions each get their own answer too", async () => {
  const query = "subscription { sessionEvents { kind session { viewerIsSeated } } }";
  const streams = [await connect(ada).listen(query), await connect(bob).listen(query)];
  await openSession(ada);
  expect(await Promise.all(streams.map((stream) => stream.value()))).toEqual([
    { kind: "CREATED", session: { viewerIsSeated: true } },
    { kind: "CREATED", session: { viewerIsSeated: false } },
  ]);
});

test("a private session is watched only with a code that still holds", async () => {
  const { id } = await openSession(ada, { visibility: "PRIVATE" });
  const socket = connect(bob);
  expect(await socket.subscribe(op.SessionChanged, { id }).value()).toBeNull();
  const invited = socket.subscribe(op.SessionChanged, { id, ...(await ada.ok(op.InviteCode, { id })) });
  expect(await invited.value()).not.toBeNull();
  await ada.ok(op.ResetInvite, { id });
  expect(await invited.value()).toBeNull();
});

test("events reach exactly those who can see the session, or could", async () => {
  const [stranger, admin] = [await hall.player(), await hall.admin()];
  const streams = await Promise.all([bob, stranger, admin].map((player) => connect(player).listen(op.SessionEvents)));
  const [member, outsider, overseer] = streams;
  const hear = async (kind, { id }, ...hearers) => {
    for (const stream of hearers) expect(await stream.value()).toMatchObject({ kind, sessionId: id });
  };

  const secret = await openSession(ada, { visibility: "PRIVATE" });
  await hear("CREATED", secret, overseer);
  await ada.ok(op.AddPlayer, { id: secret.id, playerId: bob.id });
  await hear("CHANGED", secret, member, overseer);
  await ada.ok(op.DeleteSession, secret);
  await hear("DELETED", secret, member, overseer);
  const open = await openSession(ada);
  await hear("CREATED", open, member, outsider, overseer);
  await update(open, { visibility: "PRIVATE" });
  await hear("DELETED", open, member, outsider);
  await hear("CHANGED", open, overseer);
});

test("events can be narrowed to a game, and notifications are each player's own", async () => {
  const wanted = await openSession(ada);
  const socket = connect(bob);
  const [events, notifications] = [
    await socket.listen(op.SessionEvents, { gameId: wanted.game.id }),
    await socket.listen(op.NotificationAdded),
  ];
  await openSession(ada);
  await bob.ok(op.Take, await postQuest(ada));
  await ada.ok(op.AddPlayer, { id: wanted.id, playerId: bob.id });
  expect([(await events.value()).sessionId, await notifications.value()]).toEqual([wanted.id, { kind: "SEATED" }]);
});

test("a quiet subscription ends when its token is revoked, and leaves nothing behind when it is dropped", async () => {
  const cy = await hall.player();
  const [first, second] = [connect(cy), connect(cy)];
  const [revoked, stopped] = [await first.listen(op.NotificationAdded), await first.listen(op.NotificationAdded)];
  await second.listen(op.NotificationAdded);
  expect(watching(cy)).toBe(3);
  stopped.stop();
  second.raw().terminate();
  await expect.poll(() => watching(cy)).toBe(1);
  await cy.ok(op.LogOut);
  expect(await codeOf(revoked)).toBe("UNAUTHENTICATED");
  await revoked.ended();
  expect(await codeOf(first.subscribe(op.Me))).toBe("UNAUTHENTICATED");
});

test.each([
  ["{ me {", {}, "GRAPHQL_PARSE_FAILED"],
  ["subscription { nothing }", {}, "GRAPHQL_VALIDATION_FAILED"],
  [`{ ${"a ".repeat(6000)} }`, {}, "TOO_COMPLEX"],
  [
    "subscription { sessionEvents { session { players(first: 100) { nodes { sessions(first: 100) { nodes { description } } } } } } }",
    {},
    "TOO_COMPLEX",
  ],
  [op.SessionChanged, { id: null }, "BAD_USER_INPUT"],
])("the socket refuses what HTTP refuses: %#", async (query, variables, code) => {
  expect(await codeOf(connect(ada).subscribe(query, variables))).toBe(code);
});

test("a bug in an update is masked", async () => {
  const session = await openSession(ada);
  await hall.db.$executeRaw`ALTER TABLE games RENAME TO mislaid`;
  const { errors } = await connect(ada)
    .subscribe(`subscription { sessionChanged(id: ${session.id}) { game { genres { name } } } }`)
    .next();
  await hall.db.$executeRaw`ALTER TABLE mislaid RENAME TO games`;
  expect(errors).toMatchObject([
    { message: expect.stringMatching(/^Something went wrong/), extensions: { code: "INTERNAL_SERVER_ERROR" } },
  ]);
});

test("one change costs the same SQL for 2 subscribers as for 30", async () => {
  const statementsFor = async (count) => {
    const session = await openSession(ada);
    const streams = await Promise.all(
      (await hall.players(count)).map((player) => connect(player).listen(op.SessionChanged, session)),
    );
    await Promise.all(streams.map((stream) => stream.value()));
    return (
      await hall.statements(() =>
        Promise.all([update(session, { capacity: 5 }), ...streams.map((stream) => stream.value())]),
      )
    ).length;
  };
  // The writer's own reply may or may not share a batch with the subscribers.
  expect(Math.abs((await statementsFor(30)) - (await statementsFor(2)))).toBeLessThanOrEqual(1);
});

test("a reader that stalls is sent the latest state, not every one, or is cut off at a bounded backlog", async () => {
  const cy = await hall.player();
  const session = await openSession(ada, { description: "x".repeat(5000) });
  const socket = connect(cy);
  const bulky = Array.from({ length: 200 }, (_, n) => `a${n}: description`).join(" ");
  const latest = await socket.listen(`subscription { sessionChanged(id: ${session.id}) { capacity ${bulky} } }`);
  const all = await socket.listen(op.SessionEvents);
  socket.raw().pause();
  for (let capacity = 1; capacity <= 60; capacity++) await update(session, { capacity });
  await hall.app.services.db.transaction(async (tx) => {
    for (let id = 1; id <= 1002; id++) sessionChannel.publish(tx, id, { gameIds: [] });
  });
  socket.raw().resume();

  await expect.poll(() => latest.results.at(-1)?.data.sessionChanged.capacity).toBe(60);
  expect(latest.results.length).toBeLessThan(40);
  await all.ended();
  expect(all.results.at(-1).errors[0].extensions.code).toBe("TOO_COMPLEX");
});

test("a player's subscriptions and a message's size are bounded", async () => {
  const socket = connect(await hall.player());
  for (let count = 0; count < 200; count++) socket.subscribe(op.NotificationAdded);
  await socket.settle();
  expect(await codeOf(socket.subscribe(op.NotificationAdded))).toBe("TOO_COMPLEX");
  socket.raw().send("x".repeat(1024 * 1024 + 1));
  expect((await once(socket.raw(), "close"))[0]).toBe(1009);
});

describe.runIf(postgresUrl)("two servers", () => {
  test("share changes and revocations", async () => {
    const cy = await hall.player();
    const session = await openSession(ada);
    const stream = connect(new Client(await hall.twin(), cy.token)).subscribe(op.SessionChanged, session);
    await stream.value();
    await update(session, { title: "Elsewhere" });
    expect((await stream.value()).title).toBe("Elsewhere");
    await cy.ok(op.LogOut);
    expect(await codeOf(stream)).toBe("UNAUTHENTICATED");
  });

  test("catch up, once, on what happened while they were not listening", async () => {
    const doomed = await openSession(ada);
    const twin = await hall.twin();
    const events = await connect(new Client(twin, bob.token)).listen(op.SessionEvents);
    const listeners =
      "SELECT pg_terminate_backend(pid, 5000) FROM pg_stat_activity WHERE application_name = 'guildhall listener' AND datname = current_database()";
    expect((await onPostgres(listeners, hall.env.DATABASE_URL)).rowCount).toBe(2);
    await ada.ok(op.DeleteSession, doomed);
    expect(await events.value()).toMatchObject({ kind: "DELETED", sessionId: doomed.id });
    const { id } = await openSession(ada);
    expect(await events.value()).toMatchObject({ kind: "CREATED", sessionId: id });
  });
});
