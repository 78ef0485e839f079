import ICAL from "ical.js";
import { expect, test } from "vitest";
import { DAY, HOUR } from "../../src/common/clock.ts";
import { pluck } from "../support/client.ts";
import { openNight, openSeries } from "../support/club.ts";
import * as op from "../support/generated/operations.ts";
import { account, useHall } from "../support/hall.ts";

const closed = useHall();
const open = useHall({
  GUILDHALL_PUBLIC_SCHEDULE: "on",
  GUILDHALL_TIME_ZONE: "europe/berlin",
  GUILDHALL_PUBLIC_URL: "https://club.example.org",
});

const pageOf = async (hall, id) =>
  (await hall.guest.fetch(`/sessions/${id}`, { headers: { accept: "text/html" } })).text();

test("by default a guest learns nothing, but an invitation shows what it invites to", async () => {
  const ada = await closed.player();
  const { id } = await openNight(ada, { title: "Quiz" });
  expect(await closed.guest.ok("{ about { hasPublicSchedule timeZone } }")).toEqual({
    hasPublicSchedule: false,
    timeZone: null,
  });
  expect(await closed.guest.ok(op.Schedule)).toEqual({ nodes: [], totalCount: 0 });
  expect(await closed.guest.ok(op.GetListing, { id })).toBeNull();
  expect((await closed.guest.fetch("/calendar.ics")).status).toBe(404);
  expect(await pageOf(closed, id)).not.toContain("Quiz");

  const series = await openSeries(ada, 3, { visibility: "PRIVATE", gameId: "1" });
  closed.advance(3 * DAY);
  const next = series.dates[1].id;
  expect(await closed.guest.ok(op.ListingByInvite, await ada.ok(op.GetSeries, series))).toMatchObject({
    id: next,
    title: "Campaign",
    seatsLeft: 3,
    url: `${closed.url}/sessions/${next}`,
  });
  for (const inviteCode of ["", "wrong", "\0"])
    expect(await closed.guest.ok(op.ListingByInvite, { inviteCode })).toBeNull();
});

test("a public schedule shows coming public sessions, and never a player, place or description", async () => {
  const ada = await open.player("secretname");
  const details = { location: "secret place", description: "secret text" };
  const past = await openNight(ada, { title: "secret past", startsAt: open.in(HOUR) });
  const hidden = await openNight(ada, { title: "secret party", visibility: "PRIVATE" });
  const [shown, cancelled] = [await openNight(ada, { title: "Quiz", ...details }), await openNight(ada, details)];
  await ada.ok(op.Cancel, { id: cancelled.id, reason: "secret reason" });
  open.advance(DAY);

  expect((await open.guest.ok(op.Schedule)).nodes).toMatchObject([
    { id: shown.id, gameName: null, url: `https://club.example.org/sessions/${shown.id}` },
  ]);
  expect(pluck(await open.guest.ok(op.Schedule, { includeCancelled: true }), "isCancelled")).toEqual([false, true]);
  for (const session of [past, hidden]) {
    expect(await open.guest.ok(op.GetListing, session)).toBeNull();
    expect(await pageOf(open, session.id)).toBe(await pageOf(open, "999"));
  }
  const feed = await (await open.guest.fetch("/calendar.ics")).text();
  const events = new ICAL.Component(ICAL.parse(feed)).getAllSubcomponents("vevent");
  expect(events.map((event) => ["summary", "status"].map((name) => event.getFirstPropertyValue(name)))).toEqual([
    ["Quiz", null],
    ["Open night", "CANCELLED"],
  ]);
  expect(feed + (await pageOf(open, shown.id)) + (await pageOf(open, cancelled.id))).not.toContain("secret");
});

test("a session's page has Open Graph tags for any client, and its text stays text", async () => {
  const { id } = await openNight(await open.player(), {
    title: `"><script>$' & more`,
    gameId: "1",
    startsAt: "2027-03-18T18:00:00Z",
  });
  const response = await open.guest.fetch(`/sessions/${id}`);
  expect(response.headers.get("content-security-policy")).toContain("default-src 'self'");
  const page = await response.text();
  expect(page).toContain('<meta property="og:title" content="&quot;&gt;&lt;script&gt;$&#39; &amp; more" />');
  expect(page).toMatch(/og:description" content="Thu 18 Mar, 19:00 CET · [^·]+ · 3 of 4 seats free"/);
});

test("new players and sessions take the club's zone when they name none", async () => {
  const zoneOf = async (fields) => (await open.guest.ok(op.SignUp, account(fields))).player.timeZone;
  const ada = await open.player();
  expect([await zoneOf(), await zoneOf({ timeZone: "Asia/Tokyo" })]).toEqual(["Europe/Berlin", "Asia/Tokyo"]);
  expect((await openNight(ada)).timeZone).toBe("Europe/Berlin");
  expect((await openNight(ada, { timeZone: "UTC" })).timeZone).toBe("UTC");
});
