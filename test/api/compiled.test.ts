import { beforeAll, expect, test } from "vitest";
import { RUNS_BEFORE_COMPILING } from "../../src/graphql/operation/executor.ts";
import { seedDemo } from "../../src/cli/demo/seed-demo.ts";
import { Client } from "../support/client.ts";
import { useHall } from "../support/hall.ts";

const hall = useHall();
let wren;
beforeAll(async () => (wren = new Client(hall, (await seedDemo(hall.app.services)).secret)));

const SESSIONS = `query ($filter: SessionFilter, $first: Int! = 3, $after: String) {
  sessions(filter: $filter, first: $first, after: $after) {
    totalCount pageInfo { endCursor }
    edges { cursor node { __typename id startsAt date state game { name genres { name } } players(first: 2) { nodes { name } } } }
  }
}`;

// The first run is graphql-js's, and the last is compiled.
test.each([
  [SESSIONS, {}],
  [
    `${SESSIONS} `,
    { filter: { from: "2027-03-02T01:00:00+01:00", state: "OPEN", genres: "Strategy", gameId: null }, first: 50 },
  ],
  [`${SESSIONS}  `, { filter: { date: "2027-03-03", ids: [1, "2", 3, 4, 5, 6] } }],
  [`${SESSIONS}   `, { after: "nonsense" }],
  ['{ sessions(filter: { from: "2027-03-03T00:00:00Z", genres: ["\\"\\\\`${1}"] }) { totalCount } }', {}],
  [
    'query ($to: DateTime, $id: ID) { sessions(filter: { from: "2027-03-03T00:00:00Z", to: $to, gameId: $id }) { totalCount } }',
    { to: "2027-03-09T00:00:00Z" },
  ],
  [
    '{ a: game(id: "1") { ...G } b: game(id: "x") { ...G } c: game(id: 4) { ... on Game { year } ...G } } fragment G on Game { id name engine }',
    {},
  ],
  ['{ me { name } game(id: "4") { name sessions(after: "x") { totalCount } } }', {}],
  [
    '{ match(id: "1") { view { __typename ... on MazeView { rows } ... on AdventureView { place } } past: view(turn: 2) { ... on MazeView { rows } } } }',
    {},
  ],
  ['{ match(id: "1") { id view(turn: 99) { __typename } } }', {}],
  [
    "query ($on: Boolean!) { me { id ...M @include(if: $on) ...M @skip(if: true) } } fragment M on Player { name }",
    { on: true },
  ],
  ['{ __proto__: me { constructor: id __proto__: name } __type(name: "Ball") { fields { name } } }', {}],
  [
    "query ($__proto__: String, $constructor: String) { a: genres(search: $__proto__) { totalCount } b: genres(search: $constructor) { totalCount } }",
    {},
  ],
  [
    "mutation ($input: UpdateProfileInput!) { updateProfile(input: $input) { name timeZone } }",
    { input: { timeZone: "asia/tokyo" } },
  ],
  [
    "mutation ($input: CreateSessionInput!) { createSession(input: $input) { durationMinutes visibility } }",
    { input: { gameId: 1, capacity: 2 } },
  ],
  ['mutation { joinSession(id: "0") { id } createRegion(name: "Never") { id } }', {}],
])("compiled, %s answers as graphql-js does", async (query, variables) => {
  const replies = [];
  while (replies.length < RUNS_BEFORE_COMPILING + 2) replies.push(await (await wren.post({ query, variables })).text());
  expect(JSON.parse(replies[0])).toHaveProperty("data");
  expect(JSON.stringify(JSON.parse(replies.at(-1)).data)).toBe(JSON.stringify(JSON.parse(replies[0]).data));
  expect(JSON.parse(replies.at(-1)).errors).toEqual(JSON.parse(replies[0]).errors);
  expect(await hall.db.region.count({ where: { name: "Never" } })).toBe(0);
});

test("an omitted variable leaves its field alone, however often the operation comes", async () => {
  const query =
    "mutation ($id: ID!, $y: Int, $n: String) { updateGame(id: $id, input: { year: $y, name: $n }) { year } }";
  await wren.ok(query, { id: "4", y: 1995 });
  for (let run = 0; run < 10; run++) expect(await wren.ok(query, { id: "4", n: `Run ${run}` })).toEqual({ year: 1995 });
});
