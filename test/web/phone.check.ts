import { readFile } from "node:fs/promises";
import ICAL from "ical.js";
import { expect, test } from "vitest";
import { DAY, HOUR } from "../../src/common/clock.ts";
import {
  button,
  choose,
  comeBack,
  confirm,
  expectUsable,
  fill,
  link,
  PHONE,
  pick,
  row,
  section,
  sees,
  unfoldRoster,
  useBrowser,
} from "../support/browser.ts";
import { lineOf, openNight } from "../support/club.ts";
import * as op from "../support/generated/operations.ts";
import { startHall, useHall } from "../support/hall.ts";
import { blankPicture } from "../support/pictures.ts";
import { addGame, logPlay, ranked } from "../support/plays.ts";

const hall = useHall({ GUILDHALL_QUEST_POSTERS: "admins", GUILDHALL_TIME_ZONE: "Europe/Berlin" });
const open = useBrowser();

const topOf = async (locator) => (await locator.boundingBox()).y;
const stored = ({ title }) => hall.db.session.findFirstOrThrow({ where: { title }, orderBy: { id: "desc" } });

test("Home leads with the next session, then what is owed, then this week's seats, and joins in one tap", async () => {
  const club = await startHall();
  const admin = await club.admin();
  const first = await open(admin, "/", PHONE);
  await link(section(first, "First steps"), "Plan the first night").waitFor();
  await expectUsable(first);

  const [bob, cy] = await club.players(2);
  await bob.ok(op.Join, await openNight(admin, { title: "Quiz", location: "12 Mill Lane", startsAt: club.in(DAY) }));
  const thursday = await openNight(admin, { title: "Thursday", startsAt: club.in(3 * DAY) });
  await openNight(admin, { title: "Next month", startsAt: club.in(30 * DAY) });
  await admin.ok(op.CreatePoll, { input: { title: "When?", options: [{ startsAt: club.in(9 * DAY) }] } });
  await logPlay(cy, { gameId: "1", results: ranked(cy, bob) });
  const page = await open(bob, "/", PHONE);
  await sees(section(page, "Your next session"), "12 Mill Lane");
  await page.getByRole("img", { name: `${admin.username} and ${bob.username}` }).waitFor();
  expect(await page.getByRole("heading", { level: 2 }).allTextContents()).toEqual([
    "Your next session",
    "Waiting for you",
    "Open this week",
    "You",
  ]);
  expect([await page.title(), await page.getByText("Next month").count()]).toEqual([`(1) Welcome, ${bob.username}`, 0]);
  await link(page, "Notifications 1").waitFor();
  for (const name of ["When?", "Your sessions", "Choose a game to create a session"]) await link(page, name).waitFor();
  await button(row(page, "Thursday"), "Join").tap();
  await sees(row(page, "Thursday"), "Seated");
  expect((await lineOf(bob, thursday))[0]).toContain(bob.id);
});

test("a search finds a title or a game above the fold, and a bare session's conversation is on its first screen", async () => {
  const [ada, bob] = await hall.players(2);
  await openNight(ada, { title: "Heron evening" });
  await openNight(ada, { title: "Birds", location: "The hall", gameId: await addGame(ada, { name: "Heron Lake" }) });
  await openNight(bob, { title: "Other" });
  const page = await open(bob, "/sessions", PHONE);
  await fill(page, { "Search by title or game": "heron" });
  await expect.poll(() => page.locator(".session-row .title").allTextContents()).toEqual(["Heron evening", "Birds"]);
  expect(await topOf(link(page, "Heron evening"))).toBeLessThan(450);
  await link(page, "Birds").tap();
  expect(await topOf(section(page, "Comments"))).toBeLessThan(PHONE.viewport.height);
  expect(await page.getByRole("heading", { level: 2 }).allTextContents()).toEqual(["Comments"]);
});

test("the form asks for an end, which follows the start, passes midnight and a change of the clocks, and may be days later", async () => {
  const page = await open(await hall.player(), "/sessions/new", PHONE);
  const minutesOf = async (title) => {
    const { startsAt, endsAt } = await stored({ title });
    return (endsAt - startsAt) / 60_000;
  };
  await fill(page, { Title: "Lock-in", Date: "2027-03-27", Time: "21:00" });
  expect(await page.getByLabel("End time").inputValue()).toBe("00:00");
  await fill(page, { "End time": "04:00" });
  await sees(page, "On the next day.");
  await button(page, "Create session").tap();
  await button(page, "Edit").tap();
  expect(await minutesOf("Lock-in")).toBe(360);

  await page.getByLabel("It lasts several days").check();
  await fill(page, { "End date": "2027-03-26" });
  await sees(page, "The end must come after the start");
  await fill(page, { "End date": "2027-03-29", "End time": "21:00" });
  await expectUsable(page);
  await confirm(page, "Save");
  await expect.poll(() => minutesOf("Lock-in")).toBe(47 * 60);
});

