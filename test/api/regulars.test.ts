import { expect, test } from "vitest";
import { DAY, HOUR } from "../../src/common/clock.ts";
import { pluck } from "../support/client.ts";
import { idsOf, kindsOf, lineOf, newsOf, openSeries } from "../support/club.ts";
import * as op from "../support/generated/operations.ts";
import { PASSWORD, useHall } from "../support/hall.ts";

const hall = useHall();

const seatsOf = async (player, dates) =>
  Promise.all(dates.map(async (date) => (await player.ok(op.GetSession, date))?.viewerIsSeated));
const ownersOf = async (viewer, dates) =>
  Promise.all(dates.map(async (date) => (await viewer.ok(op.GetNight, date))?.owner?.id));

test("a regular is seated in each date or queued last, and new dates seat the regulars in order", async () => {
  const [ada, bob, cy, dee, eve] = await hall.players(5);
  const { id, dates } = await openSeries(ada, 2, { capacity: 2 });
  for (const player of [dee, eve]) await player.ok(op.Wait, dates[0]);
  for (const player of [cy, bob, cy]) await player.ok(op.JoinSeries, { id });
  expect(await lineOf(ada, dates[0])).toEqual([idsOf([ada, dee]), idsOf([eve, cy, bob])]);
  expect(await lineOf(ada, dates[1])).toEqual([idsOf([ada, cy]), [bob.id]]);
  expect(await kindsOf(ada)).toEqual(["ROSTER_CHANGED", "ROSTER_CHANGED"]);

  const added = await ada.ok(op.Extend, { id, count: 3 });
  expect(await lineOf(ada, added[2])).toEqual([idsOf([ada, cy]), [bob.id]]);
  expect([await kindsOf(cy), await kindsOf(bob)]).toEqual([["SEATED"], ["WAITLISTED"]]);
  expect(pluck((await dee.ok(op.GetSeries, { id })).regulars, "id")).toEqual(idsOf([cy, bob]));
});

test("skipping a date keeps the status and the access, and leaving frees only the coming seats", async () => {
  const [ada, bob, cy] = await hall.players(3);
  const { id, dates } = await openSeries(ada, 4, { capacity: 2, visibility: "PRIVATE" });
  for (const player of [bob, cy]) await ada.ok(op.SetRegular, { id, playerId: player.id });
  expect(await bob.ok(op.Leave, dates[1])).toMatchObject({ viewerIsSeated: false });
  await bob.ok(op.JoinSeries, { id });
  expect(await bob.ok(op.GetSeries, { id })).toMatchObject({
    viewerIsRegular: true,
    inviteCode: null,
    sessions: { nodes: { length: 4 } },
  });
  expect(await seatsOf(bob, dates)).toEqual([true, false, true, true]);

  hall.advance(2 * DAY + HOUR);
  await newsOf(cy);
  await bob.ok(op.LeaveSeries, { id });
  expect(await seatsOf(bob, dates)).toEqual([true, undefined, undefined, undefined]);
  expect(await seatsOf(cy, dates)).toEqual([false, true, true, true]);
  expect(await kindsOf(cy)).toEqual(["SEATED"]);
});

