import ICAL from "ical.js";
import { afterEach, expect, test } from "vitest";
import { DAY, HOUR, MINUTE } from "../../src/common/clock.ts";
import { maintenanceFeature } from "../../src/app/maintenance.feature.ts";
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
      ["uid", "sequence", "status", "summary", "organizer", "attendee"].map((name) => [
        name,
        event.getFirstPropertyValue(name),
      ]),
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

function fileOf({ attachments }) {
  const file = attachments.find(({ filename }) => filename === "dates.ics");
  return file ? eventsIn(String(file.content)) : [];
}

const methodsOf = (mails) => mails.flatMap(calendarOf).map(({ method }) => method);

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
  expect(calendarOf(promotion)).toEqual([
    {
      ...event,
      method: "REQUEST",
      organizer: "mailto:club@example.org",
      attendee: expect.stringContaining(addressOf(bob)),
    },
  ]);
  expect(String(promotion.attachments[0].content)).toContain("RSVP=FALSE");

  const steps = [
    [() => update({ startsAt: "2027-03-11T10:00:00Z" }), "REQUEST"],
    [() => ada.ok(op.RemovePlayer, { id: session.id, playerId: bob.id }), "CANCEL"],
    [() => ada.ok(op.AddPlayer, { id: session.id, playerId: bob.id }), "REQUEST"],
    [() => ada.ok(op.Cancel, session), "CANCEL"],
    [() => ada.ok(op.Reinstate, session), "REQUEST"],
    [() => ada.ok(op.DeleteSession, session), "CANCEL"],
  ];
  let { sequence } = event;
  for (const [act, method] of steps) {
    await act();
    const events = (await mailTo(bob)).flatMap(calendarOf);
    const status = method === "CANCEL" ? "CANCELLED" : null;
    expect(events).toMatchObject([
      {
        method,
        status,
        attendee: expect.stringContaining(addressOf(bob)),
        uid: event.uid,
        startsAt: "2027-03-11T10:00:00.000Z",
      },
    ]);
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

test("an action on a series is one message, with an invitation to its next date and a file of all", async () => {
  const [ada, bob] = await verifiedPlayers(hall, 2);
  const { id, dates } = await openSeries(ada, 12);
  await bob.ok(op.JoinSeries, { id });
  const steps = [
    [() => ada.ok(op.Reschedule, { id: dates[0].id, startsAt: hall.in(3 * DAY) }), "REQUEST"],
    [() => ada.ok(op.SetRegular, { id, playerId: bob.id, isRegular: false }), "CANCEL"],
    [() => ada.ok(op.SetRegular, { id, playerId: bob.id, isRegular: true }), "REQUEST"],
    [() => ada.ok(op.DeleteSeries, dates[0]), "CANCEL"],
  ];
  for (const [act, method] of steps) {
    await act();
    const [mail, ...more] = await smtp.take(hall);
    expect([calendarOf(mail), more]).toMatchObject([[{ method, startsAt: hall.in(3 * DAY) }], []]);
    expect(fileOf(mail)).toMatchObject(Array(12).fill({ status: method === "CANCEL" ? "CANCELLED" : null }));
  }
});

test("each date that came as an invitation is withdrawn by a message of its own", async () => {
  const [ada, bob] = await verifiedPlayers(hall, 2);
  const { dates } = await openSeries(ada, 4);
  const invited = [];
  for (const { id } of dates.slice(1)) {
    await ada.ok(op.AddPlayer, { id, playerId: bob.id });
    invited.push(...(await smtp.take(hall)).flatMap(calendarOf));
  }
  await ada.ok(op.DeleteSeries, dates[0]);
  expect((await smtp.take(hall)).map(calendarOf)).toMatchObject(invited.map(({ uid }) => [{ uid, method: "CANCEL" }]));
  expect(invited).toHaveLength(3);
});

test("leaving withdraws an event that was mailed, coming back restores it, and otherwise neither sends a thing", async () => {
  const [ada, bob, cy] = await verifiedPlayers(hall, 3);
  const session = await openNight(ada, { title: "Quiz", location: "The hall" });
  for (const operation of [op.Join, op.Leave]) await cy.ok(operation, session);
  await ada.ok(op.AddPlayer, { id: session.id, playerId: bob.id });
  const [[invitation], ...more] = (await smtp.take(hall)).map(calendarOf);
  expect(more).toEqual([]);
  await bob.ok(op.Leave, session);
  const [mail] = await smtp.take(hall);
  expect([mail.subject, calendarOf(mail)]).toMatchObject([
    expect.stringMatching(/^Taken out of your calendar: “Quiz”/),
    [{ method: "CANCEL", uid: invitation.uid }],
  ]);
  expect(calendarOf(mail)[0].sequence).toBeGreaterThan(invitation.sequence);

  await bob.ok(op.Join, session);
  expect(methodsOf(await smtp.take(hall))).toEqual(["REQUEST"]);
  for (const operation of [op.Leave, op.Join]) await bob.ok(operation, session);
  expect(await smtp.take(hall)).toEqual([]);
  await bob.ok(op.SetEmailKinds, { kinds: [] });
  await bob.ok(op.Leave, session);
  expect(await smtp.take(hall)).toEqual([]);
});

test("a host's own move or cancellation reaches the event that was mailed to them", async () => {
  const [[ada], admin] = [await verifiedPlayers(hall, 1), await hall.admin()];
  const session = await openNight(ada);
  const methodsAfter = (actor, input) =>
    actor.ok(op.UpdateSession, { id: session.id, input }).then(async () => methodsOf(await smtp.take(hall)));
  expect(await methodsAfter(ada, { location: "Here" })).toEqual([]);
  expect(await methodsAfter(admin, { location: "There" })).toEqual(["REQUEST"]);
  expect(await methodsAfter(ada, { capacity: 9 })).toEqual([]);
  expect(await methodsAfter(ada, { startsAt: hall.in(3 * DAY) })).toEqual(["REQUEST"]);
  await ada.ok(op.DeleteSession, session);
  expect(methodsOf(await smtp.take(hall))).toEqual(["CANCEL"]);
});

test("news that waits is merged in order, under a new id, and none comes after its session has ended", async () => {
  const [ada, bob] = await verifiedPlayers(hall, 2);
  const session = await openNight(ada);
  await bob.ok(op.Join, session);
  await ada.ok(op.Cancel, session);
  smtp.refusals.push(451);
  expect(await smtp.take(hall)).toEqual([]);
  const [{ payload }] = await hall.db.job.findMany({ where: { queue: "mail" } });
  await ada.ok(op.Reinstate, session);
  const [mail, ...more] = await smtp.take(hall);
  expect([mail.subject, mail.text, methodsOf([mail]), more]).toEqual([
    expect.stringMatching(/^2 updates\. .* is on again/),
    expect.stringMatching(/is cancelled.*is on again/s),
    ["REQUEST"],
    [],
  ]);
  expect(mail.messageId).not.toContain(payload.id);
  await ada.ok(op.Cancel, session);
  hall.advance(3 * DAY);
  expect(await smtp.take(hall)).toEqual([]);
});

test("news of a series outlasts its first date, and a mail server that is down for over a week", async () => {
  const [ada, bob] = await verifiedPlayers(hall, 2);
  const { id, dates } = await openSeries(ada, 3);
  await bob.ok(op.JoinSeries, { id });
  await ada.ok(op.Reschedule, { id: dates[0].id, startsAt: hall.in(3 * DAY) });
  await hall.db.job.updateMany({ where: { queue: "mail" }, data: { attempts: 1000 } });
  smtp.refusals.push("down");
  expect(await smtp.take(hall)).toEqual([]);
  hall.advance(8 * DAY);
  await hall.runWorkers([maintenanceFeature]);
  expect((await mailTo(bob)).map((mail) => fileOf(mail).length)).toEqual([2]);
});

test("beyond an actor's allowance news is merged and soon sent, and another actor's comes at once", async () => {
  const strict = await startHall({ ...smtp.settings, GUILDHALL_RATE_LIMIT: "on" });
  const [ada, bob, pest] = await verifiedPlayers(strict, 3);
  const { id, dates } = await openSeries(ada, 24);
  await bob.ok(op.JoinSeries, { id });
  const mails = [];
  for (const date of dates) mails.push(...(await ada.ok(op.Cancel, date).then(() => smtp.take(strict))));
  expect(mails).toHaveLength(20);
  expect(await strict.db.job.count({ where: { queue: "mail", attempts: 0 } })).toBe(4);
  strict.advance(5 * MINUTE);
  const [merged, ...more] = await smtp.take(strict);
  expect([merged.text.match(/is cancelled/g).length, fileOf(merged).length, more]).toEqual([4, 4, []]);

  const organiser = (await verifiedPlayers(strict, 1))[0];
  const session = await openNight(organiser);
  await bob.ok(op.Join, session);
  await organiser.ok(
    `mutation { setCohost(sessionId: "${session.id}", playerId: "${pest.id}", isCohost: true) { id } }`,
  );
  const toBob = async () => (await smtp.take(strict)).filter(({ recipients }) => recipients[0] === addressOf(bob));
  const flood = [];
  for (let count = 0; count < 22; count++) {
    await pest.ok(op.UpdateSession, { id: session.id, input: { location: `Pub ${count}` } });
    flood.push(...(await toBob()));
  }
  await organiser.ok(op.Cancel, session);
  expect([flood.length, await toBob()]).toMatchObject([20, [{ subject: expect.stringMatching(/is cancelled/) }]]);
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

test("a description's emphasis, lists and links reach a mail, and its HTML, images and scripts stay text", async () => {
  const [ada, bob] = await verifiedPlayers(hall, 2);
  const description =
    "**Bring** snacks:\n\n- crisps\n- <img src=x>\n\n![a](https://example.org/a.png) [b](javascript:alert(1))";
  const { id } = await openNight(ada, { description, location: "See https://example.org/map" });
  await ada.ok(op.AddPlayer, { id, playerId: bob.id });
  const [{ html, text }] = await mailTo(bob);
  for (const part of [
    "<strong>Bring</strong>",
    "<li>crisps</li>",
    "&lt;img src=x&gt;",
    'href="https://example.org/map"',
  ])
    expect(html).toContain(part);
  expect(html).not.toMatch(/<img|href="javascript/);
  expect(text).toContain(description);
});