test("a session is duplicated for the next week, and added to a calendar", async () => {
  const [ada, bob] = await hall.players(2);
  const gameId = await addGame(ada);
  const fields = { title: "Twice", location: "Attic", description: "Again", capacity: 7, durationMinutes: 95, gameId };
  const { id } = await openNight(ada, { ...fields, startsAt: "2027-03-25T18:00:00Z" });
  const page = await open(bob, `/sessions/${id}`, PHONE);
  const [file] = await Promise.all([page.waitForEvent("download"), choose(page, "Apple, Outlook and others (.ics)")]);
  const event = new ICAL.Event(
    new ICAL.Component(ICAL.parse(await readFile(await file.path(), "utf8"))).getFirstSubcomponent("vevent"),
  );
  expect([event.summary, event.location, event.startDate.toString()]).toEqual([
    "Twice",
    "Attic",
    "2027-03-25T18:00:00Z",
  ]);

  await choose(page, "Duplicate");
  await button(page, "Create session").tap();
  await sees(page, "1 of 7 seats taken");
  expect(await stored(fields)).toMatchObject({
    ownerId: Number(bob.id),
    gameId: Number(gameId),
    location: "Attic",
    description: "Again",
    startsAt: new Date("2027-04-01T17:00:00Z"),
    endsAt: new Date("2027-04-01T18:35:00Z"),
  });
});

test("at a large open night, a result of four takes eight taps, and the next logger is told of it", async () => {
  const [ada, ...others] = await hall.players(9);
  await ada.ok(op.SetShelf, {
    id: await addGame(ada, { name: "Party Line", minPlayers: 2, maxPlayers: 12 }),
    owns: true,
  });
  const session = await openNight(ada, { capacity: 9, startsAt: hall.in(0) });
  for (const player of others) await player.ok(op.Join, session);
  const page = await open(ada, `/sessions/${session.id}`, PHONE);
  const four = others.slice(0, 4).map(({ username }) => username);
  const taps = [
    link(page, "Log a play"),
    button(page, "Party Line"),
    ...four.map((name) => page.getByRole("checkbox", { name, exact: true })),
    page.getByRole("group", { name: four[2], exact: true }).getByLabel("Won"),
    button(page, "Log the play"),
  ];
  for (const target of taps) await target.tap();
  await sees(page, "Not confirmed");
  expect([taps.length, await section(page, "Results").locator(".title").allTextContents()]).toEqual([
    8,
    [four[2], four[0], four[1], four[3]],
  ]);

  const next = await open(others[5], `/plays/new?session=${session.id}`, PHONE);
  await sees(next.getByRole("note"), `Party Line: Won by ${four[2]}`);
  await expectUsable(next);
});

test("an error stands at its row, in the form's words", async () => {
  const ada = await hall.player();
  const page = await open(ada, "/plays/new?game=1", PHONE);
  await pick(page, "Add a player", "Firefly", "Firefly as a guest");
  for (const box of ["In teams", "Give places"]) await page.getByLabel(box).check();
  await fill(page, { [`Team of ${ada.username}`]: "Red", "Team of Firefly": "Red", "Place of Firefly": "2" });
  await button(page, "Log the play").tap();
  await sees(
    page.getByRole("group", { name: "Firefly" }),
    "Firefly must have the same place as the rest of their team",
  );

  await page.goto("/polls/new");
  const option = (number) => page.getByRole("group", { name: `Option ${number}` });
  await fill(page, { Title: "When?" });
  for (const [date, problem] of [
    ["2020-01-01", "Date must not be in the past."],
    ["2027-04-01", "This option is the same as an earlier one."],
  ]) {
    await fill(option(1), { Date: "2027-04-01" });
    await fill(option(2), { Date: date });
    await button(page, "Create poll").tap();
    await sees(option(2), problem);
    expect(await page.locator(".problem, [role=alert]").count()).toBe(1);
  }
});

