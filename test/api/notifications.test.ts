import { expect, test } from "vitest";
import { DAY, HOUR, MINUTE } from "../../src/common/clock.ts";
import { maintenanceFeature } from "../../src/app/maintenance.feature.ts";
import { pluck } from "../support/client.ts";
import { postgresUrl } from "../support/databases.ts";
import * as op from "../support/generated/operations.ts";
import { openSession, postQuest, useHall } from "../support/hall.ts";

const hall = useHall();
const kinds = async (player) => pluck(await player.ok(op.Notifications), "kind").reverse();
const reminders = async (player) => (await kinds(player)).filter((kind) => kind === "REMINDER").length;

async function after(milliseconds) {
  hall.advance(milliseconds);
  await hall.runWorkers();
}

test("players hear of what others do to their sessions, in words that outlast them", async () => {
  const [ada, bob, cy] = await hall.players(3);
  await ada.ok(op.UpdateProfile, { input: { timeZone: "Europe/London" } });
  const { id } = await openSession(ada, { title: "Quiz", startsAt: "2027-07-01T18:00:00Z" });
  for (const player of [bob, cy]) await ada.ok(op.AddPlayer, { id, playerId: player.id });
  await ada.ok(op.UpdateSession, { id, input: { title: "Quiz", capacity: 9 } });
  await ada.ok(op.UpdateSession, { id, input: { location: "Upstairs" } });
  expect(await ada.outcome(op.UpdateSession, { id, input: { location: "Roof", gameId: "0" } })).toBe("NOT_FOUND");
  await ada.ok(op.RemovePlayer, { id, playerId: cy.id });
  await ada.ok(op.Transfer, { id, playerId: bob.id });
  await bob.ok(op.DeleteSession, { id });
  expect([await kinds(bob), await kinds(cy)]).toEqual([
    ["SEATED", "SESSION_CHANGED", "MADE_OWNER"],
    ["SEATED", "SESSION_CHANGED", "REMOVED"],
  ]);
  expect((await ada.ok(op.Notifications)).nodes).toMatchObject([
    { text: expect.stringMatching(/^“Quiz” \(Thu,? 1 Jul,? 19:00 BST\) is called off\.$/), session: null },
  ]);
});

test("a notification leads to its subject for as long as its reader can see that", async () => {
  const [ada, bob] = await hall.players(2);
  const paths = async (player) => pluck(await player.ok("{ notifications { nodes { path } } }"), "path");
  const { id } = await openSession(ada, { visibility: "PRIVATE", startsAt: hall.in(2 * DAY) });
  await ada.ok(op.AddPlayer, { id, playerId: bob.id });
  expect(await paths(bob)).toEqual([`/sessions/${id}`]);
  await bob.ok(op.Leave, { id });
  const play = await ada.ok(op.LogPlay, { input: { gameId: "1", results: [{ playerId: bob.id }] } });
  expect(await paths(bob)).toEqual([`/plays/${play.id}`, "/notifications"]);

  const quest = await postQuest(ada, { proof: "APPROVAL" });
  await bob.ok(op.Take, quest);
  expect(await paths(ada)).toEqual(["/quests"]);
  await bob.ok(op.Finish, quest);
  expect((await paths(ada))[0]).toBe("/quests?show=review");
});

test("a notification says what changed, in each reader's zone", async () => {
  const [ada, bob, cy] = await hall.players(3);
  await cy.ok(op.UpdateProfile, { input: { timeZone: "Asia/Tokyo" } });
  const session = await openSession(ada, {
    title: "Quiz",
    startsAt: "2027-07-01T18:00:00Z",
    timeZone: "Europe/Lisbon",
  });
  for (const player of [bob, cy]) await player.ok(op.Join, session);
  await ada.ok(op.UpdateSession, { ...session, input: { startsAt: "2027-07-02T19:30:00Z", location: "Upstairs" } });
  const newest = async (player) => (await player.ok(op.Notifications)).nodes[0].text.replaceAll(",", "");
  expect(await newest(bob)).toBe(
    "There is a change to “Quiz” (Fri 2 Jul 19:30 UTC). It has moved from Thu 1 Jul 18:00 UTC. The place is now “Upstairs”.",
  );
  expect(await newest(cy)).toMatch(/\(Sat 3 Jul 04:30 GMT\+9\). It has moved from Fri 2 Jul 03:00 GMT\+9/);

  await ada.ok(op.UpdateSession, { ...session, input: { durationMinutes: 30, title: "Pub quiz" } });
  expect(await newest(bob)).toMatch(/“Pub quiz”.* It now ends on Fri 2 Jul 20:00 UTC. It was called “Quiz”.$/);
  await ada.ok(op.UpdateSession, { ...session, input: { startsAt: "2028-07-01T19:30:00Z" } });
  expect(await newest(bob)).toContain("(Sat 1 Jul 2028 19:30 UTC)");
});

