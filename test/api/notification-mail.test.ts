import ICAL from "ical.js";
import { afterEach, expect, test } from "vitest";
import { DAY, HOUR, MINUTE } from "../../src/common/clock.ts";
import { openNight, openSeries } from "../support/club.ts";
import * as op from "../support/generated/operations.ts";
import { startHall, useHall } from "../support/hall.ts";
import { linkIn, SITE, startSmtp, verifiedPlayers } from "../support/smtp.ts";

const smtp = await startSmtp();
const hall = useHall(smtp.settings);
afterEach(() => hall.db.session.deleteMany());

const addressOf = ({ username }) => `${username}@example.org`;
const mailTo = async (player) =>
  (await smtp.take(hall)).filter(({ recipients }) => recipients[0] === addressOf(player));

function eventsIn(text) {
  const calendar = new ICAL.Component(ICAL.parse(text));
  return calendar.getAllSubcomponents("vevent").map((event) => ({
    method: calendar.getFirstPropertyValue("method"),
    ...Object.fromEntries(
      ["uid", "sequence", "status", "summary", "organizer"].map((name) => [name, event.getFirstPropertyValue(name)]),
    ),
    startsAt: event.getFirstPropertyValue("dtstart").toJSDate().toISOString(),
  }));
}

/** The method of the MIME part must be that of the calendar. */
function calendarOf({ attachments }) {
  const part = attachments.find(({ contentType }) => contentType === "text/calendar");
  const events = part ? eventsIn(String(part.content)) : [];
  for (const { method } of events) expect(part.headers.get("content-type").params.method).toBe(method);
  return events;
}

test("a promotion arrives with the reader's time, a link and the feed's event, whose sequence then rises", async () => {
  const [ada, bob] = await verifiedPlayers(hall, 2);
  await bob.ok(op.UpdateProfile, { input: { timeZone: "Asia/Tokyo" } });
  const session = await openNight(ada, { title: "Quiz", capacity: 1, startsAt: "2027-03-10T10:00:00Z" });
  await bob.ok(op.Wait, session);
  const update = (input) => ada.ok(op.UpdateSession, { id: session.id, input });
  await update({ location: "The hall" });
  expect((await mailTo(bob)).map(calendarOf)).toEqual([[]]);

  await update({ capacity: 2 });
  const [promotion, ...more] = await smtp.take(hall);
  expect([promotion.recipients, more]).toEqual([[addressOf(bob)], []]);
  expect(promotion.subject).toMatch(/^You have a seat in “Quiz” \(Wed,? 10 Mar, 19:00 GMT\+9\)\.$/);
  expect([linkIn(promotion), promotion.html]).toEqual([
    `${SITE}/sessions/${session.id}`,
    expect.stringContaining("19:00"),
  ]);
  expect(promotion.text).toContain("Where: The hall");
  const feed = await hall.guest.fetch(new URL(await bob.ok("mutation { createCalendarUrl }")).pathname);
  const [event] = eventsIn(await feed.text());
  expect(calendarOf(promotion)).toEqual([{ ...event, method: "PUBLISH", organizer: "mailto:club@example.org" }]);

  const steps = [
    [() => update({ startsAt: "2027-03-11T10:00:00Z" }), "PUBLISH"],
    [() => ada.ok(op.RemovePlayer, { id: session.id, playerId: bob.id }), "CANCEL"],
    [() => ada.ok(op.AddPlayer, { id: session.id, playerId: bob.id }), "PUBLISH"],
    [() => ada.ok(op.Cancel, session), "CANCEL"],
    [() => ada.ok(op.Reinstate, session), "PUBLISH"],
    [() => ada.ok(op.DeleteSession, session), "CANCEL"],
  ];
  let { sequence } = event;
  for (const [act, method] of steps) {
    await act();
    const events = (await mailTo(bob)).flatMap(calendarOf);
    const status = method === "CANCEL" ? "CANCELLED" : null;
    expect(events).toMatchObject([{ method, status, uid: event.uid, startsAt: "2027-03-11T10:00:00.000Z" }]);
    expect(events[0].sequence).toBeGreaterThan(sequence);
    sequence = events[0].sequence;
  }
});

test("only verified addresses get mail, of the chosen kinds, and minor news and the hour's reminder stay on the site", async () => {
  const [[ada, bob], unverified] = [await verifiedPlayers(hall, 2), await hall.player()];
  const session = await openNight(ada);
  for (const player of [bob, unverified]) await player.ok(op.Join, session);
  await ada.ok(op.UpdateSession, { id: session.id, input: { description: "Bring snacks." } });
  await ada.ok(op.PostComment, session);
  expect(await smtp.take(hall)).toEqual([]);

  await bob.ok(op.SetEmailKinds, { kinds: ["COMMENT"] });
  await ada.ok(op.PostComment, session);
  hall.advance(DAY);
  const subjects = async () =>
    (await smtp.take(hall)).map(({ recipients, subject }) => [recipients[0], subject.slice(0, 10)]);
  expect(await subjects()).toEqual([
    [addressOf(bob), `${ada.username} commented`.slice(0, 10)],
    [addressOf(ada), "Coming up:"],
  ]);
  hall.advance(DAY - HOUR);
  expect(await subjects()).toEqual([]);
});

