import { getIntrospectionQuery } from "graphql";
import { beforeAll, describe, expect, test } from "vitest";
import { networkOf } from "../../src/server/client.ts";
import { PLAYER_BUDGETS } from "../../src/domain/players/player-budgets.ts";
import { Client, tally } from "../support/client.ts";
import * as op from "../support/generated/operations.ts";
import { account, openSession, PASSWORD, useHall } from "../support/hall.ts";
import * as hostile from "../support/hostile.ts";

const { times } = hostile;

describe("size", () => {
  const hall = useHall();
  let ada;
  beforeAll(async () => {
    ada = await hall.player();
  });

  const nested =
    "query ($n: Int!) { games(first: $n) { nodes { sessions(first: $n) { nodes { players(first: $n) { nodes { id } } } } } } }";

  test.each([
    ["body", `{ me { id } } #${"x".repeat(1024 * 1024)}`],
    ["tokens", `{ ${times(2000, (n) => `a${n}: __typename`)} }`],
    ["nested lists", `{ games(filter: { ids: ${"[".repeat(4900)} }) { totalCount } }`],
    ["depth", `{ me ${"{ sessions(first: 1) { nodes { owner ".repeat(5)} { id } ${"} } } ".repeat(5)} }`],
    ["pages multiplied", nested, { n: 100 }],
    ["aliases", `{ ${times(201, (n) => `a${n}: me { id }`)} }`],
    ["counts", "{ games(first: 100) { nodes { sessions(first: 50) { nodes { players { totalCount } } } } } }"],
    ["long texts", `{ sessions(first: 100) { nodes { ${times(60, (n) => `a${n}: description`)} } } }`],
    [
      "a large filter on many parents",
      "query ($f: SessionFilter) { games(first: 100) { nodes { sessions(filter: $f) { __typename } } } }",
      { f: { genres: Array(300).fill("x".repeat(240)) } },
    ],
    ["one field repeated", `{ ${"__typename ".repeat(4000)} }`],
    [
      "fragments that double",
      `{ ...f0 } ${times(60, (n) => `fragment f${n} on Query { ...f${n + 1} ...f${n + 1} }`)} fragment f60 on Query { __typename }`,
    ],
    [
      "introspection repeated",
      `{ ${times(100, (n) => `a${n}: __schema { ...all }`)} } fragment all on __Schema { ${times(20, (n) => `t${n}: types { name }`)} }`,
    ],
    ["introspection's lists", hostile.multipliedIntrospection(20, 500)],
    ["introspection's lists, further", hostile.multipliedIntrospection(100, 800)],
    ["a long alias", hostile.LONG_ALIAS],
    ["lines", `${"\n".repeat(50_000)}{ me { id } }`],
  ])("%s: refused before any SQL", async (_name, query, variables) => {
    expect(await hall.statements(async () => expect(await ada.outcome(query, variables)).toBe("TOO_COMPLEX"))).toEqual(
      [],
    );
  });

  test("the cost follows the variables of each request", async () => {
    expect([await ada.outcome(nested, { n: 20 }), await ada.outcome(nested, { n: 50 })]).toEqual(["OK", "TOO_COMPLEX"]);
  });

  test("a refusal gives the whole cost, and introspection costs what it resolves", async () => {
    const { message, extensions } = (await ada.send(nested, { n: 100 })).errors[0];
    const cost = 500 + 1 + 100 * (2 + 100 * (2 + 100));
    expect([message, extensions]).toEqual([
      expect.stringContaining(`costs ${cost},`),
      { code: "TOO_COMPLEX", reason: "TOO_COSTLY", cost, maxCost: 100_000 },
    ]);
    const { types } = await ada.ok("{ __schema { types { fields { name } } } }");
    const fields = types.flatMap((type) => type.fields ?? []).length;
    expect((await ada.send(hostile.multipliedIntrospection(20, 100))).errors[0].extensions.cost).toBe(
      100 + 2 + types.length + fields * 20 * 101,
    );
  });

  test("a reply is bounded in bytes, and a mutation with too large a one says that it has run", async () => {
    const { id } = await openSession(ada, { description: "🎲".repeat(5000) });
    expect(await ada.outcome(hostile.repeatedDescription(id, 4))).toBe("OK");
    expect(await ada.outcome(hostile.repeatedDescription(id, 5))).toBe("TOO_COMPLEX");
    const response = await ada.post({
      query: `mutation { updateSession(id: ${id}, input: { capacity: 9 }) { ${times(900, (n) => `d${n}: description`)} } }`,
    });
    expect([response.status, await response.json()]).toMatchObject([
      200,
      { data: null, errors: [{ message: expect.stringContaining("have run") }] },
    ]);
  });

  test("introspection, without a token, and a large screen pass", async () => {
    expect(
      await hall.guest.outcome(
        getIntrospectionQuery({ specifiedByUrl: true, inputValueDeprecation: true, oneOf: true }),
      ),
    ).toBe("OK");
    const screen = `{ sessions(first: 100) { totalCount edges { cursor node { id title startsAt seatsLeft owner { id name }
      game { id name genres { id name } } players(first: 100) { totalCount edges { node { __typename id name username } } } } } } }`;
    expect(await ada.outcome(screen)).toBe("OK");
  });

  test("a bad page size under a mutation stops the mutation", async () => {
    expect(
      await ada.outcome(
        'mutation { updateProfile(input: { name: "Changed" }) { sessions(first: 101) { totalCount } } }',
      ),
    ).toBe("BAD_USER_INPUT first");
    expect((await ada.ok(op.Me)).name).toBe(ada.username);
  });

  test("long text is refused by its length, and text that only looks long is not", async () => {
    const accents = hostile.ACCENTS;
    expect(await ada.outcome(op.Games, { filter: { name: accents } })).toBe("BAD_USER_INPUT name");
    expect(await hall.guest.outcome(op.SignUp, account({ username: accents }))).toBe("BAD_USER_INPUT username");
    expect(await hall.guest.outcome(op.LogIn, { login: ada.username, password: accents })).toBe("UNAUTHENTICATED");
    for (const name of ["ᾯ".normalize("NFD").repeat(250), `a${" ".repeat(9000)}b`, `é${"\u0301".repeat(249)}`])
      expect(await ada.outcome(op.Games, { filter: { name } })).toBe("OK");
  });

  test("a cursor and a world are bounded before they are read", async () => {
    expect(await ada.outcome(op.Games, { after: hostile.LONG_CURSOR })).toBe("BAD_USER_INPUT after");
    const { errors } = await ada.send(op.CreateScenario, { engine: "ADVENTURE", source: hostile.COMMA_WORLD });
    expect(errors[0].message).toContain("line 1: the file has more than 30000 YAML tokens");
  });

  test("a list in an input is bounded", async () => {
    expect(await ada.outcome(op.Games, { filter: { ids: Array(101).fill("1") } })).toBe("BAD_USER_INPUT ids");
  });
});

