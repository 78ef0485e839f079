import { expect, test } from "vitest";
import { DAY } from "../../src/common/clock.ts";
import { button, expectUsable, fill, link, PHONE, row, sees, useBrowser } from "../support/browser.ts";
import { serveOnLoopback } from "../support/loopback.ts";
import { snippetsIn } from "../support/manual.ts";
import * as op from "../support/generated/operations.ts";
import { openSession, PASSWORD, startHall, useHall } from "../support/hall.ts";

const hall = useHall({ GUILDHALL_PUBLIC_SCHEDULE: "on" });
const open = useBrowser();

const site = await serveOnLoopback((_request, response) => {
  const [snippet] = snippetsIn("docs/api/programs.md", "html", hall.url);
  response.writeHead(200, { "content-type": "text/html" }).end(`<!doctype html><title>Our club</title>${snippet}`);
});

const CANCEL = "mutation ($id: ID!) { cancelSession(id: $id) { id } }";

test("a visitor sees what is on, and signing up leads back to the date", async () => {
  const ada = await hall.player("ada");
  const night = await ada.ok(op.CreateSession, {
    input: { title: "Friday club", capacity: 6, location: "Back room", startsAt: hall.in(4 * DAY) },
  });
  const secret = await openSession(ada, { title: "Secret night", visibility: "PRIVATE", startsAt: hall.in(DAY) });
  await ada.ok(CANCEL, await openSession(ada, { title: "Picnic", startsAt: hall.in(2 * DAY) }));

  const page = await open(hall.guest, `/sessions/${secret.id}`, PHONE);
  await page.waitForURL("/login");
  await link(page, "See what is on").click();
  await sees(row(page, "Picnic"), "Cancelled");
  expect(await page.locator("main").textContent()).not.toMatch(/Secret|Back room|\bada\b/);
  expect(await link(page, "download the dates").getAttribute("href")).toBe("/calendar.ics");
  await expectUsable(page);
  await page.goto("/");
  await link(page, "Friday club").click();
  await sees(page, "Log in or sign up to take a seat");
  await expectUsable(page);
  await link(page, "Sign up").click();
  await fill(page, { Name: "Newcomer", Username: "newcomer", "E-mail": "new@example.org", Password: PASSWORD });
  await button(page, "Create account").click();
  await sees(page, "Back room");
  expect(page.url()).toBe(`${hall.url}/sessions/${night.id}`);
});

test("with no public schedule a visitor gets the login, and a dead invitation says so", async () => {
  const closed = await startHall();
  const { id } = await openSession(await closed.player());
  const page = await open(closed.guest, "/invite#replaced");
  await sees(page, "This link no longer works");
  for (const path of ["/", "/schedule", "/sessions", `/sessions/${id}`]) {
    await page.goto(path);
    await page.waitForURL("/login");
  }
  expect(await page.getByText("An invitation is waiting").count()).toBe(0);
});

test("a month shows every session, and a cancelled one to those who were coming", async () => {
  const [ada, bob, cy] = await hall.players(3);
  const { id: gameId } = await ada.ok(op.CreateGame, {
    input: { name: "Go", developer: "Unknown", genres: ["Abstract"] },
  });
  for (const hour of [10, 12, 14, 16]) {
    await ada.ok(
      "mutation ($input: CreateSessionInput!) { createSeries(input: $input, repeat: { unit: DAY, count: 30 }) { id } }",
      {
        input: { gameId, capacity: 2, durationMinutes: 60, startsAt: `2027-05-01T${hour}:00:00Z` },
      },
    );
  }
  await openSession(ada, { title: "Lock-in", startsAt: "2027-04-30T22:00:00Z", durationMinutes: 240 });
  const off = await openSession(ada, { title: "Tournament", startsAt: "2027-05-31T18:00:00Z" });
  await bob.ok("mutation ($id: ID!) { setReply(sessionId: $id, reply: MAYBE) { id } }", off);
  await ada.ok(CANCEL, off);

  const page = await open(bob, "/");
  await sees(row(page, "Tournament"), "Cancelled");
  expect(await row(page, "Tournament").getByRole("button").count()).toBe(0);
  await page.goto("/sessions?date=2027-05-01");
  await row(page, "Lock-in").waitFor();
  await link(page, "Month").click();
  const entries = (on) => expect.poll(() => on.locator(".month-entry").count());
  await entries(page).toBe(122);
  await link(page, /Cancelled Tournament/).waitFor();
  await fill(page, { "Search by title or game": "lock" });
  await entries(page).toBe(1);
  await link(page, "Previous").click();
  await page.reload();
  await link(page, "22:00 Lock-in").waitFor();
  await expectUsable(page);

  const phone = await open(cy, "/sessions?view=month&month=2027-05", PHONE);
  await entries(phone).toBe(121);
  await button(phone, "Filters").click();
  await phone.getByLabel("Cancelled ones too").click();
  await entries(phone).toBe(122);
  await expectUsable(phone);

  await page.goto("/sessions?view=month&month=2027-05");
  await page.getByTitle("31 May 2027").click();
  await sees(row(page, "Tournament"), "Cancelled");
});

test("the manual's snippet shows the next nights on another site, and is the one that admins are given", async () => {
  const admin = await hall.admin();
  const { id } = await openSession(admin, { title: "<b>Quiz</b>", startsAt: hall.in(DAY / 2) });
  const page = await open(admin, "/admin/website", { otherOrigin: site });
  expect(`${await page.getByLabel("Snippet").inputValue()}\n`).toBe(
    snippetsIn("docs/api/programs.md", "html", hall.url)[0],
  );
  await page.goto(site);
  await sees(row(page, "<b>Quiz</b>"), "3 seats left");
  expect(await link(page, "<b>Quiz</b>").getAttribute("href")).toBe(`${hall.url}/sessions/${id}`);
});
