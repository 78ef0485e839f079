import fc from "fast-check";
import { getNamedType, isEnumType, isObjectType } from "graphql";
import { beforeAll, expect, test } from "vitest";
import { createSchema } from "../../src/index.ts";
import { DAY } from "../../src/common/clock.ts";
import { nodeIdOf } from "../../src/common/id.ts";
import { openSeries } from "../support/club.ts";
import * as op from "../support/generated/operations.ts";
import { game, openSession, postQuest, useHall } from "../support/hall.ts";
import { logWin } from "../support/plays.ts";

const hall = useHall({ GUILDHALL_PUBLIC_SCHEDULE: "on" });
let ada, session, series;
beforeAll(async () => {
  ada = await hall.admin();
  const { id: gameId } = await ada.ok(op.CreateGame, game({ genres: ["A", "B", "C", "D"] }));
  session = await openSession(ada, { gameId, capacity: 5 });
  series = await openSeries(ada, 5);
  const { source } = await hall.db.scenario.findFirst({ where: { engine: "MAZE" } });
  // Scores, starts and years repeat, so that pages end in the middle of ties.
  for (const [index, player] of (await hall.players(9)).entries()) {
    await player.ok(op.Wait, session);
    const other = await ada.ok(op.CreateGame, game({ year: index % 3 ? 2000 : null }));
    const own = await openSession(player, { gameId, startsAt: hall.in((index % 3) * DAY) });
    await player.ok(op.AddPlayer, { id: own.id, playerId: ada.id });
    for (const { id: playerId } of [player, ada]) await ada.ok(op.Award, { playerId, points: 1 + (index % 3) });
    const quest = await postQuest(player);
    if (index > 3) continue;
    await player.ok(op.JoinSeries, series);
    await player.ok(op.SetShelf, { id: gameId, owns: true, wants: true });
    for (const id of [gameId, other.id]) await logWin(player, ada, { gameId: id, sessionId: session.id });
    await ada.ok(op.Invite, { emails: [`invited${index}@example.org`] });
    await player.ok(op.PostComment, session);
    await player.ok(op.CreateLeague, {
      input: { name: "Season", startsAt: hall.in(-DAY * (1 + (index % 2))), endsAt: hall.in(DAY), placePoints: [2, 1] },
    });
    await player.ok(op.FileReport, { nodeId: nodeIdOf("Session", session.id) });
    for (const to of [{ sessionId: session.id }, { seriesId: series.id }]) await ada.ok(op.Announce, to);
    await player.ok(op.CreatePoll, { input: { title: "What?", options: [{ gameId }] } });
    await (await hall.player()).ok(op.SetReply, { id: session.id, reply: "MAYBE" });
    for (const step of [op.Take, op.Finish]) await ada.ok(step, quest);
    await player.ok(op.CreateScenario, { source });
    await ada.ok(op.AbandonMatch, await ada.ok(op.StartMaze, { sessionId: session.id }));
  }
  await hall.runWorkers();
});

const PARENTS = {
  Query: (field) => field,
  Player: (field) => `me { ${field} }`,
  Game: (field) => `game(id: ${session.game.id}) { ${field} }`,
  Session: (field) => `session(id: ${session.id}) { ${field} }`,
  Series: (field) => `series(id: "${series.id}") { ${field} }`,
  League: (field) => `league(id: 1) { ${field} }`,
  Region: (field) => `region(id: 1) { ${field} }`,
};

const REQUIRED_ARGS = {
  scenarios: "engine: MAZE",
  replies: "reply: MAYBE",
  changes: 'types: ["seat.*", "quest.posted"]',
};
const KEY_FIELDS = {
  leaderboard: "place score player { id }",
  standings: "place points player { id }",
  schedule: "id",
  invitations: "id",
  changes: "type subjectId",
  adminLog: "type subjectId",
  ratings: "rating player { id } game { id }",
};

/** Every connection in the schema, once for each of its orders. */
const lists = Object.values(createSchema().getTypeMap())
  .filter(isObjectType)
  .flatMap((type) => Object.values(type.getFields()).map((field) => ({ type, field })))
  .filter(({ field }) => getNamedType(field.type).name.endsWith("Connection"))
  .flatMap(({ type, field }) => {
    const order = getNamedType(field.args.find(({ name }) => name === "orderBy")?.type);
    const variants = isEnumType(order) ? order.getValues().map(({ name }) => `orderBy: ${name}`) : [""];
    if (field.name === "leaderboard") variants.push('since: "2027-03-01T00:00:00Z"', 'since: "2027-02-20T01:02:03Z"');
    return variants.map((args) => [type.name, field.name, REQUIRED_ARGS[field.name] ?? args]);
  });

test.each(lists)("%s.%s(%s) gives the same items, cursors and places in both directions", async (type, name, args) => {
  const node = KEY_FIELDS[name] ?? "nodeId";
  const field = `list: ${name}(${args} first: $first, after: $after, last: $last, before: $before) {
    edges { cursor node { ${node} } } pageInfo { hasNextPage hasPreviousPage startCursor endCursor } }`;
  const query = `query ($first: Int, $after: String, $last: Int, $before: String) { ${PARENTS[type](field)} }`;
  const read = (variables) => ada.ok(query, variables).then((root) => root.list ?? root);
  const { edges: all } = await read({ first: 100 });
  expect(all.length).toBeGreaterThan(3);

  const index = fc.integer({ min: 0, max: all.length - 1 });
  const property = fc.asyncProperty(fc.integer({ min: 2, max: 5 }), index, index, async (size, from, to) => {
    const [forwards, backwards] = [[], []];
    for (let page; page?.pageInfo.hasNextPage ?? true; forwards.push(...page.edges))
      page = await read({ first: size, after: page?.pageInfo.endCursor });
    for (let page; page?.pageInfo.hasPreviousPage ?? true; backwards.unshift(...page.edges)) {
      page = await read({ first: null, last: size, before: page?.pageInfo.startCursor });
      expect(page.edges).not.toEqual([]);
      expect(page.pageInfo.hasNextPage).toBe(backwards.length > 0);
    }
    expect([forwards, backwards]).toEqual([all, all]);

    const [bounds, between] = [{ after: all[from].cursor, before: all[to].cursor }, all.slice(from + 1, to)];
    expect((await read({ ...bounds, first: size })).edges).toEqual(between.slice(0, size));
    expect((await read({ ...bounds, last: size })).edges).toEqual(between.slice(-size));
  });
  await fc.assert(property, { seed: 7, numRuns: 3 });
});

test("`last` wins over `first`, has its limits, and costs the same", async () => {
  const games = (args) => `{ games(${args}) { nodes { id } pageInfo { hasPreviousPage } } }`;
  expect((await ada.ok(games("first: 5, last: 2"))).nodes).toEqual((await ada.ok(games("first: 100"))).nodes.slice(-2));
  expect(await ada.ok(games("last: 0"))).toEqual({ nodes: [], pageInfo: { hasPreviousPage: true } });
  for (const last of [-1, 101]) expect(await ada.outcome(games(`last: ${last}`))).toBe("BAD_USER_INPUT last");
  expect(await ada.outcome(games('last: 1, before: "x"'))).toBe("BAD_USER_INPUT before");

  const costOf = async (size) => {
    const query = `{ games(${size}) { nodes { sessions(${size}) { nodes { players(${size}) { nodes { id } } } } } } }`;
    return (await ada.send(query)).errors[0].extensions.cost;
  };
  expect(await costOf("first: 1, last: 100")).toBeGreaterThan(1_000_000);
  expect(await costOf("last: 100")).toBe(await costOf("first: 100"));
});