describe("rate", () => {
  const hall = useHall({ GUILDHALL_RATE_LIMIT: "on", GUILDHALL_TRUST_PROXY: "true" });
  const from = (address) => new Client(hall, undefined, { "x-forwarded-for": `198.51.100.99, ${address}` });

  test("a player's budget is spent by field, and is theirs alone", async () => {
    const [ada, bob] = await hall.players(2);
    const query = `{ ${times(150, (n) => `a${n}: me { id }`)} }`;
    for (let request = 0; request < 19; request++) await ada.ok(query);
    const response = await ada.post({ query });
    expect([response.status, (await response.json()).errors[0].extensions]).toEqual([
      429,
      { code: "RATE_LIMITED", reason: "TOO_OFTEN", retryAfterSeconds: Number(response.headers.get("retry-after")) },
    ]);
    expect(await bob.outcome(query)).toBe("OK");
  });

  test.each([
    ["exists", true],
    ["does not exist", false],
  ])("an account that %s takes ten wrong passwords from an address, and a hundred in all", async (_name, exists) => {
    const login = exists ? (await hall.player()).username : "nobody";
    const logIn = (n, password) => from(`192.0.2.${n}`).outcome(op.LogIn, { login, password });
    const outcomes = await Promise.all(Array.from({ length: 14 }, () => logIn(1, "a wrong guess")));
    expect(tally(outcomes)).toEqual({ UNAUTHENTICATED: 10, RATE_LIMITED: 4 });
    expect([await logIn(1, PASSWORD), await logIn(2, PASSWORD)]).toEqual([
      "RATE_LIMITED",
      exists ? "OK" : "UNAUTHENTICATED",
    ]);
    await hall.app.services.rateLimits.spend(PLAYER_BUDGETS.passwordsForAccount, `login ${login}`, exists ? 99 : 88);
    expect([await logIn(3, "a wrong guess"), await logIn(4, PASSWORD)]).toEqual(["UNAUTHENTICATED", "RATE_LIMITED"]);
  });

  test("guesses at a username reveal no address and do not stop its player, nor do right passwords count", async () => {
    const ada = await hall.player();
    const logIns = (count, login, password) =>
      Promise.all(Array.from({ length: count }, () => from("192.0.2.200").outcome(op.LogIn, { login, password })));
    expect(tally(await logIns(15, ada.username, PASSWORD))).toEqual({ OK: 15 });
    await logIns(11, ada.username, "a wrong guess");
    expect(await logIns(1, `${ada.username}@example.org`, "a wrong guess")).toEqual(["UNAUTHENTICATED"]);
    expect(await ada.outcome(op.ChangePassword, { currentPassword: PASSWORD, newPassword: PASSWORD })).toBe("OK");
  });

  test("wrong logins count against the address, and an IPv6 network is one address", async () => {
    const remaining = (address) =>
      hall.app.services.rateLimits.remaining(PLAYER_BUDGETS.wrongLoginsFromAddress, networkOf(address));
    for (const address of ["2001:db8::1", "2001:db8::2"])
      await from(address).send(op.LogIn, { login: "anyone", password: "a guess" });
    expect([await remaining("2001:db8::3"), await remaining("2001:db8:1::1")]).toEqual([98, 100]);
  });

  test("sign-ups are limited by address, also across a restart", async () => {
    await hall.app.services.rateLimits.spend(PLAYER_BUDGETS.signUpsFromAddress, "203.0.113.1", 99);
    await hall.restart();
    const signUp = (address) => from(address).outcome(op.SignUp, account());
    expect([await signUp("203.0.113.1"), await signUp("203.0.113.1"), await signUp("203.0.113.2")]).toEqual([
      "OK",
      "RATE_LIMITED",
      "OK",
    ]);
  });
});
