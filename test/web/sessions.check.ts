import { expect, test } from "vitest";
import { DAY } from "../../src/common/clock.ts";
import {
  button,
  choose,
  confirm,
  expectUsable,
  fill,
  link,
  pick,
  row,
  section,
  sees,
  useBrowser,
} from "../support/browser.ts";
import * as op from "../support/generated/operations.ts";
import { game, openSession, PASSWORD, useHall } from "../support/hall.ts";

const hall = useHall();
const open = useBrowser();
const HOSTILE = '<img src=x onerror="alert(1)"> night';

test("two players go through a whole session, and each sees the other's changes live", async () => {
  const [bob, cy] = [await hall.player("bob"), await hall.player("cy")];
  const owner = await open(hall.guest, "/games/new", { timezoneId: "Asia/Tokyo" });
  await link(owner, "Sign up").click();
  await fill(owner, { Name: "Ada", Username: "bob", "E-mail": "ada@example.org" });
  expect(await button(owner, "Create account").isDisabled()).toBe(true);
  await fill(owner, { Password: PASSWORD });
  await button(owner, "Create account").click();
  await owner.locator("[name=username][aria-invalid=true]:focus").waitFor();
  await sees(owner, "That username is taken");
  await fill(owner, { Username: "ada" });
  await button(owner, "Create account").click();

  await sees(owner, "It needs only a name.");
  expect(await button(owner, "Create game").isDisabled()).toBe(true);
  await fill(owner, { Name: "Azul", Developer: "Kiesling" });
  for (const genre of ["puzzle", "Tiles", "Oops"]) {
    await fill(owner, { Genres: genre });
    await owner.keyboard.press("Enter");
  }
  await button(owner, "Remove Oops").click();
  await button(owner, "Create game").click();
  await link(owner, "Tiles").waitFor();
  expect(await owner.locator(".facts .chip").allTextContents()).toEqual(["Puzzle", "Tiles"]);
  await link(owner, "Create session").click();
  await fill(owner, { Title: HOSTILE, Date: "2027-03-05", Time: "08:00", Seats: "2" });
  await button(owner, "Create session").click();
  await sees(owner, /5 March.*0?8:00 – 11:00/);

  // In New York that is the evening before.
  const guest = await open(bob, "/sessions?date=2027-03-05", { timezoneId: "America/New_York" });
  await sees(guest, "No session matches");
  await fill(guest, { Date: "2027-03-04" });
  await button(row(guest, HOSTILE), "Join").click();
  await row(section(owner, "Players"), "bob").waitFor();
  await link(guest, HOSTILE).click();
  await sees(guest, "2 of 2 seats taken");
  await cy.ok(op.Wait, { id: guest.url().split("/").at(-1) });
  await row(section(guest, "Waitlist"), "cy").waitFor();

  await button(owner, "Edit").click();
  await fill(owner, { Seats: "1", Place: "Upstairs" });
  await button(owner, "Save").click();
  await sees(owner, "Seats must not be below the 2 seats taken");
  await expectUsable(owner);
  await fill(owner, { Seats: "3" });
  await button(owner, "Save").click();
  await sees(guest, "Upstairs");
  await row(section(guest, "Players"), "cy").waitFor();

  await choose(row(section(owner, "Players"), "cy"), "Remove");
  await confirm(owner, "Remove");
  await sees(guest, "2 of 3 seats taken");
  await button(owner, "Add a player").click();
  await pick(owner, "Member", "CY");
  await confirm(owner, "Add");
  await sees(guest, "3 of 3 seats taken");
  await choose(row(owner, "bob"), "Make owner");
  await confirm(owner, "Make owner");
  await button(owner, "Leave").click();
  await sees(guest, "2 of 3 seats taken");
  await choose(guest, "Delete");
  await confirm(guest, "Delete");
  await sees(owner, "No such session");
});

test("a private series is joined through its link, which outlasts the login", async () => {
  const [ada, bob] = await hall.players(2);
  const { id } = await ada.ok(op.CreateGame, game());
  const owner = await open(ada, `/games/${id}/new-session`, { permissions: ["clipboard-read", "clipboard-write"] });
  await fill(owner, { Title: "Campaign", Date: "2027-04-01", Time: "19:00" });
  await owner.getByLabel("Private").check();
  await owner.getByLabel("Repeat").selectOption("Weekly");
  await fill(owner, { "Number of sessions": "25" });
  await button(owner, "Create series").click();
  await button(owner, "Share").click();
  await button(owner, "Copy").click();
  await button(owner, "Copied").waitFor();
  await confirm(owner, "Close");

  const guest = await open(hall.guest, await owner.evaluate("navigator.clipboard.readText()"));
  await sees(guest, "Campaign");
  await link(guest.getByRole("main"), "Log in").click();
  await fill(guest, { "Username or e-mail": bob.username, Password: PASSWORD });
  await button(guest, "Log in").click();
  await button(guest, "Join").click();
  await row(section(guest, "Players"), bob.username).waitFor();

  await link(owner, "All its dates").click();
  await button(owner, "Load more").click();
  await expect.poll(() => row(owner, "Campaign").count()).toBe(25);
});

test("filters live in the address, through going back and reloading", async () => {
  const ada = await hall.player();
  for (const [name, genre] of [
    ["Zork One", "Horror"],
    ["Zork Two", "Trivia"],
    ["Zork Three", "MMO"],
  ]) {
    await ada.ok(op.CreateGame, game({ name, genres: [genre] }));
  }
  const page = await open(ada, "/games");
  const titles = () => expect.poll(() => page.locator(".game-grid .title").allTextContents());
  await button(page, "Filters").click();
  await fill(page, { "Search by name": "zork" });
  await titles().toHaveLength(3);
  for (const genre of ["Horror", "Trivia"]) {
    await fill(page, { Genres: genre });
    await button(page, "Add").click();
    await button(page, `Remove ${genre}`).waitFor();
  }
  await page.reload();
  await titles().toEqual(["Zork One", "Zork Two"]);
  await page.goBack();
  await titles().toEqual(["Zork One"]);
  await page.goBack();
  await page.goBack();
  await expect.poll(() => page.getByLabel("Search by name").inputValue()).toBe("");
});

test("a dropped socket reconnects and catches up, and an expired token leads to the login", async () => {
  const [ada, bob] = await hall.players(2);
  const session = await openSession(ada, { startsAt: hall.in(DAY) });
  const page = await open(ada, `/sessions/${session.id}`);
  await sees(page, "1 of 4 seats taken");
  hall.env.PORT = new URL(hall.url).port;
  await hall.app.stop();
  await sees(page, "Reconnecting");
  await hall.start();
  await bob.ok(op.Join, session);
  await sees(page, "2 of 4 seats taken");

  hall.advance(31 * DAY);
  await link(page, "Players").click();
  await fill(page, { "Username or e-mail": ada.username, Password: PASSWORD });
  await button(page, "Log in").click();
  await page.waitForURL("/players");
});
