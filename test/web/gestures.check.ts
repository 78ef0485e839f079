import { setTimeout as sleep } from "node:timers/promises";
import type { Locator } from "playwright-core";
import { expect, test } from "vitest";
import { button, confirm, link, PHONE, row, sees, SLOW, useBrowser } from "../support/browser.ts";
import * as op from "../support/generated/operations.ts";
import { openSession, PASSWORD, postQuest, useHall } from "../support/hall.ts";

const hall = useHall();
const open = useBrowser();

/** A person who means a second action takes longer than this. */
const PAUSE = 700;

/**
 * Presses the same spot twice, and returns the mutations that were sent. The second press comes once the page has
 * answered the first, and carries the time of a double click, so that a slow machine changes nothing.
 */
async function pressTwice(target: Locator, answer: Locator, how: "mouse" | "touch" | "key" = "mouse") {
  const page = target.page();
  const sent = [];
  page.on("request", (request) => {
    const { query = "", operationName } = request.postDataJSON() ?? {};
    if (query.startsWith("mutation")) sent.push(operationName);
  });
  await target.scrollIntoViewIfNeeded();
  await target.focus();
  const box = await target.boundingBox();
  const [x, y] = [box.x + box.width - 8, box.y + box.height / 2];
  const input = await page.context().newCDPSession(page);
  async function press(timestamp: number, isSecond: boolean) {
    if (how === "key") return page.keyboard.down("Enter");
    for (const type of how === "mouse" ? ["mousePressed", "mouseReleased"] : ["touchStart", "touchEnd"]) {
      const touchPoints = type === "touchStart" ? [{ x: x - Number(isSecond) * 5, y }] : [];
      await (how === "mouse"
        ? input.send("Input.dispatchMouseEvent", { type, x, y, button: "left", clickCount: 1, timestamp })
        : input.send("Input.dispatchTouchEvent", { type, touchPoints, timestamp }));
    }
  }
  const began = Date.now() / 1000;
  await press(began, false);
  await answer.waitFor();
  await press(began + 0.5, true);
  await page.keyboard.up("Enter");
  await sleep(PAUSE);
  return [...sent];
}

test.for(["mouse", "touch", "key"] as const)("Join by %s joins once, and Leave leaves once", async (how) => {
  const [ada, bob] = await hall.players(2);
  const { id } = await openSession(ada);
  const owner = await open(ada, `/sessions/${id}`, SLOW);
  const page = await open(bob, `/sessions/${id}`, { ...SLOW, ...(how === "touch" && PHONE) });
  const [join, leave] = ["Join", "Leave"].map((name) => button(page, name).and(page.locator("[aria-disabled=false]")));
  expect(await pressTwice(join, leave, how)).toEqual(["JoinSession"]);
  await sees(owner, "2 of 4 seats taken");
  expect(await pressTwice(leave, join, how)).toEqual(["LeaveSession"]);
  await sees(owner, "1 of 4 seats taken");
});

test("Approve pays one quest, and Finish hands one in", async () => {
  const [author, ...takers] = await hall.players(3);
  const quests = [];
  for (const taker of takers) {
    quests.push(await postQuest(author, { proof: "APPROVAL" }));
    await taker.ok(op.Take, quests.at(-1));
  }
  await takers[0].ok(op.Finish, quests[0]);
  const taker = await open(takers[1], "/quests", SLOW);
  expect(await pressTwice(button(taker, "Finish"), taker.getByText("Handed in for review."))).toEqual(["FinishQuest"]);
  const page = await open(author, "/quests?show=review", SLOW);
  expect(await pressTwice(button(page, "Approve").first(), page.getByText("is approved and paid"))).toEqual([
    "ReviewQuest",
  ]);
  expect(await button(page, "Approve").count()).toBe(1);
});

test("an adventure's choice is one move", async () => {
  const player = await hall.player();
  const { id } = await player.ok('mutation { startAdventure(characterName: "Ada") { id } }');
  const page = await open(player, `/arcade/matches/${id}`, SLOW);
  const choice = page.locator("[data-choice]").first();
  expect(await pressTwice(choice, page.locator('[data-turn="1"]'))).toEqual(["ChooseInAdventure"]);
});

test("one maze is entered, every quick step counts, and Space waits after a button was pressed", async () => {
  const page = await open(await hall.player(), "/arcade", SLOW);
  expect(await pressTwice(button(page, "Enter the maze"), page.getByText("Turn 0"))).toEqual(["StartMaze"]);
  await button(page, "Wait").click({ clickCount: 6 });
  await sees(page, "Turn 6");

  await page.getByRole("switch").click();
  await page.keyboard.press("u");
  await page.keyboard.press(" ");
  await sees(page, "Turn 7");
  await button(page, "Climb").click();
  const moves = [];
  page.on("request", (request) => moves.push(request.postDataJSON()?.variables.move));
  for (let presses = 0; presses < 4; presses++) await page.keyboard.press(" ");
  await sees(page, "Turn 11");
  expect(moves.filter(Boolean).slice(-4)).toEqual(Array(4).fill("WAIT"));
});

test("the tap that closes a phone's menu presses nothing under it", async () => {
  const page = await open(await hall.player(), "/sessions", { ...SLOW, ...PHONE });
  const { x, y, width, height } = await link(page, "Create session").boundingBox();
  await button(page, "Menu").tap();
  await link(page, "Polls").waitFor();
  await page.touchscreen.tap(x + width / 2, y + height / 2);
  await link(page, "Polls").waitFor({ state: "hidden" });
  await sleep(PAUSE);
  expect(new URL(page.url()).pathname).toBe("/sessions");
  await link(page, "Create session").tap();
  await page.waitForURL("/sessions/new");
});

test("what cannot be undone is asked about first", async () => {
  const [ada, bob, cy] = await hall.players(3);
  const full = await openSession(ada, { title: "Full table", capacity: 2 });
  const secret = await openSession(ada, { title: "Back room", visibility: "PRIVATE" });
  for (const { id } of [full, secret]) await ada.ok(op.AddPlayer, { id, playerId: bob.id });
  await bob.ok(op.CreateToken, { name: "My bot", password: PASSWORD });
  const page = await open(bob, "/", SLOW);
  const dialog = page.getByRole("dialog");
  await row(page, "Full table").waitFor();

  // The page has not heard that someone waits.
  await cy.ok(op.Wait, full);
  expect(await pressTwice(button(row(page, "Full table"), "Leave"), dialog)).toEqual([]);
  await sees(dialog, "with 1 player waiting");
  await confirm(page, "Cancel");
  await sleep(PAUSE);
  await button(row(page, "Back room"), "Leave").click();
  await sees(dialog, "you need an invitation to come back");
  await sleep(PAUSE);
  await confirm(page, "Leave");
  await row(page, "Back room").waitFor({ state: "detached" });

  await (await hall.player()).ok(op.Wait, full);
  const waiter = await open(cy, "/", SLOW);
  await button(waiter, "Leave waitlist").click();
  await sees(waiter.getByRole("dialog"), "behind the 1 player now after you");

  await page.goto("/settings/tokens");
  expect(await pressTwice(button(row(page, "My bot"), "Revoke"), dialog)).toEqual([]);
});
