import { Query, Resolver } from "type-graphql";
import { beforeAll, describe, expect, test } from "vitest";
import { API_BUDGETS } from "../../src/domain/core/rate-limits.ts";
import { Client } from "../support/client.ts";
import { decorate } from "../support/decorate.ts";
import * as op from "../support/generated/operations.ts";
import { PASSWORD, useHall } from "../support/hall.ts";
import { connect } from "../support/socket.ts";
import { connectByEvents, connectByLegacySocket, persisted, sendByGet } from "../support/transports.ts";

const Faulty = decorate(
  class {
    bug() {
      throw new Error("the hidden cause");
    }
  },
  { bug: [Query(() => String)] },
  Resolver(),
);

const hall = useHall({ GUILDHALL_RATE_LIMIT: "on" }, { features: [{ resolvers: [Faulty] }] });
const json = async (response) => (await response).json();

const TRANSPORTS = {
  POST: (client, query) => client.send(query),
  GET: (client, query) => json(sendByGet(client, { query })),
  async "a persisted query"(client, query) {
    const extensions = persisted(query);
    const registered = await json(client.post({ query, extensions }));
    const byHash = await json(client.post({ extensions }));
    return byHash.errors?.[0].message === "PersistedQueryNotFound" ? registered : byHash;
  },
  "a batch": async (client, query) => [await json(client.post([{ query }]))].flat()[0],
  "an event stream": async (client, query) => (await connectByEvents(client).iterate({ query }).next()).value,
  "graphql-ws": (client, query) => connect(client).subscribe(query).next(),
  "the older socket": (client, query) => connectByLegacySocket(client).firstResult(query),
};

const callers = {};
beforeAll(async () => {
  const [member, spent] = await hall.players(2);
  const { token } = await member.ok(op.CreateToken, { name: "reader", password: PASSWORD, readOnly: true });
  await hall.app.services.rateLimits.spend(API_BUDGETS.requests, `player ${spent.id}`, API_BUDGETS.requests.points);
  Object.assign(callers, {
    member,
    spent,
    guest: hall.guest,
    stale: new Client(hall, "wrong"),
    reader: new Client(hall, token),
  });
});

const nested = (times, size) =>
  `{ me { ${`sessions(first: ${size}) { nodes { owner { `.repeat(times)} id ${"}}}".repeat(times)} } }`;

describe.each(Object.entries(TRANSPORTS))("over %s", (name, send) => {
  test("a member is answered", async () => {
    const { data, errors } = await send(callers.member, "{ me { id } }");
    expect([data, errors]).toEqual([{ me: { id: callers.member.id } }, undefined]);
  });

  test.each([
    ["UNAUTHENTICATED", "guest", "{ games { totalCount } }"],
    ["UNAUTHENTICATED", "stale", "{ me { id } }"],
    ["FORBIDDEN", "member", 'mutation { createRegion(name: "x") { id } }'],
    ["FORBIDDEN", "reader", "mutation { markNotificationsRead }"],
    ["GRAPHQL_PARSE_FAILED", "member", "{ me {"],
    ["GRAPHQL_VALIDATION_FAILED", "member", "{ nothing }"],
    ["BAD_USER_INPUT", "member", "{ games(last: 101) { totalCount } }"],
    ["TOO_COMPLEX", "member", nested(6, 1)],
    ["TOO_COMPLEX", "member", nested(3, 100)],
    ["TOO_COMPLEX", "member", `{ me { ${"id ".repeat(400)} } }`],
    ["RATE_LIMITED", "spent", "{ me { id } }"],
    ["INTERNAL_SERVER_ERROR", "member", "{ bug }"],
  ])("%s is given to a %s (%#)", async (code, caller, query) => {
    const result = await send(callers[caller], query);
    expect(result.errors[0].extensions.code).toBe(
      name === "GET" && query.startsWith("mutation") ? "BAD_REQUEST" : code,
    );
    expect(JSON.stringify(result)).not.toMatch(/hidden cause|stacktrace/);
  });
});

test.each([
  { AUTHORIZATION: "Bearer T" },
  { headers: { Authorization: "Bearer T" } },
  { authorization: 7, headers: { authorization: "T" } },
])("a socket takes its token from %j", async (shape) => {
  const parameters = JSON.parse(JSON.stringify(shape).replace('T"', `${callers.member.token}"`));
  const { data } = await connectByLegacySocket(hall.guest, parameters).firstResult("{ me { id } }");
  expect(data.me.id).toBe(callers.member.id);
});
