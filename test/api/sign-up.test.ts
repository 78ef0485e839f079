import { connect } from "node:net";
import { text } from "node:stream/consumers";
import { describe, expect, test } from "vitest";
import { tally } from "../support/client.ts";
import * as op from "../support/generated/operations.ts";
import { account, PASSWORD, startHall, useHall } from "../support/hall.ts";

describe("in an open community", () => {
  const hall = useHall();
  const signUp = (fields) => hall.guest.outcome(op.SignUp, account(fields));

  test("of several first sign-ups at once, one becomes the admin", async () => {
    const logins = await Promise.all(Array.from({ length: 6 }, () => hall.guest.ok(op.SignUp, account())));
    expect(tally(logins.map(({ player }) => player.role))).toEqual({ ADMIN: 1, MEMBER: 5 });
  });

  test("text is tidied, the new player sees their own address, and no secret is stored", async () => {
    const fields = {
      name: "  Zoe\u0308   Q ",
      username: " Zoë ",
      email: " o'neil+lfg@x.co.uk",
      timeZone: "asia/kolkata",
    };
    const { token, player } = await hall.guest.ok(op.SignUp, account(fields));
    expect(player).toEqual({
      id: player.id,
      name: "Zoë Q",
      username: "Zoë",
      email: "o'neil+lfg@x.co.uk",
      showsEmail: false,
      role: "MEMBER",
      timeZone: "Asia/Kolkata",
    });
    const stored = await hall.db.player.findUnique({
      where: { id: Number(player.id) },
      include: { password: true, tokens: true },
    });
    expect(stored.password.hash).toMatch(/^\$argon2id\$/);
    for (const secret of [token.slice(10), PASSWORD]) expect(JSON.stringify(stored)).not.toContain(secret);
  });

  test("usernames and addresses are unique whatever their case or form; names are not", async () => {
    expect(await signUp({ name: "Same", username: "Straßé", email: "Renée@example.org" })).toBe("OK");
    for (const username of ["STRASSÉ", "straße\u0301", "ｓｔｒａßé"])
      expect(await signUp({ username })).toBe("CONFLICT username");
    expect(await signUp({ email: "RENE\u0301E@EXAMPLE.ORG" })).toBe("CONFLICT email");
    expect(await signUp({ name: "Same", username: "Strasse" })).toBe("OK");
  });

  test("one username, raced for, goes to one player", async () => {
    const outcomes = await Promise.all(Array.from({ length: 5 }, () => signUp({ username: "wanted" })));
    expect(tally(outcomes)).toEqual({ OK: 1, "CONFLICT username": 4 });
  });

  test.each(["ab", "x".repeat(40), "Иван_99", "ゼルダ姫", "राहुल", "محمد", "Link太郎", "𠮷田"])(
    "%s is a username",
    async (username) => {
      expect(await signUp({ username })).toBe("OK");
    },
  );

  test.each([
    ...[
      "a",
      "x".repeat(41),
      "™™",
      "\u0301\u0301",
      "a@b",
      "a＠b",
      "ad\u200bmin",
      "ad\u202emin",
      "ab\u3164",
      "\u0430dmin",
      "\u039fscar",
      "a\0b",
    ].map((value) => ["username", value]),
    ...["@x.org", "a.org", "a@.org", "a@org", "a@x.", "a b@x.org", "a@b@x.org"].map((value) => ["email", value]),
    ...["", "  ", "\u200b", "a\0", "\ud800", "x".repeat(101), null].map((value) => ["name", value]),
    ...["1234567", "x".repeat(257)].map((value) => ["password", value]),
    ...["Mars/Olympus", "+01:00", "2027-01-01T00:00Z"].map((value) => ["timeZone", value]),
  ])("%s %j is refused", async (field, value) => {
    const before = await hall.db.player.count();
    expect(await signUp({ [field]: value })).toBe(`BAD_USER_INPUT ${field}`);
    expect(await hall.db.player.count()).toBe(before);
  });
});

test("on an exposed server the first sign-up needs the setup code, which survives a restart", async () => {
  const hall = await startHall({ GUILDHALL_PUBLIC_URL: "https://club.example.org" });
  const code = hall.app.setupCode;
  await hall.restart();
  expect((await hall.guest.ok(op.About)).signUpNeedsCode).toBe(true);
  expect(await hall.guest.outcome(op.SignUp, account())).toBe("BAD_USER_INPUT code");
  expect(await hall.guest.outcome(op.SignUp, account({ code: "guess" }))).toBe("BAD_USER_INPUT code");
  expect((await hall.guest.ok(op.SignUp, account({ code }))).player.role).toBe("ADMIN");
  expect((await hall.guest.ok(op.About)).signUpNeedsCode).toBe(false);
  expect((await hall.guest.ok(op.SignUp, account())).player.role).toBe("MEMBER");
});

describe("on a loopback server with no player", () => {
  const hall = useHall();

  /** `fetch` can set neither the host nor the version. */
  async function post(query, { version = "1.1", ...given }) {
    const { host, hostname, port } = new URL(hall.url);
    const body = JSON.stringify({ query });
    const headers = {
      host,
      "content-type": "application/json",
      "content-length": body.length,
      connection: "close",
      ...given,
    };
    const socket = connect(Number(port), hostname);
    const lines = Object.entries(headers).map(([name, value]) => `${name}: ${value}`);
    socket.write([`POST /graphql HTTP/${version}`, ...lines, "", body].join("\r\n"));
    return text(socket);
  }
  const signUp = (code = "") =>
    `mutation { signUp(input: { name: "A", username: "ada", email: "a@example.org", password: "${PASSWORD}", code: "${code}" }) { player { role } } }`;

  test.each([
    { host: "evil.example:4000", origin: "http://evil.example:4000" },
    { host: "localhost.evil.example" },
    { origin: "https://club.example.org" },
    { origin: "null" },
    { "x-forwarded-for": "127.0.0.1" },
    { "x-forwarded-proto": "https" },
    { "x-real-ip": "203.0.113.1" },
    { forwarded: "for=203.0.113.1" },
    { via: "1.1 proxy" },
    { version: "1.0" },
  ])("a request with %j needs the setup code", async (headers) => {
    expect(await post("{ about { signUpNeedsCode } }", headers)).toContain('"signUpNeedsCode":true');
    expect(await post(signUp(), headers)).toContain("must be the setup code");
  });

  test("a page of the server's own needs none, and the code works through a proxy", async () => {
    expect(await post("{ about { signUpNeedsCode } }", { origin: hall.url })).toContain('"signUpNeedsCode":false');
    expect(await post(signUp(hall.app.setupCode), { via: "1.1 proxy" })).toContain('"role":"ADMIN"');
  });
});

test("a private club asks everyone for its code, before it says that a name is taken", async () => {
  const hall = await startHall({ GUILDHALL_SIGNUP_CODE: "mellon" });
  expect(await hall.guest.outcome(op.SignUp, account({ username: "first", code: "mellon" }))).toBe("OK");
  expect(await hall.guest.outcome(op.SignUp, account({ username: "first" }))).toBe("BAD_USER_INPUT code");
  expect((await hall.guest.ok(op.About)).signUpNeedsCode).toBe(true);
});
