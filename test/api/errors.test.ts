import { beforeAll, describe, expect, test } from "vitest";
import * as op from "../support/generated/operations.ts";
import { account, openSession, PASSWORD, useHall } from "../support/hall.ts";

const hall = useHall();
let ada;
beforeAll(async () => {
  ada = await hall.player();
});

test.each([
  ["{ me {", {}, "GRAPHQL_PARSE_FAILED"],
  ["{ nothing }", {}, "GRAPHQL_VALIDATION_FAILED"],
  ["{ ...a } fragment a on Query { ...a }", {}, "GRAPHQL_VALIDATION_FAILED"],
  ["query A { me { id } } query B { me { id } }", {}, "GRAPHQL_VALIDATION_FAILED"],
  ['{ sessions(filter: { date: "2027-02-30" }) { totalCount } }', {}, "BAD_USER_INPUT date"],
  ['{ sessions(filter: { from: "2027-02-01T10:00:00" }) { totalCount } }', {}, "BAD_USER_INPUT from"],
  ["{ game(id: null) { id } }", {}, "BAD_USER_INPUT id"],
  ["{ games(first: 99999999999) { totalCount } }", {}, "BAD_USER_INPUT first"],
  [
    "query ($d: LocalDate) { sessions(filter: { date: $d }) { totalCount } }",
    { d: "0000-01-01" },
    "BAD_USER_INPUT date",
  ],
  ["query ($g: ID!) { game(id: $g) { id } }", {}, "BAD_USER_INPUT id"],
  ["query ($b: Boolean = true) { me @include(if: $b) { id } }", { b: null }, "BAD_USER_INPUT if"],
  [op.Games, { orderBy: "SIDEWAYS" }, "BAD_USER_INPUT orderBy"],
  [op.Games, { filter: { colour: "red" } }, "BAD_USER_INPUT colour"],
  [op.Games, { filter: { name: "\0" } }, "BAD_USER_INPUT name"],
  [op.PlayerByUsername, { username: "\ud800" }, "BAD_USER_INPUT username"],
])("fault %#", async (query, variables, outcome) => {
  expect(await ada.outcome(query, variables)).toBe(outcome);
});

test.each([
  [{ email: undefined }, "email is required."],
  [{ name: null }, "name must not be null."],
  [{ password: [PASSWORD] }, "password must be a valid String."],
  [{ timeZone: PASSWORD }, "timeZone must be an IANA zone name, such as Europe/Lisbon."],
])("a bad variable is named and no value is repeated: %j", async (fields, message) => {
  const reply = await hall.guest.send(op.SignUp, account(fields));
  expect(reply.errors[0].message).toBe(message);
  expect(JSON.stringify([reply, hall.logs])).not.toContain(PASSWORD);
});

test("a bug is masked, and logged under the request's id", async () => {
  await hall.db.$executeRaw`ALTER TABLE genres RENAME TO mislaid`;
  const response = await ada.post({ query: "{ genres { totalCount } }" });
  await hall.db.$executeRaw`ALTER TABLE mislaid RENAME TO genres`;
  const requestId = response.headers.get("x-request-id");
  expect((await response.json()).errors).toEqual([
    {
      message: "Something went wrong on the server. The request id finds it in the server's log.",
      locations: [{ line: 1, column: 3 }],
      path: ["genres"],
      extensions: { code: "INTERNAL_SERVER_ERROR", requestId },
    },
  ]);
  expect(hall.logs).toContainEqual(
    expect.objectContaining({
      requestId,
      err: expect.objectContaining({ message: expect.stringContaining("genres") }),
    }),
  );
  expect(await ada.outcome(op.Genres)).toBe("OK");
});

const nested = (depth, open, core, close) => open.repeat(depth) + core + close.repeat(depth);

test.each([
  ["fields", `{ me ${nested(1660, "{ a ", "", "}")} }`],
  ["twin fields", `{ ${nested(820, "a {", "b", "}").repeat(2)} }`],
  ["fragments", nested(1660, "{ ... ", "{ __typename }", "}")],
  ["lists", `{ games(filter: { ids: ${nested(2490, "[", "1", "]")} }) { totalCount } }`],
  ["inputs", `{ games(filter: ${nested(1240, "{ a: ", "1", "}")}) { totalCount } }`],
  ["types", `query ($a: ${nested(2490, "[", "ID", "]")}) { game(id: $a) { id } }`],
  ["a skipped subscription", "subscription ($a: Boolean!) { notificationAdded @skip(if: $a) { id } }"],
])("%s that validation could choke on are no internal error", async (_what, query) => {
  expect(["OK", "TOO_COMPLEX", "GRAPHQL_VALIDATION_FAILED"]).toContain(await ada.outcome(query));
});

describe("a refusal", () => {
  const extensionsOf = async (reply) => (await reply).errors[0].extensions;

  test("has its reason, also when a key repeats it", async () => {
    const [ada, bob] = await hall.players(2);
    const session = await openSession(ada);
    await ada.ok(op.Cancel, session);
    const keyed = bob.with({ "idempotency-key": "late" });
    for (const client of [bob, keyed, keyed])
      expect(await extensionsOf(client.send(op.Join, session))).toEqual({
        code: "CONFLICT",
        reason: "SESSION_CANCELLED",
      });
    expect(await extensionsOf(bob.send(op.Join, { id: "x" }))).toEqual({
      code: "NOT_FOUND",
      reason: "SESSION_NOT_FOUND",
    });
  });

  const LOG = "mutation ($input: PlayInput!) { logPlay(input: $input) { id } }";

  test.each([
    [
      "rules",
      LOG,
      { input: { gameId: 1, minutes: 0, results: [{ name: "A" }, { name: "B\0", place: 0 }] } },
      "minutes",
      ["minutes INVALID_VALUE", "results[1].name UNSTORABLE_TEXT", "results[1].place INVALID_VALUE"],
    ],
    [
      "types",
      LOG,
      { input: { playedAt: "today", results: [{ name: "A" }, { place: 2 ** 40, team: 1 }], colour: 1 } },
      expect.any(String),
      [
        "colour UNKNOWN_FIELD",
        "gameId REQUIRED",
        "playedAt BAD_DATE_TIME",
        "results[1].place BAD_NUMBER",
        "results[1].team WRONG_TYPE",
      ],
    ],
    [
      "variables inside an input",
      "mutation ($p: Int) { logPlay(input: { gameId: 1, results: [{}, { place: $p }] }) { id } }",
      { p: "first" },
      "place",
      ["results[1].place WRONG_TYPE"],
    ],
    [
      "literals",
      "mutation { logPlay(input: { gameId: 1, results: [{}, { place: 99999999999 }] }) { id } }",
      {},
      "place",
      ["results[1].place BAD_NUMBER"],
    ],
  ])("lists every problem of %s with its path", async (_name, query, variables, field, expected) => {
    const { problems, ...rest } = await extensionsOf((await hall.player()).send(query, variables));
    expect(problems.map(({ path, reason }) => `${path} ${reason}`).sort()).toEqual(expected);
    expect(rest).toEqual({ code: "BAD_USER_INPUT", field, reason: problems[0].reason });
  });
});
