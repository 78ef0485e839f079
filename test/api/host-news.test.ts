import { afterEach, expect, test } from "vitest";
import { DAY, MINUTE, SECOND } from "../../src/common/clock.ts";
import { newsOf, openNight, openSeries } from "../support/club.ts";
import * as op from "../support/generated/operations.ts";
import { PASSWORD, useHall } from "../support/hall.ts";

const hall = useHall();
afterEach(() => hall.db.session.deleteMany());

/** Returns what the host is told once that time has passed, without the sessions' times. */
async function toldAfter(milliseconds, host) {
  hall.advance(milliseconds);
  await hall.runWorkers();
  return (await newsOf(host))
    .filter((news) => /^(DROPPED_OUT|SESSION_FILLED)/.test(news))
    .map((news) => news.replace(/\(.*?UTC/, "(…"));
}

async function night(size, fields = {}) {
  const [host, ...players] = await hall.players(size + 1);
  const session = await openNight(host, { title: "Quiz", capacity: size + 2, startsAt: hall.in(9 * DAY), ...fields });
  for (const player of players) await player.ok(op.Join, session);
  return { host, players, session };
}

test("twenty drop-outs are two messages: the first soon, and the rest half an hour later", async () => {
  const { host, players, session } = await night(20);
  await players[0].ok(op.UpdateProfile, { input: { name: "Ada L." } });
  const told = [];
  for (const player of players) {
    await player.ok(op.Leave, session);
    told.push(...(await toldAfter(MINUTE, host)));
  }
  expect(told).toEqual(["DROPPED_OUT Ada L. dropped out of “Quiz” (…). 2 seats are free."]);
  expect(await toldAfter(11 * MINUTE, host)).toEqual([
    `DROPPED_OUT ${players[1].username} and 18 others dropped out of “Quiz” (…). 21 seats are free.`,
  ]);
});

test("every host hears that it is full, but the one who filled it", async () => {
  const {
    host,
    players: [cohost],
    session,
  } = await night(1);
  await host.ok(op.SetCohost, { id: session.id, playerId: cohost.id });
  await cohost.ok(op.AddPlayer, { id: session.id, playerId: (await hall.player()).id });
  expect(await toldAfter(15 * SECOND, host)).toEqual(["SESSION_FILLED Every seat is taken in “Quiz” (…)."]);
  expect(await toldAfter(0, cohost)).toEqual([]);
});

test("a seat that the waitlist takes is one message, and leaving the waitlist is none", async () => {
  const {
    host,
    players: [ada],
    session,
  } = await night(1, { capacity: 2 });
  const [bob, cy] = await hall.players(2);
  for (const player of [bob, cy]) await player.ok(op.Wait, session);
  await cy.ok(op.Leave, session);
  await ada.ok(op.SetReply, { id: session.id, reply: "CANNOT_COME", giveUpSeat: true });
  expect(await toldAfter(MINUTE, host)).toEqual([
    `DROPPED_OUT ${ada.username} dropped out of “Quiz” (…). It is full again.`,
  ]);
});

test.for(["comes back", "is removed", "leaves what is then cancelled", "leaves what is then deleted"])(
  "no one is told of a player who %s",
  async (what) => {
    const {
      host,
      players: [ada],
      session,
    } = await night(1);
    await (what === "is removed"
      ? host.ok(op.RemovePlayer, { id: session.id, playerId: ada.id })
      : ada.ok(op.Leave, session));
    if (what === "comes back") await ada.ok(op.Join, session);
    if (what.endsWith("cancelled")) await host.ok(op.Cancel, session);
    if (what.endsWith("deleted")) await host.ok(op.DeleteSession, session);
    expect(await toldAfter(MINUTE, host)).toEqual([]);
  },
);

test("a deleted account is not named, and a former host is not told", async () => {
  const {
    host,
    players: [ada, bob],
    session,
  } = await night(2);
  await ada.ok(op.DeleteAccount, { password: PASSWORD });
  await host.ok(op.Transfer, { id: session.id, playerId: bob.id });
  expect(await toldAfter(MINUTE, bob)).toEqual(["DROPPED_OUT A player dropped out of “Quiz” (…). 2 seats are free."]);
  expect(await toldAfter(0, host)).toEqual([]);
});

test("news that is saved up comes at the start at the latest", async () => {
  const { host, players, session } = await night(2, { startsAt: hall.in(10 * MINUTE) });
  await players[0].ok(op.Leave, session);
  expect(await toldAfter(MINUTE, host)).toHaveLength(1);
  await players[1].ok(op.Leave, session);
  expect([(await toldAfter(MINUTE, host)).length, (await toldAfter(8 * MINUTE, host)).length]).toEqual([0, 1]);
});

test("a regular who fills a series, and leaves it, is one message each time", async () => {
  const [host, ada] = await hall.players(2);
  const series = await openSeries(host, 10, { capacity: 2 });
  await ada.ok(op.JoinSeries, { id: series.id });
  expect(await toldAfter(MINUTE, host)).toEqual([
    "SESSION_FILLED Every seat is taken in “Campaign” (…, and 9 later dates).",
  ]);
  await ada.ok(op.LeaveSeries, { id: series.id });
  expect(await toldAfter(30 * MINUTE, host)).toEqual([
    `DROPPED_OUT ${ada.username} dropped out of “Campaign” (…, and 9 later dates).`,
  ]);
});
