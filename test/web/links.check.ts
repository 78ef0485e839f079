import { expect, test } from "vitest";
import { button, expectUsable, fill, link, sees, SLOW, useBrowser } from "../support/browser.ts";
import { Client } from "../support/client.ts";
import * as op from "../support/generated/operations.ts";
import { openSession, PASSWORD, useHall } from "../support/hall.ts";

const hall = useHall();
const open = useBrowser();

async function invitation() {
  const { id } = await openSession(await hall.player(), { title: "Secret night", visibility: "PRIVATE" });
  return `/invite#${(await hall.db.session.findUniqueOrThrow({ where: { id: Number(id) } })).inviteCode}`;
}

async function logIn(page, { username }) {
  await fill(page, { "Username or e-mail": username, Password: PASSWORD });
  await button(page, "Log in").click();
}

test("an invitation outlasts the menu, and a token that had run out", async () => {
  const page = await open(new Client(hall, "guildhall_dead"), await invitation(), SLOW);
  await sees(page, "You are invited");
  await sees(page, "Secret night");
  await expectUsable(page);
  for (const name of ["Contact", "Log in"]) await link(page.getByRole("navigation"), name).click();
  await sees(page, "An invitation is waiting");
  await logIn(page, await hall.player());
  await button(page, "Join").waitFor();
});

test("an invitation is there after signing up in another tab", async () => {
  const first = await open(hall.guest, await invitation(), SLOW);
  await sees(first, "You are invited");
  const page = await first.context().newPage();
  await page.goto("/signup");
  await fill(page, { Name: "Newcomer", Username: "newcomer", "E-mail": "new@example.org", Password: PASSWORD });
  await button(page, "Create account").click();
  for (const tab of [page, first]) await button(tab, "Join").waitFor();
});

test("an invitation is there after a whole reset link was pasted", async () => {
  const lost = await hall.player();
  const code = await (await hall.admin()).ok(`mutation { createPasswordReset(playerId: ${lost.id}) }`);
  const page = await open(hall.guest, await invitation(), SLOW);
  await sees(page, "You are invited");
  await page.goto("/reset");
  await fill(page, { "Link or code": ` ${hall.url}/reset#${code} `, "New password": "a new password" });
  await button(page, "Set password").click();
  await sees(page, "Secret night");
});

test("going back after a logout does not hand the last user's invitation on", async () => {
  const page = await open(await hall.player(), await invitation(), SLOW);
  await sees(page, "Secret night");
  await link(page, "Games").click();
  await button(page, "Log out").click();
  await page.waitForURL("/login");
  await page.goBack();
  await page.waitForURL("/login");
  const next = await hall.player();
  await logIn(page, next);
  await sees(page, `Welcome, ${next.username}`);
});

test.for(["logs out", "is logged out"])("when a user %s, the next one gets Home and nothing else", async (how) => {
  const [ada, bob] = await hall.players(2);
  const path = await invitation();
  const page = await open(ada, path, SLOW);
  const otherTab = await page.context().newPage();
  await otherTab.goto(path);
  for (const tab of [page, otherTab]) await sees(tab, "Secret night");
  await (how === "logs out" ? button(page, "Log out").click() : ada.ok(op.LogOut));
  for (const tab of [page, otherTab]) await tab.waitForURL("/login");
  expect(await page.evaluate("JSON.stringify([localStorage, sessionStorage, history.state])")).not.toContain("invite");
  await logIn(page, bob);
  for (const tab of [page, otherTab]) await sees(tab, `Welcome, ${bob.username}`);
});
