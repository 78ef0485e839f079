import { zipSync } from "fflate";
import { beforeAll, beforeEach, describe, expect, test } from "vitest";
import { DAY } from "../../src/common/clock.ts";
import { readCalendar } from "../../src/import/calendar/read-calendar.ts";
import { downloadBackup, readBackup } from "../support/backups.ts";
import { Client } from "../support/client.ts";
import * as op from "../support/generated/operations.ts";
import { startHall, useHall } from "../support/hall.ts";
import { serveOnLoopback } from "../support/loopback.ts";
import { sample, upload } from "./support.ts";

// The clock stands at noon UTC on Monday, 1 March 2027.

const hall = useHall();
const GOOGLE = sample("google-calendar.ics");
const NOW = hall.time.now;
let admin;

beforeAll(async () => (admin = await hall.admin()));
beforeEach(async () => {
  hall.time.now = NOW;
  await hall.db.importedDate.deleteMany();
  await hall.db.participant.deleteMany();
  await hall.db.session.deleteMany();
  await hall.db.series.deleteMany();
});

const block = (name, ...lines) => [`BEGIN:${name}`, ...lines, `END:${name}`].join("\r\n");
const calendar = (...lines) => block("VCALENDAR", "VERSION:2.0", ...lines);
const event = (uid, ...lines) => block("VEVENT", ...lines, `UID:${uid}`, `SUMMARY:${uid}`);
const night = (uid, start, ...lines) => event(uid, `DTSTART;TZID=Europe/London:${start}`, "DURATION:PT2H", ...lines);
const repeating = (rule, start = "20270304T190000", ...lines) =>
  calendar(night("club", start, `RRULE:${rule}`, ...lines));

const send = (body, query = "", client = admin) => upload(client, body, `into=sessions&${query}`);
const stored = (where = {}) => hall.db.session.findMany({ where, orderBy: [{ startsAt: "asc" }, { id: "asc" }] });
const minuteOf = ({ startsAt }) => new Date(startsAt).toISOString().slice(0, 16);
const starts = async (where = {}) => (await stored(where)).map(minuteOf);
const said = (report) => report.warnings.join("\n");
const extend = (id, count) =>
  admin.ok("mutation ($id: ID!, $count: Int!) { extendSeries(id: $id, count: $count) { startsAt } }", { id, count });
/** Runs the reader in this thread, which spares the many small cases a thread each. */
const read = (text) => readCalendar(Buffer.from(text), { now: NOW, clubZone: "Europe/Lisbon" }).report;

