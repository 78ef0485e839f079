import { beforeAll, expect, test } from "vitest";
import { DAY } from "../../src/common/clock.ts";
import { encodeCursor } from "../../src/common/cursor.ts";
import { pluck } from "../support/client.ts";
import * as op from "../support/generated/operations.ts";
import { openSession, useHall } from "../support/hall.ts";

const hall = useHall();
const sessions = [];
let players, ada;
beforeAll(async () => {
  players = await hall.players(50);
  [ada] = players;
  for (const [index, owner] of players.entries()) {
    sessions.push(await openSession(owner, { startsAt: hall.in(DAY) }));
    await players[(index + 1) % 50].ok(op.Join, sessions[index]);
  }
});

async function walk(operation, variables, betweenPages = async () => {}) {
  const ids = [];
  for (let after = null, more = true; more;) {
    const page = await ada.ok(operation, { ...variables, first: 7, after });
    ids.push(...pluck(page, "id"));
    ({ endCursor: after, hasNextPage: more } = page.pageInfo);
    await betweenPages(ids);
  }
  return ids;
}

test("rows that tie are neither skipped nor repeated, in either direction", async () => {
  const ids = sessions.map(({ id }) => id);
  expect(await walk(op.Sessions, { orderBy: "EARLIEST" })).toEqual(ids);
  expect(await walk(op.Sessions, { orderBy: "LATEST" })).toEqual(ids.toReversed());
  expect(await walk(op.Games, { orderBy: "RECENTLY_ADDED", filter: { isBuiltIn: false } })).toEqual(
    sessions.map(({ game }) => game.id).toReversed(),
  );
  expect(await walk(op.Games, {})).toEqual(pluck(await ada.ok(op.Games, { first: 100 }), "id"));
});

test("a page describes itself", async () => {
  const { edges, nodes, pageInfo, totalCount } = await ada.ok(op.Games, { first: 2 });
  expect(pageInfo).toEqual({
    hasNextPage: true,
    hasPreviousPage: false,
    startCursor: edges[0].cursor,
    endCursor: edges[1].cursor,
  });
  const next = await ada.ok(op.Games, { first: 100, after: edges[0].cursor });
  expect(next).toMatchObject({ totalCount, pageInfo: { hasNextPage: false, hasPreviousPage: true } });
  expect([next.nodes[0], next.nodes.length]).toEqual([nodes[1], totalCount - 1]);
  expect(await ada.ok(op.Games, { first: 0 })).toMatchObject({
    nodes: [],
    totalCount,
    pageInfo: { hasNextPage: true, endCursor: null },
  });
  for (const first of [-1, 101, 2_000_000, null])
    expect(await ada.outcome(op.Games, { first })).toBe("BAD_USER_INPUT first");
});

test.each([
  "",
  "nonsense",
  "\0",
  encodeCursor("latest sessions", [new Date(0), 1]),
  encodeCursor("earliest sessions", [new Date(0)]),
  encodeCursor("earliest sessions", ["2027-02-30T00:00:00.000Z", 1]),
  encodeCursor("earliest sessions", ["0000-01-01T00:00:00.000Z", 1]),
  encodeCursor("earliest sessions", [new Date(0), 2 ** 31]),
  encodeCursor("games by name", ["a\0", 1]),
])("the cursor %j is refused", async (after) => {
  for (const list of [op.Sessions, op.Games]) expect(await ada.outcome(list, { after })).toBe("BAD_USER_INPUT after");
});

test.each([
  "sessions(first: $n) { totalCount nodes { viewerIsSeated owner { name } game { genres { name } } players { totalCount nodes { name } } } }",
  "games(first: $n) { nodes { genres { name } sessions(first: 3) { totalCount edges { node { players(first: 1) { nodes { name } } } } } } }",
  "players(first: $n) { nodes { sessions(filter: { state: OPEN }) { totalCount nodes { game { name } } } } }",
])("2 rows and 50 take the same number of statements: %s", async (selection) => {
  const count = async (n) =>
    (
      await hall.statements(async () =>
        expect((await ada.ok(`query ($n: Int!) { ${selection} }`, { n })).nodes).toHaveLength(n),
      )
    ).length;
  // The first read of a genre is one statement more.
  await count(50);
  expect(await count(50)).toBe(await count(2));
});

test("a nested page takes the first of each parent, and a count is made only when asked for", async () => {
  let page;
  const statements = await hall.statements(
    async () => (page = await ada.ok("{ sessions(first: 50) { nodes { players(first: 1) { nodes { id } } } } }")),
  );
  expect(page.nodes.map((session) => pluck(session.players, "id"))).toEqual(players.map(({ id }) => [id]));
  expect(statements.map(({ text }) => text.includes("count("))).toEqual([false, false, false]);
});

test("requests that share a batch get their own answers, and a bad one fails alone", async () => {
  const query = "query ($after: String) { me { sessions(after: $after) { nodes { viewerIsOwner owner { id } } } } }";
  const [bad, ...replies] = await Promise.all([
    ada.outcome(query, { after: "x" }),
    ...players.map((player) => player.ok(query)),
  ]);
  expect(bad).toBe("BAD_USER_INPUT after");
  expect(
    replies.map((me) => me.sessions.nodes.filter((node) => node.viewerIsOwner).map(({ owner }) => owner.id)),
  ).toEqual(players.map(({ id }) => [id]));
});

test("a cursor outlives its row, and new rows before it shift nothing", async () => {
  const admin = await hall.admin();
  const change = async (seen) => {
    await admin.ok(op.DeleteSession, { id: seen.at(-1) });
    await openSession(admin);
  };
  expect(await walk(op.Sessions, {}, change)).toEqual(sessions.map(({ id }) => id));
});
