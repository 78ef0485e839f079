import { beforeAll, expect, test } from "vitest";
import { MINUTE } from "../../src/common/clock.ts";
import { button, expectUsable, fill, link, PHONE, section, sees, useBrowser } from "../support/browser.ts";
import * as op from "../support/generated/operations.ts";
import { PASSWORD, useHallAtItsAddress } from "../support/hall.ts";
import { startOpenId } from "../support/openid.ts";

const provider = await startOpenId();
const hall = useHallAtItsAddress({ ...provider.settings, GUILDHALL_SIGNUP_CODE: "mellon" });
const browse = useBrowser();
const open = (client, path, options) => browse(client, path, { otherOrigin: provider.url, ...options });
beforeAll(() => hall.admin());

async function approveAs(page, account) {
  await page.getByLabel("Account").fill(account);
  await button(page, "Approve").click();
}

test("a provider that is down, or a visitor who declines, is told of and can try again", async () => {
  const page = await open(hall.guest, "/login");
  await link(page, "Continue with Campus").click();
  await sees(page, "The provider could not sign you in");
  await expectUsable(page);
  provider.admit(hall.url);
  await link(page, "Try again with Campus").click();
  await button(page, "Decline").click();
  await sees(page, "You declined");
});

test("a newcomer signs up at a provider, lands where they were going, and does everything with no password", async () => {
  const page = await open(hall.guest, "/quests", PHONE);
  const addresses = [];
  page.on("request", (request) => addresses.push(request.url()));
  await link(page, "Continue with Campus").click();
  await approveAs(page, "ada");
  await sees(page, "You are ada at Campus");
  const ticket = new URL(page.url()).hash.slice(1);
  await expectUsable(page);
  await fill(page, { "Sign-up code": "wrong" });
  await button(page, "Create account").click();
  await sees(page, "Sign-up code must be");
  await fill(page, { "Sign-up code": "mellon" });
  await button(page, "Create account").click();
  await page.waitForURL("/quests");
  const stored = await hall.db.player.findUnique({ where: { usernameKey: "ada" }, include: { mailbox: true } });
  expect(stored).toMatchObject({ name: "Dr ada", email: "ada@example.org", mailbox: { isVerified: true } });
  expect(addresses.filter((address) => address.includes(ticket) || address.includes("guildhall_"))).toEqual([]);

  await page.goto("/settings/account");
  await sees(section(page, "Linked accounts"), "Campus");
  // It is their last way to log in.
  expect(await button(page, "Unlink").count()).toBe(0);
  await expectUsable(page);

  hall.advance(10 * MINUTE);
  const area = section(page, "Password");
  await fill(area, { "New password": PASSWORD });
  await button(area, "Set password").click();
  await sees(area, "Sign in again first");
  await link(area, "Sign in again with Campus").click();
  await page.getByText("Sign in again first").waitFor({ state: "detached" });
  await fill(area, { "New password": PASSWORD });
  await button(area, "Set password").click();
  await button(area, "Change password").waitFor();
  expect(await hall.guest.outcome(op.LogIn, { login: "ada", password: PASSWORD })).toBe("OK");
});

test("a member links from their settings, or after finding that their address has an account", async () => {
  const [bob, cy] = await hall.players(2);
  hall.advance(10 * MINUTE);
  const page = await open(bob, "/settings/account");
  await link(page, "Link Campus").click();
  await approveAs(page, "bob");
  await button(page, "Link").click();
  await fill(page, { Password: PASSWORD });
  await expectUsable(page);
  await button(page, "Link").click();
  await sees(section(page, "Linked accounts"), "bob");
  await button(page, "Log out").click();
  await link(page, "Continue with Campus").click();
  await sees(page, `Welcome, ${bob.username}`);

  const guest = await open(hall.guest, "/login", PHONE);
  await link(guest, "Continue with Campus").click();
  await approveAs(guest, cy.username);
  await sees(guest, `An account here has the address ${cy.username}@example.org.`);
  await button(guest, "Log in to link it").click();
  await fill(guest, { "Username or e-mail": cy.username, Password: PASSWORD });
  await expectUsable(guest);
  await button(guest, "Log in and link Campus").click();
  await sees(section(guest, "Linked accounts"), cy.username);
});

test("the next person at a browser does not inherit a wish to link", async () => {
  const next = await hall.player();
  const left = await open(hall.guest, "/auth/oidc");
  await approveAs(left, "gone");
  await button(left, "Log in to link it").click();
  const page = await left.context().newPage();
  await page.goto("/login");
  await fill(page, { "Username or e-mail": next.username, Password: PASSWORD });
  await button(page, "Log in").click();
  await sees(page, `Welcome, ${next.username}`);
  await sees(left, "Not signed in");
  expect((await next.ok(op.GetAccount)).identities).toEqual([]);
});

test("a reset says what it ends, and asks about each linked account", async () => {
  const [dee, admin] = [await hall.player(), await hall.admin()];
  const linked = ["mine", "theirs"].map((subject) => ({ subject, label: subject, provider: "oidc" }));
  await hall.db.identity.createMany({
    data: linked.map((row) => ({ ...row, issuer: `${provider.url}/`, playerId: Number(dee.id) })),
  });
  await dee.ok(op.CreateToken, { name: "Usher", password: PASSWORD });
  await dee.ok(op.CreateCalendarUrl);
  const page = await open(hall.guest, `/reset#${await admin.ok(op.CreatePasswordReset, dee)}`, PHONE);
  await sees(page, "The tokens of your bots: Usher.");
  await sees(page, "Your calendar address.");
  await fill(page, { "New password": "a new password" });
  await page.getByLabel("mine at Campus").selectOption("Keep it linked");
  expect(await button(page, "Set password").isDisabled()).toBe(true);
  await page.getByLabel("theirs at Campus").selectOption("Unlink it");
  await expectUsable(page);
  await button(page, "Set password").click();
  await sees(page, `Welcome, ${dee.username}`);
  expect(await hall.db.identity.findMany({ where: { playerId: Number(dee.id) } })).toMatchObject([{ label: "mine" }]);
});

test("a link with someone else's ticket does nothing", async () => {
  const lure = await open(hall.guest, "/auth/oidc");
  await approveAs(lure, "mallory");
  await sees(lure, "You are mallory");
  const victim = await open(await hall.player(), lure.url());
  await sees(victim, "began in another browser");
  expect(await button(victim, "Link").count()).toBe(0);
});
