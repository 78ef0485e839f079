import { beforeAll, expect, test } from "vitest";
import { MINUTE } from "../../src/common/clock.ts";
import { Client, tally } from "../support/client.ts";
import { discordUser } from "../support/discord-payloads.ts";
import { startDiscord, ticketFor } from "../support/discord.ts";
import * as op from "../support/generated/operations.ts";
import { account, PASSWORD, startHall, useHall } from "../support/hall.ts";
import { connect } from "../support/socket.ts";
import { codeIn, SITE, startSmtp, verifiedPlayers } from "../support/smtp.ts";

const [discord, smtp] = [await startDiscord(), await startSmtp()];
const settings = { ...discord.signInSettings, ...smtp.settings };
const hall = useHall(settings);
let admin;
beforeAll(async () => (admin = await hall.admin()));

const finish = (ticket, fields = {}, on = hall) => on.guest.outcome(op.FinishSignIn, { input: { ticket, ...fields } });

async function signIn(user, fields = {}) {
  const input = { ticket: await ticketFor(hall, discord, user), ...fields };
  const { token, player } = await hall.guest.ok(op.FinishSignIn, { input });
  return Object.assign(new Client(hall, token), player);
}

test("a first visit makes an account, a second finds it, and a ticket works once and soon expires", async () => {
  expect(await hall.guest.ok("{ about { signInProviders { key label url } } }")).toEqual({
    signInProviders: [{ key: "discord", label: "Discord", url: `${SITE}/auth/discord` }],
  });
  const user = discordUser("ada", { global_name: "Ada L." });
  const ada = await signIn(user);
  expect(ada).toMatchObject({ name: "Ada L.", username: "ada", email: "ada@example.org", role: "MEMBER" });
  const identities = [{ provider: "discord", label: "ada" }];
  expect(await ada.ok(op.GetAccount)).toMatchObject({ isEmailVerified: true, hasPassword: false, identities });
  expect(JSON.parse(await ada.ok("{ myData }")).identities).toMatchObject([{ subject: user.id }]);
  expect((await signIn({ ...user, username: "renamed", email: null })).id).toBe(ada.id);
  expect(await hall.guest.outcome(op.LogIn, { login: "ada", password: "" })).toBe("UNAUTHENTICATED");

  const [ticket, late] = [await ticketFor(hall, discord, user), await ticketFor(hall, discord, user)];
  expect(tally(await Promise.all([1, 2, 3].map(() => finish(ticket))))).toEqual({ OK: 1, "BAD_USER_INPUT ticket": 2 });
  hall.advance(15 * MINUTE);
  expect(await finish(late)).toBe("BAD_USER_INPUT ticket");
  expect(JSON.stringify(hall.logs)).not.toMatch(new RegExp(`${ticket}|code=|state=`));
});

test("only the browser that began can finish, and a refusal at the provider is reported", async () => {
  const cookie = (await hall.guest.fetch("/auth/discord", { redirect: "manual" })).headers.get("set-cookie");
  expect(cookie).toMatch(/^__Host-guildhall\.discord=.*HttpOnly; Secure; SameSite=Lax$/);
  expect(await ticketFor(hall, discord, discordUser("bob"), { keepsCookie: false })).toBe("error=expired");
  const headers = { cookie: cookie.split(";")[0] };
  const forged = await hall.guest.fetch("/auth/discord/callback?code=1&state=theirs", { redirect: "manual", headers });
  expect(forged.headers.get("location")).toBe("/signin#error=expired");
  expect(await ticketFor(hall, discord, null)).toBe("error=declined");

  const misconfigured = await startHall({ ...settings, GUILDHALL_DISCORD_CLIENT_SECRET: "wrong" });
  expect(await ticketFor(misconfigured, discord, discordUser("bob"))).toBe("error=failed");
  expect(misconfigured.logs).toContainEqual(
    expect.objectContaining({ reason: expect.stringContaining("invalid_grant") }),
  );
});

test("what is missing or taken is asked for, and accounts are never joined by address", async () => {
  const [member] = await verifiedPlayers(hall, 1);
  const ticket = await ticketFor(hall, discord, discordUser(member.username));
  expect(await finish(ticket)).toMatch(/^CONFLICT (username|email)$/);
  expect(await finish(ticket, { username: "cy" })).toBe("CONFLICT email");
  expect(await finish(ticket, { username: "cy", email: "cy@example.org" })).toBe("OK");
  expect((await member.ok(op.GetAccount)).identities).toEqual([]);
  expect(await finish(await ticketFor(hall, discord, discordUser("dee", { email: null })))).toBe(
    "BAD_USER_INPUT email",
  );
  await signIn(discordUser("dee", { verified: false }));
  expect((await smtp.take(hall)).flatMap(({ recipients }) => recipients)).toEqual([
    "cy@example.org",
    "dee@example.org",
  ]);
});

