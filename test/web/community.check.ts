import { readFile } from "node:fs/promises";
import { expect, test } from "vitest";
import { button, confirm, fill, link, row, section, sees, useBrowser } from "../support/browser.ts";
import * as op from "../support/generated/operations.ts";
import { openSession, PASSWORD, useHall } from "../support/hall.ts";

const hall = useHall();
const open = useBrowser();

async function download(page, name) {
  const [file] = await Promise.all([page.waitForEvent("download"), button(page, name).click()]);
  return readFile(await file.path());
}

test("a quest is posted, taken, handed in, reviewed and paid", async () => {
  const [author, taker] = [
    await open(await hall.player(), "/quests"),
    await open(await hall.player("hero"), "/contact"),
  ];
  await button(author, "Post a quest").click();
  await fill(author, { Name: "Sort the dice", "What is to be done": "By colour." });
  await author.getByLabel("Proof").selectOption("APPROVAL");
  await button(author, "Post").click();
  await sees(author, "“Sort the dice” is on the board.");

  await link(taker, "Quests").click();
  for (const step of ["Take", "Decline", "Take", "Finish"]) await button(taker, step).click();
  await sees(taker, "You took “Sort the dice”.");
  await sees(author, "waits for your review");
  await author.getByLabel("Show").selectOption("To review");
  await button(author, "Approve").click();
  await sees(taker, "You hold no quest");
  await link(taker, "Leaderboards and regions").click();
  await sees(row(section(taker, "From the top"), "hero"), "500");
});

test("an admin adds a region, hands out a reset link, suspends and backs up", async () => {
  const lost = await hall.player("lost");
  const page = await open(await hall.admin(), "/admin/regions");
  await button(page, "Add a region").click();
  await fill(page, { Name: "The Moor" });
  await button(page, "Save").click();
  await row(page, "The Moor").waitFor();
  await link(page, "Backup").click();
  expect((await download(page, "Download a backup")).subarray(0, 2)).toEqual(Buffer.from([0x1f, 0x8b]));

  await page.goto("/admin?search=lost");
  await button(row(page, "lost"), "Manage").click();
  await button(page, "Make a reset link").click();
  const guest = await open(hall.guest, await page.getByLabel("Reset link").inputValue());
  await fill(guest, { "New password": "a new password" });
  await button(guest, "Set password").click();
  await sees(guest, `Welcome, ${lost.username}`);

  await button(page, "Suspend").click();
  await button(page.getByRole("dialog", { name: /^Suspend/ }), "Suspend").click();
  await guest.waitForURL("/login");
  await sees(guest, "The Moor");
});

test("a player changes their settings, takes their data and leaves", async () => {
  const page = await open(await hall.player(), "/settings");
  await fill(page, { Name: "Renamed" });
  await button(page, "Save profile").click();
  await sees(page, "Your profile is saved.");
  await link(page, "Account").click();
  await fill(page, { "Current password": "wrong", "New password": "a new password" });
  await button(page, "Change password").click();
  await sees(page, "Current password is wrong.");

  await link(page, "Logins").click();
  await button(page, "New token").click();
  await fill(page.getByRole("dialog"), { Name: "My bot", Password: PASSWORD });
  await button(page, "Create token").click();
  expect(await page.getByRole("textbox", { name: "Token" }).inputValue()).toMatch(/^guildhall_/);
  await page.keyboard.press("Escape");
  await button(row(page, "My bot"), "Revoke").click();
  await confirm(page, "Revoke");
  await row(page, "My bot").waitFor({ state: "detached" });
  await link(page, "Calendar").click();
  await button(page, "Make a calendar address").click();
  expect((await fetch(await page.getByLabel("Calendar address").inputValue())).status).toBe(200);
  await page.reload();
  await button(page, "Make a calendar address").click();
  await sees(page, "Replace your calendar address?");
  await confirm(page, "Cancel");
  await link(page, "Your data").click();
  expect(JSON.parse(await download(page, "Download my data"))).toMatchObject({ name: "Renamed" });

  await button(page, "Delete my account").click();
  await sees(page, "The unfinished quests that you posted are deleted");
  await fill(page.getByRole("dialog"), { Password: PASSWORD });
  await button(page, "Delete for good").click();
  await page.waitForURL("/login");
});

test("the playground runs a query and a subscription with the pasted token", async () => {
  const [ada, bob] = await hall.players(2);
  const session = await openSession(ada);
  const page = await open(hall.guest, "/playground", { permissions: ["clipboard-read", "clipboard-write"] });
  await page.getByLabel("Guildhall token").fill(ada.token);
  const response = page.locator(".graphiql-response");
  async function run(query) {
    await page.locator(".graphiql-query-editor .view-lines").click();
    await page.keyboard.press("ControlOrMeta+A");
    // Pasted, since the editor would close typed brackets a second time.
    await page.evaluate((text) => navigator.clipboard.writeText(text), query);
    await page.keyboard.press("ControlOrMeta+V");
    await page.keyboard.press("ControlOrMeta+Enter");
  }
  await run("{ me { username } }");
  await sees(response, ada.username);
  await run(`subscription { sessionChanged(id: "${session.id}") { seatsLeft } }`);
  await sees(response, /"seatsLeft":\s3/);
  await bob.ok(op.Join, session);
  await sees(response, /"seatsLeft":\s2/);
});

test("an admin makes a bot, and points whose reply is lost are awarded once", async () => {
  const helper = await hall.player("helper");
  const page = await open(await hall.admin(), "/admin?search=helper");
  await button(row(page, "helper"), "Manage").click();
  await page.getByLabel("Role").selectOption("Bot");
  await button(page, "Save").click();
  await button(page, "Save").waitFor({ state: "hidden" });
  await row(page, "helper").getByText("Bot", { exact: true }).waitFor();

  await button(row(page, "helper"), "Manage").click();
  await fill(page, { Points: "10", Reason: "Tidying up" });
  await page.route("/graphql", (route) => route.fetch().then(() => route.abort()), { times: 1 });
  await button(page, "Award points").click();
  await sees(page, "They now have 10 points.");
  expect((await helper.ok(op.GetProgress, helper)).score).toBe(10);
});