test("one code opens every date of a private series, and a date's own code opens no other", async () => {
  const [ada, bob, cy] = await hall.players(3);
  const { id, dates } = await openSeries(ada, 3, { visibility: "PRIVATE" });
  const { inviteCode, nodeId } = await ada.ok(op.GetSeries, { id });
  for (const known of [id, nodeId]) {
    expect(await bob.ok(op.GetSeries, { id: known })).toBeNull();
    expect(await bob.outcome(op.JoinSeries, { id: known })).toBe("NOT_FOUND");
  }
  await ada.ok(op.Cancel, dates[0]);
  expect((await bob.ok(op.ByInvite, { inviteCode })).id).toBe(dates[1].id);
  expect(pluck((await bob.ok(op.GetSeries, { id, inviteCode })).sessions, "id")).toEqual(idsOf(dates.slice(1)));
  await bob.ok(op.Join, { id: dates[2].id, inviteCode });

  const own = await ada.ok(op.InviteCode, dates[1]);
  expect(await cy.outcome(op.Join, { id: dates[2].id, ...own })).toBe("NOT_FOUND");
  expect(await cy.outcome(op.JoinSeries, { id, ...own })).toBe("FORBIDDEN");
  expect(await bob.outcome(op.JoinSeries, { id })).toBe("FORBIDDEN");

  const canJoin = (code) => bob.ok(`{ series(id: "${id}") { viewerCanJoin(inviteCode: "${code}") } }`);
  expect([await canJoin(own.inviteCode), await canJoin(inviteCode)]).toEqual([
    { viewerCanJoin: false },
    { viewerCanJoin: true },
  ]);

  const renewed = await ada.ok(op.ResetSeriesInvite, { id });
  expect(await cy.outcome(op.JoinSeries, { id, inviteCode })).toBe("NOT_FOUND");
  await cy.ok(op.JoinSeries, renewed);
  expect((await bob.ok(op.GetSeries, { id })).regulars.nodes).toEqual([]);
  await ada.ok(op.Reinstate, dates[0]);
  expect(await seatsOf(cy, dates)).toEqual([true, true, true]);
});

test("joining a public series opens no private date, and its text is not copied to new ones", async () => {
  const [ada, bob] = await hall.players(2);
  const { id, dates } = await openSeries(ada, 2);
  await ada.ok(op.UpdateSession, { id: dates[1].id, input: { visibility: "PRIVATE", title: "Surprise" } });
  await bob.ok(op.JoinSeries, { id });
  expect(await seatsOf(bob, dates)).toEqual([true, undefined]);
  expect(await ada.ok(op.Extend, { id, count: 1 })).toMatchObject([{ title: "Campaign" }]);

  await ada.ok(op.UpdateSeries, { id: dates[1].id, input: { visibility: "PRIVATE" } });
  const [added] = await ada.ok(op.Extend, { id, count: 1 });
  expect((await bob.ok(op.GetNight, added)).visibility).toBe("PRIVATE");
});

test("a removal with andLater reaches new dates, and only a host undoes it", async () => {
  const [ada, troll] = await hall.players(2);
  const bot = await hall.player(undefined, "BOT");
  const { id, dates } = await openSeries(ada, 3);
  await troll.ok(op.JoinSeries, { id });
  hall.advance(3 * DAY);
  await ada.ok(op.RemoveFromLater, { id: dates[0].id, playerId: troll.id });
  expect(await kindsOf(troll)).toEqual(["REMOVED"]);
  const coming = [...dates.slice(1), ...(await ada.ok(op.Extend, { id, count: 1 }))];
  for (const date of coming) {
    expect(await troll.outcome(op.Wait, date)).toBe("FORBIDDEN");
    expect(await bot.outcome(`mutation { joinSession(id: ${date.id}, onBehalfOf: ${troll.id}) { id } }`)).toBe(
      "FORBIDDEN",
    );
  }
  expect(await troll.outcome(op.JoinSeries, { id })).toBe("FORBIDDEN");
  await troll.ok(op.LeaveSeries, { id });
  expect(await troll.ok(op.GetSeries, { id })).toMatchObject({ viewerIsRegular: false, viewerWasRemoved: true });
  await ada.ok(op.SetRegular, { id, playerId: troll.id });
  expect(await seatsOf(troll, coming)).toEqual([true, true, true]);
});

