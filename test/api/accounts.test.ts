import { expect, test } from "vitest";
import { DAY, HOUR } from "../../src/common/clock.ts";
import { Client, pluck, tally } from "../support/client.ts";
import * as op from "../support/generated/operations.ts";
import { openSession, PASSWORD, startHall, useHall } from "../support/hall.ts";

const hall = useHall();
const password = PASSWORD;
const logIn = async (login) => new Client(hall, (await hall.guest.ok(op.LogIn, { login, password })).token);

test("the username or the address logs in, in any case", async () => {
  const { id } = await hall.player("Émile");
  for (const login of ["E\u0301MILE", " émile@EXAMPLE.org "])
    expect((await (await logIn(login)).ok(op.Me)).id).toBe(id);
});

test("a failed login reads the same whether or not the account exists", async () => {
  const { username } = await hall.player();
  const wrong = await hall.guest.send(op.LogIn, { login: username, password: "not the password" });
  expect(wrong.errors[0].extensions).toEqual({ code: "UNAUTHENTICATED", reason: "WRONG_LOGIN" });
  expect(await hall.guest.send(op.LogIn, { login: "nobody", password })).toEqual(wrong);
});

test("a login lasts 30 days from its last use, which is written at most daily", async () => {
  const ada = await hall.player();
  const bot = new Client(hall, (await ada.ok(op.CreateToken, { name: "bot", password })).token);
  const writes = async () =>
    (await hall.statements(() => ada.ok(op.Me))).filter(({ text }) => text.startsWith("UPDATE")).length;
  hall.advance(23 * HOUR);
  expect(await writes()).toBe(0);
  hall.advance(28 * DAY);
  expect([await writes(), await writes()]).toEqual([1, 0]);
  hall.advance(30 * DAY - 1);
  expect(await ada.outcome(op.Me)).toBe("OK");
  hall.advance(30 * DAY);
  expect(await ada.outcome(op.Me)).toBe("UNAUTHENTICATED");
  expect(await bot.ok(op.Tokens)).toMatchObject([{ name: "bot", expiresAt: null, isCurrent: true }]);
});

test("logging out and revoking hold from the next request, and only for one's own tokens", async () => {
  const [ada, bob] = await hall.players(2);
  const second = await logIn(ada.username);
  const { id } = (await ada.ok(op.Tokens)).find((token) => !token.isCurrent);
  expect(await bob.outcome(op.RevokeToken, { id })).toBe("NOT_FOUND");
  expect(await ada.ok(op.RevokeToken, { id })).toBe(id);
  expect(await second.outcome(op.Me)).toBe("UNAUTHENTICATED");
  expect(await ada.ok(op.LogOut)).toBe(true);
  expect(await ada.outcome(op.Me)).toBe("UNAUTHENTICATED");
});

test("a new password ends every other token and the old password", async () => {
  const ada = await hall.player();
  const other = await logIn(ada.username);
  await ada.ok(op.ChangePassword, { currentPassword: password, newPassword: " spaces count " });
  expect([await ada.outcome(op.Me), await other.outcome(op.Me)]).toEqual(["OK", "UNAUTHENTICATED"]);
  const attempts = [password, "spaces count", " spaces count "].map((tried) =>
    hall.guest.outcome(op.LogIn, { login: ada.username, password: tried }),
  );
  expect(await Promise.all(attempts)).toEqual(["UNAUTHENTICATED", "UNAUTHENTICATED", "OK"]);
});

test("what needs the password refuses a wrong one by name, and the token lives on", async () => {
  const ada = await hall.player();
  expect(await ada.outcome(op.CreateToken, { name: "bot", password: "no" })).toBe("BAD_USER_INPUT password");
  expect(await ada.outcome(op.ChangeEmail, { email: "new@example.org", password: "no" })).toBe(
    "BAD_USER_INPUT password",
  );
  expect(await ada.outcome(op.ChangePassword, { currentPassword: "no", newPassword: password })).toBe(
    "BAD_USER_INPUT currentPassword",
  );
  expect(await ada.outcome(op.DeleteAccount, { password: "no" })).toBe("BAD_USER_INPUT password");
  expect(await ada.ok(op.Tokens)).toHaveLength(1);
});