describe("exports", () => {
  test("Google's becomes series with their exceptions and single sessions, as its preview said", async () => {
    const preview = await send(GOOGLE, "dryRun=true");
    expect([await stored(), await hall.db.importedDate.count()]).toEqual([[], 0]);
    const report = await send(GOOGLE, "capacity=12");
    expect(report).toEqual(preview);
    expect(report).toMatchObject({ format: "Google Calendar", created: 20, skipped: 11, seriesCreated: 2 });
    expect(report.sample[0]).toEqual({
      title: "Spieleabend",
      startsAt: "2027-03-04T18:00:00.000Z",
      endsAt: "2027-03-04T21:00:00.000Z",
      timeZone: "Europe/Berlin",
      location: "Café Würfel, Lindenstraße 4",
      visibility: "PUBLIC",
      repeat: { unit: "WEEK", every: 1, monthlyOn: "DAY_OF_MONTH" },
      dateCount: 5,
    });
    const [first] = await stored();
    expect(first).toMatchObject({ gameId: null, ownerId: Number(admin.id), playerCount: 0, capacity: 12 });
    expect(first.description).toBe(
      "Bring a game & a snack.\nRules: our page (https://example.org/rules)\n• Doors at 18:30\n• No fee",
    );
    const dates = await stored({ seriesId: first.seriesId });
    expect(dates.map((date) => [minuteOf(date), date.seriesSlot, date.title])).toEqual([
      ["2027-03-04T18:00", 0, "Spieleabend"],
      ["2027-03-19T19:00", 2, "Spieleabend am Freitag"],
      ["2027-04-01T17:00", 4, "Spieleabend"],
      ["2027-04-08T17:00", 5, "Spieleabend"],
      ["2027-04-15T17:00", 6, "Spieleabend"],
    ]);
    expect(await stored({ seriesId: null })).toMatchObject([
      { title: "Committee", visibility: "PRIVATE" },
      { startsAt: new Date("2027-03-26T23:00Z"), endsAt: new Date("2027-03-28T22:00Z") },
      { timeZone: "Europe/Berlin", description: "https://meet.example.org/abc-defg-hij" },
    ]);
    for (const words of [
      "9 dates of “Spieleabend”",
      "Cancelled",
      "a year ahead",
      "alarms (1)",
      "attendees (1)",
      "attachments",
    ])
      expect(said(report)).toContain(words);
  });

  test("Meetup's keeps its links, and loses the lines that Meetup adds", async () => {
    expect(await send(sample("meetup.ics"))).toMatchObject({ format: "Meetup calendar", rows: 2, created: 2 });
    expect(await starts()).toEqual(["2027-03-11T00:30", "2027-03-17T23:30"]);
    expect(await stored()).toMatchObject([
      { title: "🎲 Open tables", capacity: 20, description: expect.stringMatching(/^Newcomers .*hall; use.*0001\/$/s) },
      {
        title: "Cards, dice & more",
        location: "The Hall (1 Example St, Chicago, IL)",
        description: "Short games only.\n\nhttps://www.meetup.com/example-tabletop-club/events/examplekfbwb/",
      },
    ]);
  });

  test.each([
    ["bare line feeds", GOOGLE.replaceAll("\r", "")],
    ["bare returns", GOOGLE.replaceAll("\n", "")],
    ["empty lines", GOOGLE.replaceAll("\r\n", "\r\n\r\n")],
    ["UTF-16", Buffer.from(`\ufeff${GOOGLE}`, "utf16le")],
  ])("a file with %s reads the same", (_, file) => expect(read(file)).toEqual(read(GOOGLE)));

  test("a letter that a fold has parted is whole, and those that an old encoding has garbled are named", () => {
    const folded = Buffer.from(calendar(night("Caf\xc3\r\n \xa9", "20270304T190000")), "latin1");
    const encoded = calendar(night("a", "20270304T190000", "LOCATION;ENCODING=QUOTED-PRINTABLE:Caf=C3=A9"));
    expect(read(folded).sample).toMatchObject([{ title: "Café" }]);
    expect(said(read(encoded))).toContain("garbled");
  });

  test("joined files are all read", () => {
    expect(read(`${GOOGLE}\ufeff${sample("meetup.ics")}`).rows).toBe(read(GOOGLE).rows + 2);
  });
});

