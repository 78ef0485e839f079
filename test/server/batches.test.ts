import { beforeAll, expect, test } from "vitest";
import { MAX_BATCH_SIZE } from "../../src/graphql/operation/limits.ts";
import { API_BUDGETS } from "../../src/domain/core/rate-limits.ts";
import * as op from "../support/generated/operations.ts";
import { useHall } from "../support/hall.ts";
import { persisted } from "../support/transports.ts";

const hall = useHall({ GUILDHALL_RATE_LIMIT: "on" });
let admin;
beforeAll(async () => (admin = await hall.admin()));

const award = ({ id }, points) => ({
  query: `mutation { awardPoints(playerId: ${id}, points: ${points}, reason: "x") { score } }`,
});
const codeOf = ({ errors }) => errors?.[0].extensions.code ?? "OK";

async function send(client, batch) {
  const response = await client.post(batch);
  const body = await response.json();
  return { status: response.status, body, codes: Array.isArray(body) ? body.map(codeOf) : codeOf(body) };
}

test("mutations run in order, and a query sees those before it", async () => {
  const ada = await hall.player();
  const score = { query: `{ player(id: ${ada.id}) { score } }` };
  const { body } = await send(admin, [score, ...Array(20).fill(award(ada, 1)), score]);
  expect(body.map(({ data }) => Object.values(data)[0].score)).toEqual([...Array(21).keys(), 20]);
});

test("each bad operation gets its own error, and the rest run", async () => {
  const query = "{ about { name } }";
  const batch = [
    null,
    { query: 1 },
    {},
    { query: "{ nothing }" },
    { query: "subscription { notificationAdded { id } }" },
    { extensions: persisted("{ x }") },
    { query, extensions: persisted(query) },
  ];
  expect(await send(admin, batch)).toMatchObject({
    status: 200,
    codes: [
      "BAD_REQUEST",
      "BAD_REQUEST",
      "BAD_REQUEST",
      "GRAPHQL_VALIDATION_FAILED",
      "BAD_REQUEST",
      "PERSISTED_QUERY_NOT_FOUND",
      "OK",
    ],
  });
  expect((await send(admin, [{ extensions: persisted(query) }])).codes).toEqual(["OK"]);
});

test("a batch that is empty, too long or too costly is refused before any of it runs", async () => {
  const ada = await hall.player();
  const costly = {
    query: "{ sessions(first: 100) { nodes { players(first: 100) { nodes { id name username rank } } } } }",
  };
  expect(await send(admin, [])).toMatchObject({ status: 400, codes: "BAD_REQUEST" });
  expect(await send(admin, Array(MAX_BATCH_SIZE + 1).fill(award(ada, 1)))).toMatchObject({
    status: 400,
    codes: "TOO_COMPLEX",
  });
  expect(await send(admin, [award(ada, 1), costly, costly, costly])).toMatchObject({
    status: 400,
    codes: "TOO_COMPLEX",
  });
  expect((await send(admin, [award(ada, 1), costly, costly])).body[0].data.awardPoints.score).toBe(1);
});

test("a batch is charged once, as the sum of its parts, and runs only if all of it is paid for", async () => {
  const [ada, { rateLimits }] = [await hall.admin(), hall.app.services];
  const spent = async () =>
    API_BUDGETS.requests.points - (await rateLimits.remaining(API_BUDGETS.requests, `player ${ada.id}`));
  await ada.post(award(ada, 1));
  const each = await spent();
  await send(ada, Array(3).fill(award(ada, 1)));
  expect(await spent()).toBe(4 * each);

  await rateLimits.spend(API_BUDGETS.requests, `player ${ada.id}`, API_BUDGETS.requests.points - 6 * each);
  const response = await ada.post(Array(3).fill(award(ada, 1)));
  expect([response.status, response.headers.has("retry-after")]).toEqual([429, true]);
  expect((await admin.ok(op.GetProgress, ada)).score).toBe(4);
});

test("a token that ends within a batch serves none of the rest", async () => {
  const batch = [{ query: "mutation { logOut }" }, { query: "{ me { id } }" }];
  expect((await send(await hall.player(), batch)).codes).toEqual(["OK", "UNAUTHENTICATED"]);
});