test("a profile changes only in what is given, and is found under its new names", async () => {
  const [ada, bob] = await hall.players(2);
  const before = await ada.ok(op.Me);
  expect(await ada.ok(op.UpdateProfile, { input: { username: "Renamed", name: "Áda L." } })).toEqual({
    ...before,
    username: "Renamed",
    name: "Áda L.",
  });
  expect(await bob.ok(op.PlayerByUsername, { username: "RENAMED" })).toEqual({ id: ada.id });
  for (const search of ["adal", "NAME"])
    expect(pluck(await bob.ok(op.Players, { filter: { search } }), "id")).toEqual([ada.id]);
  expect(await bob.outcome(op.UpdateProfile, { input: { username: "renamed" } })).toBe("CONFLICT username");
  expect(await bob.outcome(op.UpdateProfile, { input: { name: null } })).toBe("BAD_USER_INPUT name");
  expect(await bob.outcome(op.ChangeEmail, { email: before.email, password })).toBe("CONFLICT email");
  await bob.ok(op.ChangeEmail, { email: "moved@example.org", password });
  expect((await (await logIn("moved@example.org")).ok(op.Me)).id).toBe(bob.id);
});

test("an address is shown to its player, to admins, and to others by choice", async () => {
  const [ada, bob] = await hall.players(2);
  const seenBy = async (viewer) => (await viewer.ok(op.GetPlayer, { id: ada.id })).email;
  const email = `${ada.username}@example.org`;
  expect([await seenBy(ada), await seenBy(await hall.admin()), await seenBy(bob)]).toEqual([email, email, null]);
  await ada.ok(op.UpdateProfile, { input: { showsEmail: true } });
  expect(await seenBy(bob)).toBe(email);
});

test("a deleted account frees its seats and hands on its coming sessions", async () => {
  const [ada, bob, cy] = await hall.players(3);
  const ended = await openSession(ada, { durationMinutes: 30 });
  const [shared, lonely, visited] = [await openSession(ada), await openSession(ada), await openSession(bob)];
  for (const [player, { id }] of [
    [cy, shared],
    [bob, shared],
    [bob, ended],
    [ada, visited],
  ])
    await player.ok(op.Join, { id });
  hall.advance(HOUR);

  expect(await ada.ok(op.DeleteAccount, { password })).toBe(ada.id);

  expect(await bob.ok(op.GetSession, shared)).toMatchObject({ owner: { id: cy.id }, playerCount: 2 });
  expect(await bob.ok(op.GetSession, lonely)).toBeNull();
  expect(await bob.ok(op.GetSession, ended)).toMatchObject({ owner: null, players: { nodes: [{ id: bob.id }] } });
  expect(await bob.ok(op.GetSession, visited)).toMatchObject({ playerCount: 1 });
  expect(await bob.ok(op.GetGame, shared.game)).toMatchObject({ viewerCanEdit: false });
  expect(await bob.ok(op.GetPlayer, { id: ada.id })).toBeNull();
  expect(await ada.outcome(op.Me)).toBe("UNAUTHENTICATED");
  expect(
    await (await hall.admin()).outcome(op.UpdateSession, { id: ended.id, input: { startsAt: hall.in(DAY) } }),
  ).toBe("CONFLICT");
});

test("of two admins who delete their accounts at once, one must stay", async () => {
  const own = await startHall();
  const admins = [await own.admin(), await own.admin()];
  expect(tally(await Promise.all(admins.map((admin) => admin.outcome(op.DeleteAccount, { password }))))).toEqual({
    OK: 1,
    CONFLICT: 1,
  });
});