describe("rules", () => {
  test.each([
    ["FREQ=WEEKLY;INTERVAL=2;COUNT=3", "20270304", ["03-04", "03-18", "04-01"], "04-15"],
    ["FREQ=WEEKLY;INTERVAL=3;UNTIL=20270401", "20150115", ["03-04", "03-25"], "04-15"],
    ["FREQ=DAILY;INTERVAL=10;COUNT=2;", "20270304", ["03-04", "03-14"], "03-24"],
    ["FREQ=MONTHLY;BYMONTHDAY=31;COUNT=3", "20270131", ["03-31", "05-31"], "07-31"],
    ["FREQ=MONTHLY;BYMONTHDAY=-1;COUNT=2", "20270331", ["03-31", "04-30"], "05-31"],
    ["FREQ=MONTHLY;BYDAY=2TH;COUNT=2", "20270311", ["03-11", "04-08"], "05-13"],
    ["FREQ=MONTHLY;BYDAY=FR;BYSETPOS=-1;COUNT=2", "20270326", ["03-26", "04-30"], "05-28"],
  ])("%s is a series that continues by its rule", async (rule, day, days, next) => {
    expect(await send(repeating(rule, `${day}T190000`))).toMatchObject({ seriesCreated: 1 });
    expect((await starts()).map((start) => start.slice(5, 10))).toEqual(days);
    expect((await extend((await stored())[0].seriesId, 1))[0].startsAt).toContain(`2027-${next}`);
  });

  test.each([
    ["FREQ=WEEKLY;BYDAY=TU,TH;COUNT=4", "20270304", 2, ["03-04", "03-09", "03-11", "03-16"]],
    ["FREQ=MONTHLY;BYDAY=1TH,3TH;COUNT=3", "20270304", 2, ["03-04", "03-18", "04-01"]],
    ["FREQ=WEEKLY;BYDAY=FR;COUNT=3", "20270304", 1, ["03-04", "03-05", "03-12"]],
    ["FREQ=MONTHLY;BYDAY=-2TH;COUNT=2", "20270318", 0, ["03-18", "04-22"]],
    ["FREQ=MONTHLY;INTERVAL=3;BYDAY=1TH;BYMONTH=3,4,9", "20270304", 0, ["03-04", "09-02"]],
    ["FREQ=DAILY;BYMONTH=2;BYMONTHDAY=30", "20270304", 0, ["03-04"]],
    ["FREQ=WEEKLY;UNTIL=20270303T235959Z", "20270304", 0, []],
  ])("%s from %s makes %i series", async (rule, day, seriesCreated, days) => {
    expect(await send(repeating(rule, `${day}T190000`))).toMatchObject({ seriesCreated, problemCount: 0 });
    expect((await starts()).map((start) => start.slice(5, 10))).toEqual(days);
  });

  test("a first date that a change of the clocks skips does not move the series", async () => {
    await send(repeating("FREQ=WEEKLY;COUNT=2", "20270328T013000"));
    expect(await starts()).toEqual(["2027-03-28T01:30", "2027-04-04T00:30"]);
    expect((await extend((await stored())[0].seriesId, 1)).map(minuteOf)).toEqual(["2027-04-11T00:30"]);
  });

  test("added dates, exceptions in UTC, and an exception without its event", async () => {
    const lines = ["RDATE;VALUE=PERIOD:20270306T100000Z/PT8H", "EXDATE:20270311T190000Z,20270401T180000Z"];
    const alone = night("alone", "20270502T120000", "RECURRENCE-ID:20270501T110000Z");
    await send(repeating("FREQ=WEEKLY;COUNT=5", "20270304T190000", ...lines) + `\n${calendar(alone)}`);
    expect((await starts()).map((start) => start.slice(5, 10))).toEqual(["03-04", "03-06", "03-18", "03-25", "05-02"]);
    expect((await stored())[1].endsAt).toEqual(new Date("2027-03-06T18:00Z"));
  });

  test("of a repeated UID the latest version counts, and events that only share one are all kept", async () => {
    const versions = [night("a", "20270305T190000", "SEQUENCE:2"), night("a", "20270304T190000", "SEQUENCE:1")];
    const unnamed = block("VEVENT", "DTSTART:20270308T190000Z");
    const file = calendar(...versions, night("b", "20270306T190000"), night("b", "20270307T190000"), unnamed, unnamed);
    expect(await send(file)).toMatchObject({ created: 4, skipped: 2 });
    expect((await starts())[0]).toBe("2027-03-05T19:00");
    expect(await send(file)).toMatchObject({ created: 0, known: 4 });
  });
});

