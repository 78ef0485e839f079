import { beforeAll, expect, test } from "vitest";
import { BUILT_IN_FEATURES } from "../../src/app/features.ts";
import { createSchema } from "../../src/index.ts";
import { DAY } from "../../src/common/clock.ts";
import { nodeIdOf } from "../../src/common/id.ts";
import { pluck } from "../support/client.ts";
import * as op from "../support/generated/operations.ts";
import { openSession, postQuest, useHall } from "../support/hall.ts";
import { logPlay } from "../support/plays.ts";

const NODE_TYPES = BUILT_IN_FEATURES.flatMap(({ nodes = {} }) => Object.keys(nodes));
const NODE = "query ($id: ID!) { node(nodeId: $id) { __typename nodeId } }";

const hall = useHall();
const [ids, publicIds] = [{}, {}];
let admin, ada, bob, privateDate;
beforeAll(async () => {
  [admin, ada, bob] = [await hall.admin(), await hall.player(), await hall.player()];
  const session = await openSession(admin, { visibility: "PRIVATE" });
  await admin.ok(op.AddPlayer, { id: session.id, playerId: ada.id });
  await admin.ok(op.Award, { playerId: ada.id, points: 5 });
  const [date] = await ada.ok(op.CreateSeries, {
    input: { capacity: 2, visibility: "PRIVATE" },
    repeat: { unit: "DAY", count: 1 },
  });
  [publicIds.Series, privateDate] = [date.seriesId, date];
  const poll = { title: "What?", sessionId: session.id, options: [{ gameId: "1" }] };
  const own = { where: { playerId: Number(ada.id) } };
  Object.assign(ids, {
    Player: ada.id,
    Game: session.game.id,
    Genre: "1",
    Session: session.id,
    Series: 1,
    Comment: (await ada.ok(op.PostComment, session)).id,
    Poll: (await admin.ok(op.CreatePoll, { input: poll })).id,
    Play: (await logPlay(admin, { gameId: "1", sessionId: session.id, results: [{ name: "Guest" }] })).id,
    Announcement: (await admin.ok(op.Announce, { sessionId: session.id })).id,
    Table: (await admin.ok(op.OpenTable, session)).id,
    Tournament: (await admin.ok(op.CreateTournament, { input: { sessionId: session.id, format: "SWISS" } })).id,
    League: (
      await ada.ok(op.CreateLeague, {
        input: { name: "Season", startsAt: hall.in(0), endsAt: hall.in(DAY), placePoints: [1] },
      })
    ).id,
    Report: (await ada.ok(op.FileReport, { nodeId: nodeIdOf("Player", bob.id) })) && 1,
    Region: "1",
    Quest: (await postQuest(admin)).id,
    Match: (await ada.ok(op.StartMaze)).id,
    Scenario: "1",
    Notification: (await hall.db.notification.findFirst(own)).id,
    ScoreEntry: (await hall.db.scoreEntry.findFirst(own)).id,
    Token: (await hall.db.token.findFirst(own)).id,
  });
});

const nodeId = (type, id = ids[type]) => nodeIdOf(type, id);

test("every type with an id is a Node, and its nodeId is the same in every release", () => {
  const schema = createSchema();
  const withId = Object.values(schema.getTypeMap()).filter((type) => type.getInterfaces && type.getFields().id);
  const names = (types) => types.map(({ name }) => name).sort();
  expect(names(schema.getPossibleTypes(schema.getType("Node")))).toEqual(NODE_TYPES.toSorted());
  // A guest, an option, an entrant and a pairing are parts of other things, as are an identity and an invitation. A listing is a view of a session.
  expect(names(withId)).toEqual(
    [...NODE_TYPES, "Entrant", "Pairing", "Guest", "Identity", "Invitation", "Listing", "PollOption"].sort(),
  );
  expect(nodeIdOf("Player", 1)).toBe("UGxheWVyOjE");
});

test.each(NODE_TYPES)("node finds a %s for those who may see it", async (type) => {
  expect(ids, "Create one of each type above.").toHaveProperty(type);
  const id = nodeId(type);
  const found = { __typename: type, nodeId: id };
  const insider = type === "Report" ? admin : ada;
  expect(await insider.ok(NODE, { id })).toEqual(found);
  expect(await insider.ok(`{ node(nodeId: "${id}") { ... on ${type} { id } } }`)).toEqual({
    id: publicIds[type] ?? String(ids[type]),
  });
  expect(await ada.ok(NODE, { id: nodeId(type, 99_999) })).toBeNull();
  const isHidden = {
    Announcement: true,
    Report: true,
    Session: true,
    Series: true,
    Comment: true,
    Poll: true,
    Play: true,
    Notification: true,
    Token: true,
    Table: true,
    Tournament: true,
    Match: !(await bob.ok(op.Match, { id: ids.Match })),
  };
  expect(await bob.ok(NODE, { id })).toEqual(isHidden[type] ? null : found);
  expect(await hall.guest.outcome(NODE, { id })).toBe(type === "Region" ? "OK" : "UNAUTHENTICATED");
});

