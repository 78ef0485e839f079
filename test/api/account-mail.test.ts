import { expect, test } from "vitest";
import { DAY, HOUR, MINUTE, SECOND } from "../../src/common/clock.ts";
import { downloadBackup, readBackup } from "../support/backups.ts";
import { Client, pluck } from "../support/client.ts";
import { postgresUrl } from "../support/databases.ts";
import * as op from "../support/generated/operations.ts";
import { account, PASSWORD, startHall, useHall } from "../support/hall.ts";
import { codeIn, linkIn, SITE, startSmtp, verifiedPlayers } from "../support/smtp.ts";

const smtp = await startSmtp();
const hall = useHall({ ...smtp.settings, GUILDHALL_SIGNUP_CODE: "mellon" });
const isVerified = async (player) => (await player.ok(op.GetAccount)).isEmailVerified;
const verify = (player, mail) => player.outcome(op.Verify, { code: codeIn(mail) });
const reset = (mail) => hall.guest.outcome(op.ResetPassword, { code: codeIn(mail), password: "a new password" });

async function signUp(fields) {
  await hall.player();
  return new Client(hall, (await hall.guest.ok(op.SignUp, account({ code: "mellon", ...fields }))).token);
}

test("a sign-up mails a link that verifies once, and is stored nowhere", async () => {
  const ada = await signUp({ email: "ada@example.org" });
  expect(smtp.received).toEqual([]);
  const admin = await hall.admin();
  const [mail, ...more] = await smtp.take(hall);
  expect([mail.recipients, mail.from.value, more]).toEqual([
    ["ada@example.org"],
    [{ name: "The Club", address: "club@example.org" }],
    [],
  ]);
  expect(linkIn(mail)).toBe(`${SITE}/verify#${codeIn(mail)}`);
  expect(mail.html).toContain(`href="${linkIn(mail)}"`);
  expect(JSON.stringify(readBackup(await downloadBackup(admin)))).not.toContain(codeIn(mail));

  expect([await isVerified(ada), await reset(mail)]).toEqual([false, "BAD_USER_INPUT code"]);
  expect([await verify(ada, mail), await verify(ada, mail), await isVerified(ada)]).toEqual([
    "OK",
    "BAD_USER_INPUT code",
    true,
  ]);
  expect([await ada.ok(op.RequestVerification), await smtp.take(hall)]).toEqual([false, []]);
});

test("a change of address tells the old one, ends its links, and needs a new verification", async () => {
  const bob = await signUp({ username: "bob", email: "bob@example.org" });
  const [oldVerification] = await smtp.take(hall);
  await bob.ok(op.ChangeEmail, { email: "new@example.org", password: PASSWORD });
  const [notice, verification] = await smtp.take(hall);
  expect([notice.recipients, verification.recipients]).toEqual([["bob@example.org"], ["new@example.org"]]);
  expect(notice.text).toContain("“bob” was changed");
  expect(await verify(bob, oldVerification)).toBe("BAD_USER_INPUT code");

  hall.advance(3 * DAY);
  expect(await verify(bob, verification)).toBe("BAD_USER_INPUT code");
  await bob.ok(op.RequestVerification);
  expect(await verify(bob, (await smtp.take(hall))[0])).toBe("OK");
  await bob.ok(op.ChangeEmail, { email: "NEW@example.org", password: PASSWORD });
  expect([await isVerified(bob), await smtp.take(hall)]).toEqual([true, []]);
  await hall.guest.ok(op.RequestReset, { login: "bob" });
  const [oldReset] = await smtp.take(hall);
  await bob.ok(op.ChangeEmail, { email: "third@example.org", password: PASSWORD });
  expect([await isVerified(bob), await reset(oldReset)]).toEqual([false, "BAD_USER_INPUT code"]);
  await bob.ok(op.DeleteAccount, { password: PASSWORD });
  expect(await hall.db.job.count({ where: { queue: "mail" } })).toBe(0);
});

test("whoever gets the mail of a mistyped address can neither verify nor reset its account", async () => {
  const [ida, stranger] = [await signUp({ username: "ida", email: "slip@example.org" }), await hall.player()];
  const [mail] = await smtp.take(hall);
  expect([await verify(hall.guest, mail), await verify(stranger, mail)]).toEqual(["UNAUTHENTICATED", "FORBIDDEN"]);
  for (const login of ["ida", "slip@example.org"]) expect(await hall.guest.ok(op.RequestReset, { login })).toBe(true);
  expect([await smtp.take(hall), await isVerified(ida)]).toEqual([[], false]);
});