describe("times and texts", () => {
  const observance = (name, from, to, rule) =>
    block(name, "DTSTART:16010101T020000", `TZOFFSETFROM:${from}`, `TZOFFSETTO:${to}`, `RRULE:FREQ=YEARLY;${rule}`);
  const custom = block(
    "VTIMEZONE",
    "TZID:Customized Time Zone",
    observance("STANDARD", "-0400", "-0500", "BYDAY=1SU;BYMONTH=11"),
    observance("DAYLIGHT", "-0500", "-0400", "BYDAY=2SU;BYMONTH=3"),
  );

  test.each([
    [';TZID="W. Europe Standard Time"', "17:00", ""],
    [";TZID=/mozilla.org/20050126_1/Asia/Tokyo", "10:00", ""],
    [";TZID=Customized Time Zone", "23:00", "whose clocks agree"],
    [";TZID=Nowhere", "18:00", "“Nowhere” is unknown, so its times are read in Europe/Lisbon"],
    ["", "18:00", "Times with no zone are read in Europe/Lisbon"],
  ])("19:00 in July with '%s' is %s in UTC", (zone, time, warning) => {
    const report = read(calendar(custom, event("a", `DTSTART${zone}:20270701T190000`, "DURATION:PT1H")));
    expect(report.sample.map(minuteOf)).toEqual([`2027-07-01T${time}`]);
    expect(report.warnings).toEqual(warning ? [expect.stringContaining(warning)] : []);
  });

  test("a rule in UTC keeps to the calendar's own zone, or else to UTC", () => {
    const weekly = event("a", "DTSTART:20270304T180000Z", "RRULE:FREQ=WEEKLY;BYDAY=TH");
    expect(read(calendar("X-WR-TIMEZONE:Europe/Berlin", weekly)).sample[0].timeZone).toBe("Europe/Berlin");
    expect(read(calendar(weekly)).sample[0].timeZone).toBe("UTC");
  });

  test("what is too long is shortened and named, and a link survives", async () => {
    const long = ["SUMMARY", "DESCRIPTION", "LOCATION"].map((name) => `${name}:${"🎲".repeat(6000)}`);
    const lines = ["DTSTART:20270304T190000Z", "DURATION:P2W", "URL:https://example.org/", "X-DRESS:Hats", ...long];
    const report = await send(calendar(event("a", ...lines), block("VTODO", "SUMMARY:Buy dice")));
    const [{ title, description, location, endsAt }] = await stored();
    expect([title, description, location].map((text) => Array.from(text).length)).toEqual([200, 5000, 500]);
    expect([description.slice(-23), endsAt]).toEqual(["…\n\nhttps://example.org/", new Date("2027-03-11T19:00Z")]);
    for (const words of ["Titles", "Descriptions", "Places", "7 days", "to-dos (1)", "X-DRESS (1)"])
      expect(said(report)).toContain(words);
  });

  test("no private date becomes public, and the regulars of a public series do not see one", async () => {
    const exception = (uid, ...lines) => night(uid, "20270311T200000", "RECURRENCE-ID:20270311T190000Z", ...lines);
    const weekly = (uid, ...lines) => night(uid, "20270304T190000", "RRULE:FREQ=WEEKLY;COUNT=2", ...lines);
    const secret = [weekly("secret", "CLASS:CONFIDENTIAL"), exception("secret")];
    await send(calendar(...secret, weekly("open"), exception("open", "CLASS:PRIVATE")));
    const member = await hall.player();
    await member.ok(op.JoinSeries, { id: (await stored({ title: "open" }))[0].seriesId });
    expect((await member.ok(op.Sessions, {})).nodes).toMatchObject([{ title: "open" }]);
    expect(await stored({ visibility: "PRIVATE" })).toHaveLength(3);
  });
});