test("the setup code, the sign-up code, invitations and suspension all apply", async () => {
  const club = await startHall({ ...settings, GUILDHALL_SIGNUP_CODE: "mellon" });
  const ticketOf = (user) => ticketFor(club, discord, user);
  const first = await ticketOf(discordUser("first"));
  expect(await finish(first, { code: "mellon" }, club)).toBe("BAD_USER_INPUT code");
  const { token, player } = await club.guest.ok(op.FinishSignIn, {
    input: { ticket: first, code: club.app.setupCode },
  });
  expect(player.role).toBe("ADMIN");

  const [owner, user] = [new Client(club, token), discordUser("second")];
  const ticket = await ticketOf(user);
  expect(await finish(ticket, {}, club)).toBe("BAD_USER_INPUT code");
  const [{ code }] = await owner.ok(op.Invite, { emails: ["invited@example.org"] });
  const second = (await club.guest.ok(op.FinishSignIn, { input: { ticket, code } })).player;
  expect(second.email).toBe("invited@example.org");
  await owner.ok(`mutation { setSuspended(playerId: "${second.id}", suspended: true) { id } }`);
  expect(await finish(await ticketOf(user), {}, club)).toBe("UNAUTHENTICATED");
});

test("a member links an identity with a fresh login or their password, and no identity has two players", async () => {
  const [[eve, fay], user] = [await hall.players(2), discordUser("eve")];
  hall.advance(10 * MINUTE);
  const ticket = await ticketFor(hall, discord, user);
  expect(await eve.outcome(op.LinkIdentity, { ticket })).toBe("BAD_USER_INPUT password");
  const { identities } = await eve.ok(op.LinkIdentity, { ticket, password: PASSWORD });
  const again = await signIn(user);
  expect(again.id).toBe(eve.id);
  expect((await again.ok(op.LinkIdentity, { ticket: await ticketFor(hall, discord, user) })).identities).toEqual(
    identities,
  );
  expect(await fay.outcome(op.LinkIdentity, { ticket: await ticketFor(hall, discord, user), password: PASSWORD })).toBe(
    "CONFLICT",
  );
  expect(await fay.outcome(op.UnlinkIdentity, identities[0])).toBe("NOT_FOUND");
  expect(await again.outcome("mutation { deleteAccount }")).toBe("BAD_USER_INPUT password");
  expect((await eve.ok(op.UnlinkIdentity, identities[0])).identities).toEqual([]);
});

test("unlinking ends the logins that the identity made, the first too, and their subscriptions", async () => {
  const [user, other] = [discordUser("jo"), discordUser("jo.too")];
  const [first, second, caller] = [await signIn(user), await signIn(user), await signIn(user)];
  const { identities } = await first.ok(op.LinkIdentity, { ticket: await ticketFor(hall, discord, other) });
  const unrelated = await signIn(other);
  const stream = await connect(second).listen("subscription { notificationAdded { id } }");
  await caller.ok(op.UnlinkIdentity, identities[0]);
  await stream.ended();
  expect(await Promise.all([first, second, caller, unrelated].map((client) => client.outcome(op.Me)))).toEqual([
    "UNAUTHENTICATED",
    "UNAUTHENTICATED",
    "OK",
    "OK",
  ]);
  await smtp.take(hall);
});

test("an address that a provider has verified is taken from an account that only typed it", async () => {
  const squatter = await hall.player();
  const email = `${squatter.username}@example.org`;
  const owner = await signIn(discordUser("kit", { email }));
  expect([owner.id === squatter.id, (await owner.ok(op.GetAccount)).isEmailVerified]).toEqual([false, true]);
  expect(await hall.guest.outcome(op.LogIn, { login: email, password: PASSWORD })).toBe("UNAUTHENTICATED");
  expect(await hall.guest.outcome(op.LogIn, { login: squatter.username, password: PASSWORD })).toBe("OK");
});

test("an account with no password does everything with a fresh login, and keeps its last way in", async () => {
  const user = discordUser("gus");
  const stale = await signIn(user);
  const bot = new Client(hall, (await stale.ok('mutation { createToken(name: "Bot") { token } }')).token);
  expect(await bot.outcome("mutation { deleteAccount }")).toBe("FORBIDDEN");
  await stale.ok('mutation { changeEmail(email: "gus2@example.org") { id } }');
  await stale.ok(op.LinkIdentity, { ticket: await ticketFor(hall, discord, discordUser("gus.too")) });
  const { identities } = await stale.ok(op.GetAccount);
  const outcomes = await Promise.all(
    identities.toReversed().map((identity) => stale.outcome(op.UnlinkIdentity, identity)),
  );
  expect(tally(outcomes)).toEqual({ OK: 1, CONFLICT: 1 });

  const SET_PASSWORD = `mutation { changePassword(newPassword: "${PASSWORD}") { id } }`;
  const hal = discordUser("hal");
  const old = await signIn(hal);
  hall.advance(10 * MINUTE);
  expect([await old.outcome(SET_PASSWORD), await old.outcome("mutation { deleteAccount }")]).toEqual([
    "FORBIDDEN",
    "FORBIDDEN",
  ]);
  const fresh = await signIn(hal);
  await fresh.ok(SET_PASSWORD);
  await fresh.ok(op.UnlinkIdentity, (await fresh.ok(op.GetAccount)).identities[0]);
  expect(await hall.guest.outcome(op.LogIn, { login: "hal", password: PASSWORD })).toBe("OK");

  const ivy = discordUser("ivy");
  const id = await (await signIn(ivy)).ok("mutation { deleteAccount }");
  expect((await signIn(ivy)).id).not.toBe(id);
});