test("not even an admin finds another's token or notification, and no one a deleted upload", async () => {
  for (const type of ["Token", "Notification"]) expect(await admin.ok(NODE, { id: nodeId(type) })).toBeNull();
  const { source } = await hall.db.scenario.findFirst({ where: { engine: "MAZE" } });
  const { id } = await bob.ok(op.CreateScenario, { source });
  await bob.ok(op.StartMaze, { scenarioId: nodeId("Scenario", id) });
  expect(await bob.ok(op.DeleteScenario, { id: nodeId("Scenario", id) })).toBe(id);
  expect(await bob.ok(NODE, { id: nodeId("Scenario", id) })).toBeNull();
});

test.each([
  "",
  "1",
  "\0",
  "UGxheWVyOjE=",
  " UGxheWVyOjE",
  nodeIdOf("Player", "01"),
  nodeIdOf("constructor", 1),
  nodeIdOf("Player", 2 ** 31),
  "x".repeat(5000),
])("the malformed node id %# is null", async (id) => expect(await ada.ok(NODE, { id })).toBeNull());

test("the nodes of one type take one statement, however many there are", async () => {
  const count = async (copies) => {
    const fields = NODE_TYPES.flatMap((type) =>
      Array.from(
        { length: copies },
        (_, index) => `${type}${index}: node(nodeId: "${nodeId(type, index + 1)}") { nodeId }`,
      ),
    );
    return (await hall.statements(() => ada.ok(`{ ${fields.join(" ")} }`))).length;
  };
  expect(await count(8)).toBe(await count(1));
});

test.each([
  ["Player", "player(id: $id) { id }"],
  ["Game", "game(id: $id) { id }"],
  ["Session", "session(id: $id) { id }"],
  ["Poll", "poll(id: $id) { id }"],
  ["Region", "region(id: $id) { id }"],
  ["Quest", "quest(id: $id) { id }"],
  ["Match", "match(id: $id) { id }"],
  ["Game", "games(filter: { ids: [$id] }) { totalCount }"],
  ["Session", "sessions(filter: { ids: [$id] }) { totalCount }"],
  ["Game", "sessions(filter: { gameId: $id }) { totalCount }"],
  ["Player", "sessions(filter: { playerId: $id }) { totalCount }"],
  ["Region", "quests(filter: { regionId: $id }) { totalCount }"],
  ["Region", "availableQuests(regionId: $id) { totalCount }"],
  ["Player", "matches(filter: { playerId: $id }) { totalCount }"],
  ["Player", "leaderboardAround(playerId: $id) { place }"],
])("the %s of `%s` may be a node id, and one of another type is unknown", async (type, field) => {
  const ask = (id) => ada.ok(`query ($id: ID!) { ${field} }`, { id });
  const [known, unknown] = [await ask(ids[type]), await ask("99999")];
  expect(known).not.toEqual(unknown);
  expect(await ask(nodeId(type))).toEqual(known);
  expect(await ask(nodeId("Genre", ids[type]))).toEqual(unknown);
});

test("mutations take node ids, and return plain ones", async () => {
  const { id } = await openSession(ada, { gameId: nodeId("Game"), startsAt: hall.in(DAY) });
  expect(await bob.outcome(op.Join, { id: nodeId("Game", id) })).toBe("NOT_FOUND");
  await bob.ok(op.Join, { id: nodeId("Session", id) });
  await ada.ok(op.RemovePlayer, { id: nodeId("Session", id), playerId: nodeId("Player", bob.id) });
  expect(await ada.ok(op.DeleteSession, { id: nodeId("Session", id) })).toBe(id);
  const unread = await ada.ok(op.MarkRead, { ids: [] });
  expect(await ada.ok(op.MarkRead, { ids: [nodeId("Notification")] })).toBe(unread - 1);
  await bob.ok(op.UpdateProfile, { input: { regionId: nodeId("Region") } });
  await bob.ok(op.Take, { id: nodeId("Quest") });
  const [token] = await bob.ok(op.Tokens);
  expect(await bob.ok(op.RevokeToken, { id: nodeId("Token", token.id) })).toBe(token.id);
});

test("the filter by visibility shows only what the caller can see", async () => {
  const [open, stranger] = [await openSession(admin), await hall.player()];
  const idsOf = async (player, visibility) => pluck(await player.ok(op.Sessions, { filter: { visibility } }), "id");
  expect(await idsOf(ada, "PUBLIC")).toEqual([open.id]);
  expect((await idsOf(ada, "PRIVATE")).sort()).toEqual([ids.Session, privateDate.id]);
  expect(await idsOf(stranger, "PRIVATE")).toEqual([]);
});