describe("bad input", () => {
  test.each([
    [["DTSTART:20270230T190000Z"], "is not a valid date"],
    [["DTSTART:20270304T190000+0100"], "is not a valid date"],
    [["DTEND:20270304T190000Z"], "has no start"],
    [["DTSTART:20270304T190000Z", "DTEND:20270304T180000Z"], "ends before it starts"],
    [["DTSTART:20270304T190000Z", "DURATION:long"], "not a valid duration"],
    [["DTSTART:29990304T190000Z"], "more than 100 years ahead"],
    [["DTSTART:20270304T190000Z", "RRULE:FREQ=SOMETIMES"], "RRULE line cannot be read"],
    [["DTSTART:20270304T190000Z", "RRULE:FREQ=YEARLY;BYWEEKNO=9"], "cannot be followed"],
    [["DTSTART:20270304T190000Z", "RRULE:FREQ=SECONDLY"], "more than 20000 times"],
    [["DTSTART:20270304T190000Z", "RRULE:FREQ=SECONDLY;BYMONTH=2;BYMONTHDAY=30"], "more than 20000 times"],
    [["DTSTART:20270304T190000Z", "RRULE:FREQ=DAILY;INTERVAL=999999999"], "skips more than 365"],
    [["DTSTART:20270304T190000Z", "RRULE:FREQ=HOURLY"], "more than 750 dates"],
  ])("%j spoils no other event", (lines, words) => {
    const report = read(calendar(event("bad", ...lines), night("good", "20270304T190000")));
    expect(report).toMatchObject({ rows: 2, sample: [{ title: "good" }] });
    expect(report.problems).toEqual([{ line: 3, message: expect.stringContaining(words) }]);
  });

  test("an event that is cut off is left out, and the file's end is named", () => {
    const report = read(GOOGLE.slice(0, GOOGLE.indexOf("CLASS:PRIVATE")));
    expect(report.problems).toMatchObject([{ message: expect.stringContaining("cut off") }]);
    expect(said(report)).toContain("where the file is cut off");
  });

  test.each([
    ["Unpack it", Buffer.from(zipSync({ "club.ics": Buffer.from(GOOGLE) }))],
    ["web page", "<!DOCTYPE html><html><body>Log in</body></html>"],
    ["CSV", "Subject,Start Date\nGames,03/04/2027\n"],
    ["empty", ""],
  ])("a wrong file is refused with '%s'", async (words, file) => {
    const reply = await send(file);
    expect([reply.status, JSON.stringify(reply)]).toEqual([400, expect.stringContaining(words)]);
  });

  test("a file over a limit is refused", () => {
    const daily = Array.from({ length: 28 }, (_, index) => night(index, "20270302T190000", "RRULE:FREQ=DAILY"));
    expect(() => read(calendar(...daily))).toThrow("more than 10000 coming dates");
    expect(() => read(calendar(`${block("VEVENT")}\n`.repeat(50_001)))).toThrow("more than 50000 events");
  });

  test("only an admin imports, with a number of seats that a session can have", async () => {
    expect(await send(GOOGLE, "", hall.guest)).toMatchObject({ status: 401 });
    expect(await send(GOOGLE, "", await hall.player())).toMatchObject({ status: 403 });
    for (const seats of ["0", "1001", "2.5"])
      expect(await send(GOOGLE, `capacity=${seats}`)).toMatchObject({ status: 400 });
    expect(await stored()).toEqual([]);
  });
});

