import { describe, expect, test } from "vitest";
import { DAY, HOUR, MINUTE } from "../../src/common/clock.ts";
import { nodeIdOf } from "../../src/common/id.ts";
import { Client, pluck } from "../support/client.ts";
import * as op from "../support/generated/operations.ts";
import { account, game, openSession, PASSWORD, startHall, useHall } from "../support/hall.ts";

const hall = useHall();
const replyTo = async (client, query) => (await client.post({ query })).json();

test("ids and nodes find what a lookup finds, and nothing hidden", async () => {
  const [admin, ada] = [await hall.admin(), await hall.player()];
  const [off, hidden] = [await openSession(admin), await openSession(admin, { visibility: "PRIVATE" })];
  await admin.ok(op.Cancel, off);
  const idsOf = async (list, filter) =>
    pluck(await ada.ok(`{ ${list}(filter: { ${filter} }) { nodes { id } } }`), "id");
  expect(await idsOf("sessions", `ids: [${off.id}, ${hidden.id}]`)).toEqual([off.id]);
  expect(await idsOf("sessions", `ids: [${off.id}], includeCancelled: false`)).toEqual([]);
  expect(await idsOf("players", `ids: [${ada.id}, 0]`)).toEqual([ada.id]);
  const [kept, dropped] = [await ada.ok(op.CreateGame, game()), await ada.ok(op.CreateGame, game())];
  await admin.ok(`mutation { mergeGames(keepId: ${kept.id}, dropId: ${dropped.id}) { id } }`);
  expect(await idsOf("games", `ids: [${dropped.id}]`)).toEqual([kept.id]);

  const NODES = "query ($ids: [ID!]!) { nodes(nodeIds: $ids) { __typename } }";
  const ids = [nodeIdOf("Session", hidden.id), nodeIdOf("Player", ada.id), "junk", nodeIdOf("Session", off.id)];
  expect(await ada.ok(NODES, { ids })).toEqual([null, { __typename: "Player" }, null, { __typename: "Session" }]);
  expect(await ada.outcome(NODES, { ids: Array(101).fill("x") })).toBe("BAD_USER_INPUT nodeIds");
});

test("plays are listed both ways, by game and player, and say when they were confirmed", async () => {
  const [ada, bo, cy] = await hall.players(3);
  const { id: gameId } = await ada.ok(op.CreateGame, game());
  const log = (days, more) =>
    ada.ok(op.LogPlay, { input: { gameId, playedAt: hall.in(-days * DAY), results: [{ playerId: bo.id }], ...more } });
  const [late, early] = [await log(1), await log(2)];
  await log(3, { sessionId: (await openSession(ada, { visibility: "PRIVATE" })).id });
  expect(await bo.ok(`mutation { confirmPlay(id: ${late.id}) { confirmedAt } }`)).toEqual({ confirmedAt: hall.in(0) });
  const { data } = await cy.send(`{
    earliest: plays(orderBy: EARLIEST, filter: { ids: [${late.id}, ${early.id}] }) { nodes { id } }
    waiting: plays(filter: { gameId: ${gameId}, isConfirmed: false }) { nodes { id } }
    game(id: ${gameId}) { plays { nodes { id } } } player(id: ${bo.id}) { plays { nodes { id } } } }`);
  expect([data.earliest, data.waiting, data.game.plays, data.player.plays].map((page) => pluck(page, "id"))).toEqual([
    [early.id, late.id],
    [early.id],
    [late.id, early.id],
    [late.id, early.id],
  ]);
  expect(await bo.ok(`mutation { disownPlay(id: ${late.id}) { confirmedAt } }`)).toEqual({ confirmedAt: null });
});

test("a poll says when it was opened, and when its deadline closed it", async () => {
  const ada = await hall.player();
  const [createdAt, closesAt] = [hall.in(0), hall.in(HOUR)];
  const { id } = await ada.ok(op.CreatePoll, {
    input: { title: "When?", closesAt, options: [{ startsAt: hall.in(DAY) }] },
  });
  const times = () => ada.ok(`{ poll(id: ${id}) { createdAt closedAt } }`);
  expect(await times()).toEqual({ createdAt, closedAt: null });
  hall.advance(2 * HOUR);
  expect(await times()).toEqual({ createdAt, closedAt: closesAt });
});

test("a named token ends at its time however much it is used, and its last use outlives a restart", async () => {
  const ada = await hall.player();
  const create = (expiresAt) =>
    `mutation { createToken(name: "bot", password: "${PASSWORD}", expiresAt: "${expiresAt}") { token } }`;
  expect(await ada.outcome(create(hall.in(-MINUTE)))).toBe("BAD_USER_INPUT expiresAt");
  const expiresAt = hall.in(2 * DAY);
  const bot = new Client(hall, (await ada.ok(create(expiresAt))).token);
  const listed = async () => (await ada.ok("{ tokens { lastUsedAt expiresAt } }"))[1];
  expect(await listed()).toEqual({ lastUsedAt: null, expiresAt });
  hall.advance(DAY);
  await bot.ok(op.Me);
  await hall.restart();
  expect(await listed()).toEqual({ lastUsedAt: hall.in(0), expiresAt });
  hall.advance(DAY);
  expect(await bot.outcome(op.Me)).toBe("UNAUTHENTICATED");
});