test("a reset shows what it ends, and keeps the identities that are chosen, or else those that proved the address", async () => {
  const [lou] = await verifiedPlayers(hall, 1);
  const users = ["intruder", "campus", lou.username].map((name) => discordUser(name));
  for (const user of users) await lou.ok(op.LinkIdentity, { ticket: await ticketFor(hall, discord, user) });
  await lou.ok(op.CreateToken, { name: "Usher", password: PASSWORD });
  await lou.ok(op.CreateCalendarUrl);
  async function mailedCode() {
    await hall.guest.ok(op.RequestReset, { login: lou.username });
    const mail = (await smtp.take(hall)).at(-1);
    expect(mail.text).toContain("the tokens of your bots and your calendar address");
    return codeIn(mail);
  }
  const labelsAfter = async ({ token }) =>
    (await new Client(hall, token).ok(op.GetAccount)).identities.map(({ label }) => label);

  const code = await mailedCode();
  const { identities, ...ended } = await hall.guest.ok(op.PendingReset, { code });
  expect(ended).toEqual({ username: lou.username, tokenNames: ["Usher"], hasCalendarUrl: true });
  const variables = { code, password: PASSWORD, ids: identities.slice(1).map(({ id }) => id) };
  expect(await hall.guest.outcome(op.ResetKeeping, { ...variables, ids: ["1"] })).toBe(
    "BAD_USER_INPUT keepIdentityIds",
  );
  expect(await labelsAfter(await hall.guest.ok(op.ResetKeeping, variables))).toEqual(["campus", lou.username]);
  expect(await hall.guest.ok(op.PendingReset, { code })).toBeNull();
  const unasked = await hall.guest.ok(op.ResetPassword, { code: await mailedCode(), password: PASSWORD });
  expect(await labelsAfter(unasked)).toEqual([lou.username]);
});

test.each([
  ["coco", "сосо"],
  ["Bill", "BiII"],
  ["Moss", "rnoss"],
  ["BOB", "ВОВ"],
  ["Isa", "іѕа"],
  ["agent007", "agentOO7"],
])("%s keeps out %s, at sign-up and in a renaming", async (taken, username) => {
  const [holder, other] = [await hall.player(taken), await hall.player()];
  expect(await hall.guest.outcome(op.SignUp, account({ username }))).toBe("CONFLICT username");
  expect(await other.outcome(op.UpdateProfile, { input: { username } })).toBe("CONFLICT username");
  expect(await admin.outcome(op.RenamePlayer, { id: other.id, username })).toBe("CONFLICT username");
  expect(await holder.outcome(op.UpdateProfile, { input: { username } })).toBe("OK");
});

test("names that merely resemble each other pass, stored twins stay, and of racing twins one wins", async () => {
  for (const username of ["ali", "all", "rene", "rené"])
    expect(await hall.guest.outcome(op.SignUp, account({ username }))).toBe("OK");
  const [, twin] = [await hall.player("pop"), await hall.player("рор")];
  expect(await twin.outcome(op.UpdateProfile, { input: { name: "Twin", username: "рор" } })).toBe("OK");
  const outcomes = await Promise.all(
    ["ace", "асе"].map((username) => hall.guest.outcome(op.SignUp, account({ username }))),
  );
  expect(tally(outcomes)).toEqual({ OK: 1, "CONFLICT username": 1 });
});

test("an admin renames or deletes another account, and its seats are freed", async () => {
  const [rude, member] = await hall.players(2);
  const session = await member.ok(op.CreateSession, { input: { capacity: 2 } });
  await rude.ok(op.Join, session);
  for (const operation of [op.RenamePlayer, op.DeletePlayer])
    expect(await member.outcome(operation, rude)).toBe("FORBIDDEN");
  expect(await admin.ok(op.RenamePlayer, { id: rude.id, username: "polite" })).toEqual({ username: "polite" });
  expect(await admin.outcome(op.DeletePlayer, admin)).toBe("CONFLICT");
  expect(await admin.ok(op.DeletePlayer, rude)).toBe(rude.id);
  expect([await rude.outcome(op.Me), (await member.ok(op.GetSession, session)).playerCount]).toEqual([
    "UNAUTHENTICATED",
    1,
  ]);
});