test("an address that is not verified keeps no one out, and goes to whoever proves it", async () => {
  const email = "true@example.org";
  const squatter = await signUp({ username: "squatter", email });
  const owner = await signUp({ username: "owner", email });
  const loggedIn = async () => (await hall.guest.ok(op.LogIn, { login: email, password: PASSWORD })).token;
  const nameOf = async (token) => (await new Client(hall, token).ok(op.Me)).username;
  const [ofSquatter, ofOwner] = await smtp.take(hall);
  expect(await nameOf(await loggedIn())).toBe("squatter");
  expect([await verify(owner, ofOwner), await nameOf(await loggedIn())]).toEqual(["OK", "owner"]);

  expect(await verify(squatter, ofSquatter)).toBe("CONFLICT email");
  expect(await squatter.outcome(op.UpdateProfile, { input: { name: "Still here" } })).toBe("OK");
  expect(await hall.guest.outcome(op.SignUp, account({ email, code: "mellon" }))).toBe("CONFLICT email");
  expect(await (await hall.player()).outcome(op.ChangeEmail, { email, password: PASSWORD })).toBe("CONFLICT email");
  await squatter.ok(op.ChangeEmail, { email: "own@example.org", password: PASSWORD });
  expect(await hall.guest.outcome(op.LogIn, { login: "own@example.org", password: PASSWORD })).toBe("OK");
  await smtp.take(hall);
});

test("an address that someone else typed can still be invited, and its invitation outlasts their sign-up", async () => {
  const [admin, email] = [await hall.admin(), "wanted@example.org"];
  await signUp({ email });
  const [{ code }] = await admin.ok(op.Invite, { emails: [email] });
  await signUp({ email });
  expect(await isVerified(await signUp({ email, code }))).toBe(true);
  expect(await admin.ok(op.Invite, { emails: [email] })).toEqual([]);
  await smtp.take(hall);
});

test("a reset does the same work for a stranger's login, and its link works once, for an hour", async () => {
  const [cy] = await verifiedPlayers(hall, 1);
  const request = (login) =>
    hall.statements(async () => expect(await hall.guest.ok(op.RequestReset, { login })).toBe(true));
  const textsOf = (statements) => statements.map(({ text }) => text);
  expect(textsOf(await request("nobody"))).toEqual(textsOf(await request(cy.username)));
  const [late, ...more] = await smtp.take(hall);
  expect([late.recipients, more]).toEqual([[`${cy.username}@example.org`], []]);
  hall.advance(HOUR);
  expect(await reset(late)).toBe("BAD_USER_INPUT code");

  for (const login of [cy.username, `${cy.username}@EXAMPLE.org`]) await request(login);
  const [first, second] = await smtp.take(hall);
  expect(linkIn(first)).toBe(`${SITE}/reset#${codeIn(first)}`);
  expect([await reset(first), await reset(first), await reset(second)]).toEqual([
    "OK",
    "BAD_USER_INPUT code",
    "BAD_USER_INPUT code",
  ]);
  expect(await cy.outcome(op.Me)).toBe("UNAUTHENTICATED");
  expect(await hall.guest.outcome(op.LogIn, { login: cy.username, password: "a new password" })).toBe("OK");
});

test("an inbox takes four links of a type in an hour, and the one who asks learns nothing", async () => {
  const strict = await startHall({ ...smtp.settings, GUILDHALL_RATE_LIMIT: "on" });
  const [dee] = await verifiedPlayers(strict, 1);
  for (let count = 0; count < 30; count++) await strict.guest.ok(op.RequestReset, { login: dee.username });
  expect(await strict.guest.outcome(op.RequestReset, { login: "anyone" })).toBe("RATE_LIMITED");
  expect(await smtp.take(strict)).toHaveLength(4);
  for (let tag = 0; tag < 7; tag++) await strict.guest.ok(op.SignUp, account({ email: `victim+${tag}@example.org` }));
  expect(await smtp.take(strict)).toHaveLength(4);
});

test("mail outlasts a restart and a mail server that is down, and only a lasting refusal ends it", async () => {
  const [{ username: login }] = await verifiedPlayers(hall, 1);
  const after = async (milliseconds) => (hall.advance(milliseconds), (await smtp.take(hall)).length);
  await hall.guest.ok(op.RequestReset, { login });
  await hall.restart();
  smtp.refusals.push("down", 451);
  expect([await after(0), await after(5 * SECOND), await after(15 * SECOND), await after(DAY)]).toEqual([0, 0, 1, 0]);

  await hall.guest.ok(op.RequestReset, { login });
  smtp.refusals.push(550);
  expect([await after(0), await after(MINUTE)]).toEqual([0, 0]);
  expect(hall.logs).toContainEqual(
    expect.objectContaining({ msg: "mail refused", reason: expect.stringContaining("550") }),
  );
});

test.runIf(postgresUrl)("two servers send each message once", async () => {
  const [admin, twin] = [await hall.admin(), await hall.twin()];
  const emails = Array.from({ length: 12 }, (_, index) => `twin${index}@example.org`);
  await admin.ok(op.Invite, { emails });
  await Promise.all([hall.runWorkers(), twin.runWorkers()]);
  expect((await smtp.take(hall)).flatMap(({ recipients }) => recipients).sort()).toEqual(emails.sort());
});