test("a reply whose later mutation failed lists the ones that committed, also once it is compiled", async () => {
  const ada = await hall.player();
  const query = `mutation {
    first: createSeries(input: { capacity: 2 }, repeat: { unit: WEEK, count: 2 }) { title }
    joinSession(id: 0) { id }
    never: createSession(input: { capacity: 2 }) { id } }`;
  for (let run = 0; run < 8; run++) {
    const { data, extensions } = await replyTo(ada, query);
    const ids = (await hall.db.session.findMany({ orderBy: { id: "asc" } })).slice(-2).map(({ id }) => String(id));
    expect([data, extensions.committed]).toEqual([
      null,
      [{ field: "first", ids, nodeIds: ids.map((id) => nodeIdOf("Session", id)) }],
    ]);
  }
  const { id, seriesId } = await hall.db.session.findFirst({ orderBy: { id: "desc" } });
  const { extensions } = await replyTo(
    await hall.admin(),
    `mutation { joinSeries(id: "${seriesId}") { id } deleteSession(id: ${id}) deleteGame(id: 0) }`,
  );
  expect(extensions.committed).toMatchObject([
    { ids: [seriesId] },
    { field: "deleteSession", ids: [String(id)], nodeIds: [] },
  ]);
});

test("a reply tells its cost, and what is left of the budget", async () => {
  const ada = await (await startHall({ GUILDHALL_RATE_LIMIT: "on" })).player();
  for (const remaining of [1_499_499, 1_498_998])
    expect((await replyTo(ada, "{ me { id } }")).extensions).toEqual({
      cost: { points: 501, remaining, resetsInSeconds: expect.any(Number) },
    });
});

test("a newcomer joins the club's only region, and none of several", async () => {
  const own = await startHall();
  const signUp = () =>
    own.guest.ok("mutation ($input: SignUpInput!) { signUp(input: $input) { player { region { name } } } }", account());
  expect((await signUp()).player.region).toEqual({ name: "Home" });
  await (await own.admin()).ok('mutation { createRegion(name: "Away") { id } }');
  expect((await signUp()).player.region).toBeNull();
});

describe("the schedule from another origin", () => {
  const open = useHall({ GUILDHALL_PUBLIC_SCHEDULE: "on", GUILDHALL_CORS_ORIGINS: "https://app.example.org" });
  const origin = "https://site.example.org";
  const SCHEDULE = "{ schedule { totalCount } }";
  const get = (query) => `/graphql?${new URLSearchParams({ query })}`;
  const rulesOf = ({ headers }) => [headers.get("access-control-allow-origin"), headers.get("cache-control")];
  const preflight = (server, method, asked = "content-type") =>
    server.guest.fetch("/graphql", {
      method: "OPTIONS",
      headers: { origin, "access-control-request-method": method, "access-control-request-headers": asked },
    });

  test("is open, and may be cached", async () => {
    for (const path of [
      get(SCHEDULE),
      get('{ __typename ...F } fragment F on Query { ... { listing(id: "1") { id } } }'),
      "/calendar.ics",
    ])
      expect(rulesOf(await open.guest.with({ origin }).fetch(path))).toEqual(["*", "public, max-age=60"]);
    expect(
      rulesOf(await open.guest.with({ origin }).fetch(get('{ schedule(first: 5, after: "x") { totalCount } }'))),
    ).toEqual(["*", "no-store"]);
    expect((await preflight(open, "GET")).status).toBe(204);
  });

  test("opens nothing else", async () => {
    const [guest, member] = [open.guest.with({ origin }), (await open.player()).with({ origin })];
    const replies = [
      await guest.fetch(get("{ schedule { totalCount } ...F } fragment F on Query { listing: regions { id } }")),
      await guest.fetch(get('{ listingByInvite(inviteCode: "x") { id } }')),
      await guest.post({ query: SCHEDULE }),
      await member.fetch(get(SCHEDULE)),
      await hall.guest.with({ origin }).fetch(get(SCHEDULE)),
    ];
    for (const reply of replies) expect(rulesOf(reply)).toEqual([null, "no-store"]);
    for (const reply of [
      await preflight(open, "POST"),
      await preflight(open, "GET", "authorization"),
      await preflight(hall, "GET"),
    ])
      expect([reply.status, rulesOf(reply)[0], await reply.text()]).toEqual([
        403,
        null,
        expect.stringContaining("GUILDHALL_CORS_ORIGINS"),
      ]);
  });

  test("can be narrowed", async () => {
    const ada = await open.player();
    const single = await openSession(ada, { title: "Single", startsAt: open.in(DAY) });
    const [{ seriesId }] = await ada.ok(op.CreateSeries, {
      input: { capacity: 4, startsAt: open.in(2 * DAY) },
      repeat: { unit: "WEEK", count: 2 },
    });
    const list = async (filter) =>
      (await open.guest.ok(`{ schedule(filter: { ${filter} }) { nodes { displayName seriesId } } }`)).nodes;
    const night = { displayName: "Open night", seriesId };
    expect(await list(`gameId: ${single.game.id}`)).toEqual([{ displayName: "Single", seriesId: null }]);
    expect(await list(`seriesId: "${seriesId}"`)).toEqual([night, night]);
    expect(await list(`from: "${open.in(2 * DAY)}", to: "${open.in(3 * DAY)}"`)).toEqual([night]);
  });
});