test("joinSeries and leaveSeries do not undo a removal from one date, and a stranger learns nothing of one", async () => {
  const [ada, bob, stranger] = await hall.players(3);
  const { id, dates } = await openSeries(ada, 2);
  await bob.ok(op.JoinSeries, { id });
  await ada.ok(op.RemovePlayer, { id: dates[0].id, playerId: bob.id });
  for (const operation of [op.LeaveSeries, op.JoinSeries]) await bob.ok(operation, { id });
  expect(await seatsOf(bob, dates)).toEqual([false, true]);

  const hidden = await openSeries(ada, 2, { visibility: "PRIVATE" });
  await ada.ok(op.RemoveFromLater, { id: hidden.dates[0].id, playerId: stranger.id });
  expect(await newsOf(stranger)).toEqual([]);
  expect(await stranger.outcome(op.JoinSeries, await ada.ok(op.GetSeries, hidden))).toBe("FORBIDDEN");
});

test("a co-host of the later dates runs the series, and inherits all of it in one notification", async () => {
  const [ada, bob, cy] = await hall.players(3);
  const { id, dates } = await openSeries(ada, 3);
  await cy.ok(op.JoinSeries, { id });
  await ada.ok(op.SetCohost, { id: dates[1].id, playerId: bob.id, andLater: true });
  const [added] = await bob.ok(op.Extend, { id, count: 1 });
  expect(await bob.ok(op.GetNight, added)).toMatchObject({ owner: { id: ada.id }, cohosts: [{ id: bob.id }] });
  expect(await bob.outcome(op.DeleteSeries, dates[1])).toBe("FORBIDDEN");
  await ada.ok(op.DeleteAccount, { password: PASSWORD });
  expect(await ownersOf(cy, [...dates, added])).toEqual(Array(4).fill(bob.id));
  expect((await cy.ok(op.GetSeries, { id })).owner.id).toBe(bob.id);
  expect(await kindsOf(bob)).toEqual(["ROSTER_CHANGED", "MADE_OWNER"]);
});

test("with no co-host one player inherits every date, and with no one the series goes", async () => {
  const [ada, bob, cy] = await hall.players(3);
  const [kept, empty] = [await openSeries(ada, 3), await openSeries(ada, 2)];
  await cy.ok(op.Join, kept.dates[1]);
  await bob.ok(op.Join, kept.dates[0]);
  await ada.ok(op.DeleteAccount, { password: PASSWORD });
  expect(await ownersOf(cy, kept.dates)).toEqual(Array(3).fill(bob.id));
  expect(await hall.db.series.count({ where: { publicId: empty.id } })).toBe(0);
});

test("a series can be handed on, and a date that is not wanted goes back to its owner", async () => {
  const [ada, bob] = await hall.players(2);
  const { id, dates } = await openSeries(ada, 3, { ownerTakesSeat: false });
  await bob.ok(op.Join, dates[1]);
  await ada.ok(op.Transfer, { id: dates[1].id, playerId: bob.id });
  expect((await bob.ok(op.StepDown, dates[1])).owner.id).toBe(ada.id);
  await bob.ok(op.Join, dates[1]);
  await ada.ok(op.TransferLater, { id: dates[1].id, playerId: bob.id });
  expect(await ownersOf(ada, [...dates, ...(await bob.ok(op.Extend, { id, count: 1 }))])).toEqual(
    idsOf([ada, bob, bob, bob]),
  );
});

test("a suspended regular is one no longer, and a repeat under one key adds no second set of dates", async () => {
  const [ada, bob] = await hall.players(2);
  const { id } = await openSeries(ada, 1);
  const keyed = (player) => player.with({ "idempotency-key": "once" });
  expect(await keyed(bob).ok(op.JoinSeries, { id })).toEqual(await keyed(bob).ok(op.JoinSeries, { id }));
  await (await hall.admin()).ok(op.SetSuspended, bob);
  const added = await keyed(ada).ok(op.Extend, { id, count: 1 });
  expect(await keyed(ada).ok(op.Extend, { id, count: 1 })).toEqual(added);
  expect(await lineOf(ada, added[0])).toEqual([[ada.id], []]);
});
