import { beforeAll, expect, test } from "vitest";
import { seedDemo } from "../../src/cli/demo/seed-demo.ts";
import { DAY, HOUR } from "../../src/common/clock.ts";
import { Client, pluck, tally } from "../support/client.ts";
import * as op from "../support/generated/operations.ts";
import { openSession, PASSWORD, startHall, useHall } from "../support/hall.ts";
import { connect } from "../support/socket.ts";

const hall = useHall({ GUILDHALL_RATE_LIMIT: "on" });
let admin;
beforeAll(async () => (admin = await hall.admin()));

const logIn = ({ username }, password = PASSWORD) => hall.guest.outcome(op.LogIn, { login: username, password });

test("only an admin gives roles, suspends and makes reset codes", async () => {
  const ada = await hall.player();
  for (const operation of [op.SetRole, op.SetSuspended, op.CreatePasswordReset]) {
    expect(await ada.outcome(operation, ada)).toBe("FORBIDDEN");
    expect(await admin.outcome(operation, { id: "0" })).toBe("NOT_FOUND");
  }
  await admin.ok(op.SetRole, { id: ada.id, role: "ADMIN" });
  expect(pluck(await ada.ok(op.Players, { filter: { role: "ADMIN" } }), "id").sort()).toEqual(
    [admin.id, ada.id].sort(),
  );
  expect(await ada.ok(op.SetRole, ada)).toMatchObject({ role: "MEMBER" });
});

test("an admin who can log in always remains, even when two remove each other at once", async () => {
  const club = await startHall();
  const [one, two, suspended] = [await club.admin(), await club.admin(), await club.admin()];
  await one.ok(op.SetSuspended, suspended);
  const outcomes = await Promise.all([one.outcome(op.SetRole, two), two.outcome(op.SetSuspended, one)]);
  expect(tally(outcomes).OK).toBe(1);
  const last = outcomes[0] === "OK" ? one : two;
  for (const operation of [op.SetRole, op.SetSuspended]) expect(await last.outcome(operation, last)).toBe("CONFLICT");
  expect(await last.outcome(op.DeleteAccount, { password: PASSWORD })).toBe("CONFLICT");
});

test("suspension ends every way in and frees coming seats, and can be lifted", async () => {
  const [owner, ada, next] = await hall.players(3);
  const past = await openSession(owner);
  const coming = await openSession(owner, { capacity: 2, startsAt: hall.in(2 * DAY) });
  const own = await openSession(ada, { startsAt: hall.in(2 * DAY) });
  for (const session of [past, coming]) await ada.ok(op.Join, session);
  await next.ok(op.Wait, coming);
  hall.advance(DAY);
  const [calendar, code] = [await ada.ok(op.CreateCalendarUrl), await admin.ok(op.CreatePasswordReset, ada)];
  const stream = await connect(ada).listen("subscription { notificationAdded { id } }");

  expect(await admin.ok(op.SetSuspended, ada)).toMatchObject({ isSuspended: true });
  await stream.ended();
  expect([await ada.outcome(op.Me), await logIn(ada), (await fetch(calendar)).status]).toEqual([
    "UNAUTHENTICATED",
    "UNAUTHENTICATED",
    404,
  ]);
  expect(await hall.guest.outcome(op.ResetPassword, { code, password: "another password" })).toBe(
    "BAD_USER_INPUT code",
  );
  expect(await admin.outcome(op.CreatePasswordReset, ada)).toBe("CONFLICT");
  expect(await admin.outcome(op.AddPlayer, { id: own.id, playerId: ada.id })).toBe("CONFLICT");
  const seated = async (session) => pluck((await admin.ok(op.GetSession, session)).players, "id");
  expect([await seated(past), await seated(coming), await seated(own)]).toEqual([
    [owner.id, ada.id],
    [owner.id, next.id],
    [],
  ]);
  expect(pluck(await next.ok(op.Notifications), "kind")).toEqual(["SEATED"]);
  expect(pluck(await admin.ok(op.Players, { filter: { isSuspended: true } }), "id")).toEqual([ada.id]);

  await admin.ok(op.SetSuspended, { id: ada.id, suspended: false });
  expect(await logIn(ada)).toBe("OK");
});

test("a reset code works once, ends tokens and the calendar, and lifts a lock-out", async () => {
  const ada = await hall.player();
  const calendar = await ada.ok(op.CreateCalendarUrl);
  while ((await logIn(ada, "a guess")) !== "RATE_LIMITED");
  const [earlier, code] = [await admin.ok(op.CreatePasswordReset, ada), await admin.ok(op.CreatePasswordReset, ada)];
  const reset = (code, password = "a new password") => hall.guest.outcome(op.ResetPassword, { code, password });
  expect([await reset(earlier), await reset(code, "short")]).toEqual([
    "BAD_USER_INPUT code",
    "BAD_USER_INPUT password",
  ]);
  expect(tally(await Promise.all([reset(code), reset(code)]))).toEqual({ OK: 1, "BAD_USER_INPUT code": 1 });
  expect([await ada.outcome(op.Me), (await fetch(calendar)).status]).toEqual(["UNAUTHENTICATED", 404]);
  expect([await logIn(ada), await logIn(ada, "a new password")]).toEqual(["UNAUTHENTICATED", "OK"]);

  const late = await admin.ok(op.CreatePasswordReset, ada);
  hall.advance(HOUR);
  expect(await reset(late)).toBe("BAD_USER_INPUT code");
});

test("myData holds the player's own things, and no secret", async () => {
  const club = await startHall();
  const wren = new Client(club, (await seedDemo(club.app.services)).secret);
  const match = await wren.ok(op.StartMaze);
  await wren.ok(op.MoveInMaze, match);
  const text = await wren.ok("{ myData }");
  expect(JSON.parse(text)).toMatchObject({
    email: "wren@example.org",
    ownedSessions: expect.arrayContaining([expect.objectContaining({ title: "Lunchtime arena" })]),
    scoreEntries: [{ points: 5200 }],
    matches: [
      { engine: "BALLWAR", moves: [] },
      { engine: "MAZE", moves: ["WAIT"] },
    ],
  });
  expect(text).not.toMatch(/argon2|hash|seed|otter@/);
});