describe("importing again", () => {
  test("adds nothing after dates were edited, moved, handed on and deleted, whoever imports", async () => {
    await send(GOOGLE);
    const [moved, handed, deleted] = (await stored()).map(({ id }) => ({ id: String(id) }));
    await admin.ok(op.UpdateSeries, { ...moved, input: { title: "Renamed", startsAt: hall.in(4 * DAY) } });
    const heir = await hall.player();
    await admin.ok(op.AddPlayer, { ...handed, playerId: heir.id });
    await admin.ok(op.Transfer, { ...handed, playerId: heir.id });
    await admin.ok(op.DeleteSession, deleted);
    const before = await stored();
    const report = await send(GOOGLE, "", await hall.admin());
    expect(report).toMatchObject({ created: 0, known: 20, seriesCreated: 0 });
    expect(said(report)).toContain("do not come back");
    expect(said(report)).not.toContain("changed or called off");
    expect(await stored()).toEqual(before);
  });

  test("months later, leaves a series to its hosts, and gives single dates their next year", async () => {
    const odd = night("odd", "20270318T190000", "RRULE:FREQ=MONTHLY;BYDAY=-2TH");
    const file = calendar(night("club", "20270304T190000", "RRULE:FREQ=WEEKLY"), odd);
    expect(await send(file)).toMatchObject({ created: 52 + 12 });
    await extend((await stored())[0].seriesId, 4);
    hall.advance(92 * DAY);
    const report = await send(file, "", await hall.admin());
    expect(report).toMatchObject({ created: 3, seriesCreated: 0 });
    expect(said(report)).toContain("imported before, so their other dates are left out");
    expect(await stored({ title: "club" })).toHaveLength(56);
  });

  test.each([
    ["a moved event", night("a", "20270304T190000"), night("a", "20270305T190000")],
    ["a cancelled one", night("a", "20270304T190000"), night("a", "20270304T190000", "STATUS:CANCELLED")],
    [
      "single dates on another weekday",
      night("a", "20270318T190000", "RRULE:FREQ=MONTHLY;BYDAY=-2TH;COUNT=3"),
      night("a", "20270317T190000", "RRULE:FREQ=MONTHLY;BYDAY=-2WE;COUNT=3"),
    ],
    [
      "a series that Google has split",
      night("a@google.com", "20270304T190000", "RRULE:FREQ=WEEKLY;COUNT=4"),
      night("a@google.com", "20270304T190000", "RRULE:FREQ=WEEKLY;COUNT=2") +
        `\n${night("a_R20270318T190000@google.com", "20270318T200000", "RRULE:FREQ=WEEKLY;COUNT=2")}`,
    ],
  ])("adds nothing for %s, and says that it has changed", async (_, before, after) => {
    await send(calendar(before));
    const report = await send(calendar(after));
    expect([report.created, said(report)]).toEqual([0, expect.stringContaining("changed or called off")]);
  });

  test("knows a night whose UID Meetup has changed", async () => {
    await send(sample("meetup.ics"));
    const changed = sample("meetup.ics").replace("event_examplekfbwb", "event_100000002");
    expect(await send(changed)).toMatchObject({ created: 0, known: 2 });
  });

  test("at once, also on another server, makes each night once", async () => {
    const other = process.env.TEST_DATABASE_URL ? new Client(await hall.twin(), admin.token) : admin;
    const reports = await Promise.all([send(GOOGLE), send(GOOGLE, "", other)]);
    expect(reports.map(({ created }) => created).sort()).toEqual([0, 20]);
    expect([(await stored()).length, await hall.db.series.count()]).toEqual([20, 2]);
  });

  test("brings back what went with its importer's account. Until then, backups and myData have it", async () => {
    const leaver = await hall.admin();
    await send(GOOGLE, "", leaver);
    expect(readBackup(await downloadBackup(admin)).tables.imported_dates).toHaveLength(20);
    expect(JSON.parse(await leaver.ok("{ myData }")).ownedSessions).toHaveLength(20);
    await admin.ok("mutation ($id: ID!) { deletePlayer(playerId: $id) }", leaver);
    expect(await stored()).toEqual([]);
    expect(await send(GOOGLE)).toMatchObject({ created: 20, seriesCreated: 2 });
  });
});

const posts = [];
const receiver = await serveOnLoopback((request, response) => {
  posts.push(request.url);
  response.writeHead(204).end();
});

test("an import tells no one, and afterwards changes are announced and players reminded", async () => {
  const club = await startHall({
    GUILDHALL_WEBHOOK_URL: `${receiver}/json`,
    GUILDHALL_WEBHOOK_SECRET: `whsec_${Buffer.alloc(32, 7).toString("base64")}`,
    GUILDHALL_DISCORD_WEBHOOK_URL: `${receiver}/api/webhooks/1/path`,
  });
  const [host, member] = [await club.admin(), await club.player()];
  await send(GOOGLE, "", host);
  await club.runWorkers();
  expect([posts, await club.db.notification.count()]).toEqual([[], 0]);
  expect(await club.db.job.count({ where: { queue: { notIn: ["reminders", "clean-up"] } } })).toBe(0);

  const { id, seriesId } = await club.db.session.findFirst({ orderBy: { startsAt: "asc" } });
  await member.ok(op.JoinSeries, { id: seriesId });
  await host.ok(op.UpdateSession, { id: String(id), input: { location: "Upstairs" } });
  club.advance(2.5 * DAY);
  await club.runWorkers();
  expect(posts).toContain("/json");
  const told = await club.db.notification.findMany({ where: { playerId: Number(member.id) } });
  expect(told.map(({ kind }) => kind)).toContain("REMINDER");
});