test("an invitation stands in for the sign-up code, once, for its address, and verifies it", async () => {
  const [admin, [member]] = [await hall.admin(), await verifiedPlayers(hall, 1)];
  const emails = [
    "Eve@example.org",
    " eve@example.org",
    `${member.username}@example.org`,
    "fay@example.org",
    "gus@example.org",
  ];
  expect(await member.outcome(op.Invite, { emails })).toBe("FORBIDDEN");
  expect((await admin.send(op.Invite, { emails: [...emails, "fay at home"] })).errors[0].message).toContain(
    "“fay at home”",
  );
  const [eve, fay, gus, ...more] = await admin.ok(op.Invite, { emails });
  expect([eve.email, eve.url, more]).toEqual(["Eve@example.org", `${SITE}/signup#${eve.code}`, []]);
  expect((await admin.ok(op.Invitations)).nodes[0]).toEqual({ ...gus, code: null, url: null });
  await admin.ok(op.RevokeInvitation, fay);
  const mails = await smtp.take(hall);
  expect(mails.map(({ recipients }) => recipients[0].toLowerCase())).toEqual(["eve@example.org", "gus@example.org"]);

  const attempt = (email, code) => hall.guest.outcome(op.SignUp, account({ email, code }));
  expect([await attempt("other@example.org", eve.code), await attempt(fay.email, fay.code)]).toEqual(
    Array(2).fill("BAD_USER_INPUT code"),
  );
  expect(await isVerified(await signUp({ email: "eve@example.org", code: codeIn(mails[0]) }))).toBe(true);
  expect([await attempt(eve.email, eve.code), await smtp.take(hall)]).toEqual(["BAD_USER_INPUT code", []]);
  expect(pluck(await admin.ok(op.Invitations), "email")).not.toContain(eve.email);
  hall.advance(14 * DAY);
  expect([await attempt(gus.email, gus.code), (await admin.ok(op.Invitations)).nodes]).toEqual([
    "BAD_USER_INPUT code",
    [],
  ]);
});

test("an invitation shows what became of its mail, and no link dies when it is sent again or held back", async () => {
  const strict = await startHall({ ...smtp.settings, GUILDHALL_RATE_LIMIT: "on" });
  const admin = await strict.admin();
  const invite = async () => (await admin.ok(op.Invite, { emails: ["kim@example.org"] }))[0];
  const state = async () => (await admin.ok(op.Invitations)).nodes[0].mailState;
  const invitation = await invite();
  smtp.refusals.push("550 5.1.1 No such user");
  expect([invitation.mailState, await smtp.take(strict), await state()]).toEqual(["QUEUED", [], "REFUSED"]);

  const mails = [];
  for (let count = 0; count < 4; count++) mails.push(...(await invite().then(() => smtp.take(strict))));
  expect([mails.length, await state()]).toEqual([4, "SENT"]);
  await invite();
  expect([await smtp.take(strict), await state()]).toEqual([[], "QUEUED"]);
  await strict.db.rateLimit.deleteMany();
  strict.advance(5 * MINUTE);
  expect([(await smtp.take(strict)).length, await state()]).toEqual([1, "SENT"]);

  expect(await (await strict.player()).outcome(op.CreateInvitationLink, invitation)).toBe("FORBIDDEN");
  const link = await admin.ok(op.CreateInvitationLink, invitation);
  expect([link.url, await smtp.take(strict)]).toEqual([`${SITE}/signup#${link.code}`, []]);
  for (const code of [invitation.code, codeIn(mails[0]), link.code])
    expect(await strict.guest.ok(`{ invitedEmail(code: "${code}") }`)).toBe("kim@example.org");
  await admin.ok(op.RevokeInvitation, invitation);
  expect(await admin.outcome(op.CreateInvitationLink, invitation)).toBe("NOT_FOUND");
});

test("without e-mail, nothing is queued and the admin gets the links", async () => {
  const plain = await startHall({ GUILDHALL_SIGNUP_CODE: "mellon" });
  const admin = await plain.admin();
  const [{ email, code, url, mailState }] = await admin.ok(op.Invite, { emails: ["hal@example.org"] });
  expect([url, mailState]).toEqual([`${plain.url}/signup#${code}`, null]);
  expect(await plain.guest.outcome(op.SignUp, account({ email, code }))).toBe("OK");
  expect(await plain.guest.ok(op.RequestReset, { login: email })).toBe(true);
  expect(await admin.outcome(op.RequestVerification)).toBe("CONFLICT");
  expect(await plain.guest.ok("{ about { sendsEmail signInProviders { key } } }")).toEqual({
    sendsEmail: false,
    signInProviders: [],
  });
  expect(await plain.db.job.count({ where: { queue: "mail" } })).toBe(0);
});
