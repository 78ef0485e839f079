import type { Page } from "playwright-core";
import { expect, test } from "vitest";
import { button, choose, confirm, fill, row, sees, useBrowser } from "../support/browser.ts";
import { lineOf, openNight } from "../support/club.ts";
import * as op from "../support/generated/operations.ts";
import { useHall } from "../support/hall.ts";

const hall = useHall();
const open = useBrowser();

/** Holds back the requests for an operation, or for every one, until the returned function is called. */
async function holdRequests(page: Page, operation = "") {
  let release;
  const released = new Promise((resolve) => (release = resolve));
  await page.route("/graphql", async (route) => {
    if (route.request().postData().includes(operation)) await released;
    await route.continue();
  });
  return release;
}

const commentsOf = async ({ id }) =>
  (await hall.db.comment.findMany({ where: { sessionId: Number(id) }, orderBy: { id: "asc" } })).map(
    ({ text }) => text,
  );

test("pressing a button again after its reply was lost acts once, and the same text can be sent on purpose", async () => {
  const ada = await hall.player();
  const night = await openNight(ada);
  const page = await open(ada, `/sessions/${night.id}`);
  await fill(page, { "Your comment": "Once" });
  await page.route("/graphql", (route) => route.fetch().then(() => route.abort()));
  await button(page, "Post").click();
  await sees(page.locator("form"), "The server cannot be reached");
  await page.unrouteAll({ behavior: "wait" });
  await button(page, "Post").click();
  await expect.poll(() => page.getByLabel("Your comment").inputValue()).toBe("");
  expect(await commentsOf(night)).toEqual(["Once"]);

  await fill(page, { "Your comment": "Once" });
  await button(page, "Post").click();
  await expect.poll(() => commentsOf(night)).toEqual(["Once", "Once"]);
});

test("text that is typed while a comment is sent stays", async () => {
  const ada = await hall.player();
  const night = await openNight(ada);
  const page = await open(ada, `/sessions/${night.id}`);
  const release = await holdRequests(page, "PostComment");
  await fill(page, { "Your comment": "First" });
  await Promise.all([page.waitForRequest((sent) => /PostComment/.test(sent.postData())), button(page, "Post").click()]);
  await fill(page, { "Your comment": "First and more" });
  release();
  await expect.poll(() => page.getByLabel("Your comment").inputValue()).toBe("and more");
  expect(await commentsOf(night)).toEqual(["First"]);
});

test("a dialog that is closed right after Save still saves, and comes back if that is refused", async () => {
  const [ada, bob] = await hall.players(2);
  const night = await openNight(ada);
  await bob.ok(op.Join, night);
  const page = await open(ada, `/sessions/${night.id}`);
  async function saveAndClose(values) {
    await button(page, "Edit").click();
    await fill(page, values);
    const release = await holdRequests(page);
    await confirm(page, "Save");
    await page.keyboard.press("Escape");
    await page.getByRole("dialog").waitFor({ state: "hidden" });
    release();
  }
  await saveAndClose({ Title: "Saved all the same" });
  await page.getByRole("heading", { name: "Saved all the same" }).waitFor();
  await page.locator("dialog").waitFor({ state: "detached" });

  await saveAndClose({ Place: "Not lost", Seats: "1" });
  await sees(page.getByRole("dialog"), "must not be below the 2 seats taken");
  expect(await page.getByLabel("Place").inputValue()).toBe("Not lost");
});

test("a save goes through although its page is left", async () => {
  const ada = await hall.player();
  const page = await open(ada, "/settings");
  await fill(page, { Name: "In a hurry" });
  const release = await holdRequests(page);
  await button(page, "Save profile").click();
  await page.getByRole("link", { name: "Games", exact: true }).click();
  await button(page, "Save profile").waitFor({ state: "detached" });
  release();
  await expect.poll(async () => (await ada.ok(op.Me)).name).toBe("In a hurry");
});

test.each([
  ["Leave waitlist", "has become a seat"],
  ["Cannot come", "You have a seat"],
])("a dialog of “%s” does not give up a seat that was gained meanwhile", async (label, refusal) => {
  const [ada, bob, cy, dee] = await hall.players(4);
  const night = await openNight(ada, { capacity: 2 });
  for (const player of [bob, cy, dee]) await player.ok(op.Wait, night);
  const page = await open(cy, `/sessions/${night.id}`);
  await button(page, label).click();
  await page.getByRole("dialog").waitFor();
  await bob.ok(op.Leave, night);
  await confirm(page, label);
  await sees(page, refusal);
  expect(await lineOf(ada, night)).toEqual([[ada.id, cy.id], [dee.id]]);
});

test("a refused Save under Manage changes nothing", async () => {
  await hall.db.player.updateMany({ data: { role: "MEMBER" } });
  const admin = await hall.player("lastadmin", "ADMIN");
  const page = await open(admin, "/admin?search=lastadmin");
  await button(row(page, "lastadmin"), "Manage").click();
  await fill(page.getByRole("dialog"), { Name: "Renamed" });
  await page.getByLabel("Role").selectOption("Member");
  await confirm(page, "Save");
  await sees(page, "this is the last one");
  expect((await admin.ok(op.Me)).name).toBe("lastadmin");
});

test("a field that is only given a default value warns of another's change too", async () => {
  const ada = await hall.player();
  const night = await openNight(ada);
  const { id } = await ada.ok(op.PostComment, night);
  const page = await open(ada, `/sessions/${night.id}`);
  await choose(page, "Edit comment");
  await fill(page, { Comment: "From the laptop" });
  await ada.ok(op.EditComment, { id, text: "From the phone" });
  await sees(page, "This was changed to “From the phone” meanwhile.");
  await confirm(page, "Save");
  await expect.poll(() => commentsOf(night)).toEqual(["From the laptop"]);
});