test("the other party hears of each step of a quest, and marks their own as read", async () => {
  const [author, taker] = await hall.players(2);
  const { id } = await postQuest(author, { proof: "APPROVAL" });
  for (const step of [op.Take, op.Finish]) await taker.ok(step, { id });
  await author.ok(op.Review, { id, approve: true });
  expect((await taker.ok(op.Notifications)).nodes).toMatchObject([
    { kind: "QUEST_UPDATED", text: "The quest “A quest” is finished, for 500 points.", quest: { id } },
  ]);

  const [newer, older] = pluck(await author.ok(op.Notifications), "id");
  expect(await taker.ok(op.MarkRead, { ids: [newer, "x"] })).toBe(1);
  expect(await author.ok(op.MarkRead, { ids: [older] })).toBe(1);
  expect(pluck(await author.ok(op.Notifications, { unreadOnly: true }), "id")).toEqual([newer]);
  expect(await author.ok(op.MarkRead)).toBe(0);
});

test("the seated are reminded a day and an hour before, once, also across a restart", async () => {
  const [ada, leaver, late, waiting] = await hall.players(4);
  const session = await openSession(ada, { startsAt: hall.in(2 * DAY), capacity: 2 });
  for (const player of [leaver, late, waiting]) await player.ok(op.Wait, session);
  const counts = () => Promise.all([ada, leaver, late, waiting].map(reminders));
  await after(DAY - 1);
  expect(await counts()).toEqual([0, 0, 0, 0]);
  await after(1);
  await hall.restart();
  await after(MINUTE);
  expect(await counts()).toEqual([1, 1, 0, 0]);
  await leaver.ok(op.Leave, session);
  await after(23 * HOUR);
  await after(2 * HOUR);
  expect(await counts()).toEqual([2, 1, 1, 0]);
});

test("a moved session is reminded of afresh, and a deleted one not at all", async () => {
  const [ada, bob] = await hall.players(2);
  const { id } = await openSession(ada, { startsAt: hall.in(2 * HOUR) });
  await bob.ok(op.DeleteSession, await openSession(bob, { startsAt: hall.in(2 * HOUR) }));
  await after(HOUR);
  for (const startsAt of [hall.in(5 * HOUR), hall.in(9 * HOUR), hall.in(5 * HOUR)])
    await ada.ok(op.UpdateSession, { id, input: { startsAt } });
  await after(4 * HOUR);
  await after(4 * HOUR);
  expect([await reminders(ada), await reminders(bob)]).toEqual([2, 0]);
});

test("after an outage only the latest reminder is sent, and none for a session that has begun", async () => {
  const [ada, bob] = await hall.players(2);
  await openSession(ada, { startsAt: hall.in(2 * DAY + MINUTE) });
  await openSession(bob, { startsAt: hall.in(2 * DAY) });
  await after(2 * DAY);
  expect([await reminders(ada), await reminders(bob)]).toEqual([1, 0]);
});

test.runIf(postgresUrl)("two servers remind once between them", async () => {
  const [ada, twin] = [await hall.player(), await hall.twin()];
  for (let count = 0; count < 20; count++) await openSession(ada, { startsAt: hall.in(2 * HOUR) });
  hall.advance(HOUR);
  await Promise.all([hall.runWorkers(), twin.runWorkers()]);
  expect(await reminders(ada)).toBe(20);
});

test("the clean-up takes expired logins and counters and old notifications, and leaves the rest", async () => {
  await hall.db.rateLimit.createMany({
    data: [
      { key: "over", points: 1, expire: 1 },
      { key: "live", points: 1, expire: Date.now() + DAY },
    ],
  });
  hall.advance(89 * DAY);
  await hall.runWorkers([maintenanceFeature]);
  const [ada, bob] = await hall.players(2);
  await bob.ok(op.Take, await postQuest(ada));
  hall.advance(2 * DAY);
  await hall.runWorkers([maintenanceFeature]);
  expect([await hall.db.token.count(), await hall.db.notification.count(), await hall.db.rateLimit.count()]).toEqual([
    2, 1, 1,
  ]);
});

test("a notification is worded when it is read, in the zone that its reader has then", async () => {
  const [ada, bob] = await hall.players(2);
  const { id } = await openSession(ada, { title: "Quiz", startsAt: "2099-03-05T19:00:00Z" });
  await ada.ok(op.AddPlayer, { id, playerId: bob.id });
  await ada.ok(op.DeleteSession, { id });
  const first = async () => (await bob.ok("{ notifications { nodes { text path } } }")).nodes.at(-1);
  expect(await first()).toEqual({
    text: expect.stringMatching(/^You have a seat in “Quiz” .*19:00/),
    path: "/notifications",
  });
  await bob.ok('mutation { updateProfile(input: { timeZone: "Asia/Tokyo" }) { id } }');
  expect((await first()).text).toMatch(/6 Mar 2099.*04:00/);
});