test("nothing is offered that would be refused", async () => {
  const [ada, bob] = await hall.players(2);
  const page = await open(bob, "/quests", PHONE);
  await sees(page, "No quest here");
  expect(await button(page, "Post a quest").count()).toBe(0);
  await button(await open(await hall.admin(), "/quests", PHONE), "Post a quest").waitFor();

  const play = await logPlay(ada, { gameId: "1", results: ranked(ada, bob) });
  await page.goto(`/plays/${play.id}/edit`);
  await page.waitForURL(`/plays/${play.id}`);

  const session = await openNight(ada, {
    capacity: 3,
    guestsPerPlayer: 1,
    startsAt: hall.in(HOUR),
    durationMinutes: 60,
  });
  await bob.ok(op.Join, session);
  await page.goto(`/sessions/${session.id}`);
  await unfoldRoster(page);
  await button(page, "Bring a guest").waitFor();
  await ada.ok(op.AddGuest, session);
  await button(page, "Bring a guest").waitFor({ state: "detached" });

  // The page is left open, and nothing tells it of the end.
  hall.advance(3 * HOUR);
  await page.clock.setSystemTime(hall.time.now);
  await button(page, "Leave").waitFor({ state: "detached" });
});

test("the same text, pasted into a form that was just emptied, enables its button", async () => {
  const ada = await hall.player();
  const page = await open(ada, `/sessions/${(await openNight(ada)).id}`, PHONE);
  for (const count of [1, 2]) {
    await page.getByLabel("Your comment").focus();
    await page.keyboard.insertText("Me too");
    await button(page, "Post").tap();
    await expect.poll(() => row(page, "Me too").count()).toBe(count);
    await expect.poll(() => page.getByLabel("Your comment").inputValue()).toBe("");
  }
});

test("a host adds a co-host by keyboard alone, and gets the focus back", async () => {
  const [ada, bob] = await hall.players(2);
  await bob.ok(op.UpdateProfile, { input: { name: "Zoë Quill" } });
  const page = await open(ada, `/sessions/${(await openNight(ada)).id}`);
  const focused = () => page.evaluate("document.activeElement.textContent");
  async function tabTo(name) {
    for (let presses = 0; (await focused()) !== name; presses++) {
      expect(presses).toBeLessThan(50);
      await page.keyboard.press("Tab");
    }
    await page.keyboard.press("Enter");
  }
  await button(page, "More").waitFor();
  await tabTo("More");
  await expectUsable(page);
  await tabTo("Add a co-host");
  await page.keyboard.type("zoe");
  await page.getByRole("option", { name: "Zoë Quill" }).waitFor();
  await expectUsable(page);
  for (const key of ["ArrowDown", "Enter"]) await page.keyboard.press(key);
  await tabTo("Add");
  await sees(section(page, "Co-hosts"), "Zoë Quill");
  await expect.poll(focused).toBe("More");
});

test("a member sets a picture and a bio, and addresses, emphasis and lists show as such", async () => {
  const [ada, bob] = await hall.players(2);
  const page = await open(ada, "/settings", PHONE);
  const upload = async (name, buffer) => {
    await page.getByRole("dialog").locator("[type=file]").setInputFiles({ name, buffer, mimeType: "image/png" });
    await confirm(page, "Upload");
  };
  await button(page, "Add a picture").tap();
  await upload("me.svg", Buffer.from("<svg/>"));
  await sees(page, "This is an SVG drawing.");
  await upload("me.png", await blankPicture().png().toBuffer());
  await page.getByRole("dialog").waitFor({ state: "detached" });
  await fill(page, { "About you": "Mine: https://example.org/shelf" });
  await button(page, "Save profile").tap();
  await sees(page, "Your profile is saved.");
  await ada.ok(op.SetShelf, { id: await addGame(ada), owns: true });

  const other = await open(bob, `/players/${ada.id}`, PHONE);
  await link(other, "https://example.org/shelf").waitFor();
  await expect
    .poll(() =>
      other
        .locator("main img.avatar")
        .first()
        .evaluate((img) => img.naturalWidth),
    )
    .toBe(300);
  await link(section(other, `${ada.username}'s shelf`), "See all 1").tap();
  await other.getByRole("heading", { name: `${ada.username}'s shelf`, level: 1 }).waitFor();

  const description =
    "**Bring**\n\n- <img src=x> crisps\n- [run](javascript:alert(1)) ![a](ftp://example.org/a.png)\n\nAsk a@example.org";
  const session = await openNight(ada, { description, location: "Mill Lane (https://example.org/map?a=1&b=2)." });
  await other.goto(`/sessions/${session.id}`);
  await sees(other.locator(".prose strong"), "Bring");
  await sees(other.locator(".prose li"), "<img src=x> crisps");
  const links = () => other.locator(".prose :is(a, img)").evaluateAll((all) => all.map(({ href }) => href));
  await expect.poll(links).toEqual(["https://example.org/map?a=1&b=2", "mailto:a@example.org"]);
  await ada.ok(op.PostComment, { id: session.id, text: "*See* www.example.org" });
  await comeBack(other);
  await link(row(other, "*See*"), "www.example.org").waitFor();
});