test("an action on a series is one message, with every date", async () => {
  const [ada, bob] = await verifiedPlayers(hall, 2);
  const { id, dates } = await openSeries(ada, 12);
  await bob.ok(op.JoinSeries, { id });
  await ada.ok(op.Reschedule, { id: dates[0].id, startsAt: hall.in(3 * DAY) });
  expect((await smtp.take(hall)).map((mail) => calendarOf(mail).length)).toEqual([12]);
  for (const isRegular of [false, true]) {
    await ada.ok(op.SetRegular, { id, playerId: bob.id, isRegular });
    expect((await smtp.take(hall)).map(calendarOf)).toMatchObject([
      Array(12).fill({ status: isRegular ? null : "CANCELLED" }),
    ]);
  }
  await ada.ok(op.DeleteSeries, dates[0]);
  expect((await smtp.take(hall)).map(calendarOf)).toMatchObject([
    Array(12).fill({ method: "PUBLISH", status: "CANCELLED" }),
  ]);
});

test("a retry keeps a player's mail in order, and none comes after its session has ended", async () => {
  const [ada, bob] = await verifiedPlayers(hall, 2);
  const session = await openNight(ada);
  await bob.ok(op.Join, session);
  for (const operation of [op.Cancel, op.Reinstate]) await ada.ok(operation, session);
  smtp.refusals.push(451);
  expect(await smtp.take(hall)).toEqual([]);
  hall.advance(MINUTE);
  expect(await smtp.take(hall)).toMatchObject(
    [/is cancelled/, /is on again/].map((text) => ({ subject: expect.stringMatching(text) })),
  );
  await ada.ok(op.Cancel, session);
  hall.advance(3 * DAY);
  expect(await smtp.take(hall)).toEqual([]);
});

test("one host cannot flood an inbox, nor keep out the news of another's session", async () => {
  const strict = await startHall({ ...smtp.settings, GUILDHALL_RATE_LIMIT: "on" });
  const [ada, bob, pest] = await verifiedPlayers(strict, 3);
  const [noisy, real] = [await openNight(pest), await openNight(ada)];
  await bob.ok(op.Join, noisy);
  for (let count = 0; count < 22; count++)
    await pest.ok(op.UpdateSession, { id: noisy.id, input: { location: `Pub ${count}` } });
  await ada.ok(op.AddPlayer, { id: real.id, playerId: bob.id });
  const mails = await smtp.take(strict);
  expect([mails.length, mails.at(-1).subject]).toEqual([21, expect.stringMatching(/^You have a seat/)]);
});

test("users' text stays text, in headers too", async () => {
  const [ada, bob] = await verifiedPlayers(hall, 2);
  const title = 'Hi\r\nBcc: eve@example.org\n<a href="//evil.example">x</a> =?utf-8?q?=0A?= ;END:VEVENT';
  await ada.ok(op.AddPlayer, { id: (await openNight(ada, { title })).id, playerId: bob.id });
  const [mail] = await smtp.take(hall);
  expect([mail.recipients, mail.bcc]).toEqual([[addressOf(bob)], undefined]);
  expect(mail.subject).toContain('Hi Bcc: eve@example.org <a href="//evil.example">x</a> = ?utf-8?q?=0A?=');
  expect(mail.html).toContain("&lt;a href=&quot;//evil.example&quot;&gt;");
  expect(calendarOf(mail)).toMatchObject([{ summary: title.replace("\r", "") }]);
});

function multipart() {
  const form = new FormData();
  form.append("List-Unsubscribe", "One-Click");
  return form;
}

test.each([
  ["URL-encoded", () => new URLSearchParams({ "List-Unsubscribe": "One-Click" })],
  ["multipart", multipart],
])("one %s POST unsubscribes, and opening the link does not", async (_encoding, body) => {
  const [ada, bob] = await verifiedPlayers(hall, 2);
  const session = await openNight(ada);
  await ada.ok(op.AddPlayer, { id: session.id, playerId: bob.id });
  const [{ raw, text }] = await smtp.take(hall);
  const [, path] = new RegExp(`^List-Unsubscribe: <${SITE}(/unsubscribe/[\\w-]{24})>\r$`, "m").exec(raw);
  expect(raw).toContain("\r\nList-Unsubscribe-Post: List-Unsubscribe=One-Click\r\n");
  expect(text).toContain(SITE + path);

  expect((await hall.guest.fetch(path)).status).toBe(200);
  expect((await bob.ok(op.GetAccount)).emailKinds).toContain("SEATED");
  await ada.ok(op.Cancel, session);
  const post = (to) => hall.guest.fetch(to, { method: "POST", body: body(), redirect: "manual" });
  expect([(await post(`${path}x`)).status, (await post(path)).status]).toEqual([404, 200]);
  expect([(await bob.ok(op.GetAccount)).emailKinds, await smtp.take(hall)]).toEqual([[], []]);
});
