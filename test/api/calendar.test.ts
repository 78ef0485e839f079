import ICAL from "ical.js";
import { expect, test } from "vitest";
import { DAY } from "../../src/common/clock.ts";
import * as op from "../support/generated/operations.ts";
import { openSession, useHall } from "../support/hall.ts";

const hall = useHall({ GUILDHALL_NAME: "Dice, cards; \\ more\nEND:VCALENDAR" });

async function read(url) {
  const response = await fetch(url);
  expect(response.headers.get("content-type")).toBe("text/calendar; charset=utf-8");
  const text = await response.text();
  for (const line of text.split("\r\n")) expect(Buffer.byteLength(line), line).toBeLessThanOrEqual(75);
  return new ICAL.Component(ICAL.parse(text)).getAllSubcomponents("vevent").map((part) => new ICAL.Event(part));
}

test("awkward text comes back whole through another parser, with an alarm", async () => {
  const ada = await hall.player();
  const title = `Dice, cards; \\n and \\ "more"\nEND:VEVENT\n${"🎲é👩‍👩‍👧".repeat(15)}`;
  const session = await openSession(ada, { title, location: "Room 1, upstairs; left", startsAt: hall.in(DAY) });
  const events = await read(await ada.ok(op.CreateCalendarUrl));
  expect(
    events.map((event) => [
      event.summary,
      event.location,
      event.startDate.toJSDate().toISOString(),
      event.endDate.toJSDate().toISOString(),
    ]),
  ).toEqual([[title, session.location, session.startsAt, session.endsAt]]);
  expect(events[0].component.getFirstSubcomponent("valarm").getFirstPropertyValue("trigger").toString()).toBe("-PT1H");
});

test("an event keeps its UID, counts its changes, and goes with its seat or its session", async () => {
  const [ada, bob] = await hall.players(2);
  const url = await bob.ok(op.CreateCalendarUrl);
  const [{ id, game }, other] = [await openSession(ada), await openSession(ada)];
  expect(await read(url)).toEqual([]);
  await bob.ok(op.Join, { id });
  const [before] = await read(url);
  await ada.ok(op.UpdateSession, { id, input: { startsAt: hall.in(DAY) } });
  expect((await read(url)).map(({ uid, sequence }) => [uid, sequence])).toEqual([[before.uid, before.sequence + 1]]);
  await ada.ok(op.UpdateGame, { id: game.id, input: { name: "Renamed" } });
  expect(await read(url)).toMatchObject([{ summary: "Renamed", sequence: before.sequence + 2 }]);
  for (const step of [op.Join, op.Leave]) await bob.ok(step, other);
  await ada.ok(op.DeleteSession, { id });
  expect(await read(url)).toEqual([]);
});

test("a new address ends the old one, and neither is stored or logged", async () => {
  const ada = await hall.player();
  const [old, current] = [await ada.ok(op.CreateCalendarUrl), await ada.ok(op.CreateCalendarUrl)];
  expect([(await fetch(old)).status, (await fetch(current)).status]).toEqual([404, 200]);
  expect(JSON.stringify([hall.logs, await hall.db.calendar.findMany()])).not.toContain(current.slice(-40, -4));
});

test("an empty feed has a component and an escaped name, and a private session is not hidden from its player", async () => {
  const ada = await hall.player();
  const url = await ada.ok(op.CreateCalendarUrl);
  const text = await (await fetch(url)).text();
  expect(new ICAL.Component(ICAL.parse(text)).getAllSubcomponents()).toHaveLength(1);
  for (const property of ["NAME", "X-WR-CALNAME"])
    expect(text.split("\r\n")).toContain(String.raw`${property}:Dice\, cards\; \\ more\nEND:VCALENDAR`);
  await openSession(ada, { visibility: "PRIVATE" });
  expect((await read(url)).map(({ component }) => component.hasProperty("class"))).toEqual([false]);
});

test("a cancelled event stays, with that status, a higher sequence and no alarm, also for a co-host", async () => {
  const [ada, bob] = await hall.players(2);
  const url = await bob.ok(op.CreateCalendarUrl);
  const { id } = await openSession(ada, { startsAt: hall.in(DAY) });
  await ada.ok(op.SetCohost, { id, playerId: bob.id });
  const states = [];
  for (const operation of [op.GetNight, op.Cancel, op.Reinstate]) {
    await ada.ok(operation, { id });
    const [{ sequence, component }] = await read(url);
    states.push([sequence, component.getFirstPropertyValue("status"), component.getAllSubcomponents("valarm").length]);
  }
  expect(states).toEqual([
    [0, null, 1],
    [1, "CANCELLED", 0],
    [2, null, 1],
  ]);
});
