import { expect, test } from "vitest";
import { pluck } from "../support/client.ts";
import { idsOf, lineOf, openNight, openSeries } from "../support/club.ts";
import * as op from "../support/generated/operations.ts";
import { PASSWORD, useHall } from "../support/hall.ts";

const hall = useHall();
const SECRET = { visibility: "PRIVATE", title: "Secret", location: "At home" };

async function handOver(from, to, { id }) {
  await from.ok(op.AddPlayer, { id, playerId: to.id });
  await from.ok(op.Transfer, { id, playerId: to.id });
  await from.ok(op.Leave, { id });
}

test.each([
  ["steps down", (owner, { id }) => owner.ok(op.StepDown, { id, andLater: true })],
  ["deletes their account", (owner) => owner.ok(op.DeleteAccount, { password: PASSWORD })],
])("when the owner %s, a private date goes to one of its own players, or to no one", async (_how, leave) => {
  const [ada, bob, cy] = await hall.players(3);
  const { id, dates } = await openSeries(ada, 3);
  for (const date of dates.slice(1)) await ada.ok(op.UpdateSession, { id: date.id, input: SECRET });
  await ada.ok(op.AddPlayer, { id: dates[1].id, playerId: cy.id });
  await bob.ok(op.JoinSeries, { id });
  await leave(ada, dates[0]);
  expect(await bob.ok(op.GetSeries, { id })).toMatchObject({
    owner: { id: bob.id },
    sessions: { nodes: { length: 1 } },
  });
  expect((await cy.ok(op.GetNight, dates[1])).owner.id).toBe(cy.id);
  expect(await hall.db.session.count({ where: { seriesId: id } })).toBe(2);
});

test("a private series does not pass to someone who was invited to one date", async () => {
  const [ada, bob] = await hall.players(2);
  const { id, dates } = await openSeries(ada, 2, SECRET);
  await ada.ok(op.AddPlayer, { id: dates[0].id, playerId: bob.id });
  await ada.ok(op.DeleteAccount, { password: PASSWORD });
  expect(await bob.ok(op.GetSeries, { id })).toMatchObject({ owner: null, inviteCode: null });
  expect((await bob.ok(op.GetNight, dates[0])).owner.id).toBe(bob.id);
});

test("handing on or sharing the later dates passes over a surprise for that player", async () => {
  const [ada, bob] = await hall.players(2);
  const { dates } = await openSeries(ada, 3);
  await ada.ok(op.UpdateSession, { id: dates[1].id, input: SECRET });
  await ada.ok(op.SetCohost, { id: dates[0].id, playerId: bob.id, andLater: true });
  await ada.ok(op.TransferLater, { id: dates[0].id, playerId: bob.id });
  expect(await bob.ok(op.GetNight, dates[1])).toBeNull();
  expect((await bob.ok(op.GetNight, dates[2])).owner.id).toBe(bob.id);
});

test("a new date copies nothing from a date that was handed on and made private", async () => {
  const [ada, bob] = await hall.players(2);
  const { id, dates } = await openSeries(ada, 2, { location: "The pub" });
  await handOver(ada, bob, dates[1]);
  await bob.ok(op.UpdateSession, { id: dates[1].id, input: SECRET });
  await ada.ok(op.UpdateSession, { id: dates[0].id, input: { visibility: "PRIVATE" } });
  expect(await ada.ok(`mutation { extendSeries(id: "${id}", count: 1) { title location } }`)).toEqual([
    { title: "Campaign", location: "The pub" },
  ]);
});

test.each(["PUBLIC", "PRIVATE"])("a series that began %s does not open another's private date", async (visibility) => {
  const [ada, bob, cy, dee] = await hall.players(4);
  const { id, dates } = await openSeries(ada, 2, { visibility });
  await ada.ok(op.SetRegular, { id, playerId: dee.id });
  await handOver(ada, bob, dates[1]);
  await bob.ok(op.UpdateSession, { id: dates[1].id, input: SECRET });
  await ada.ok(op.UpdateSeries, { id: dates[0].id, input: { visibility: "PRIVATE" } });
  const { inviteCode } = await ada.ok(op.GetSeries, { id });

  expect(pluck((await cy.ok(op.GetSeries, { id, inviteCode })).sessions, "id")).toEqual([dates[0].id]);
  expect(await cy.ok(op.GetNight, { id: dates[1].id, inviteCode })).toBeNull();
  expect(await cy.outcome(op.Join, { id: dates[1].id, inviteCode })).toBe("NOT_FOUND");
  await ada.ok(op.Cancel, dates[0]);
  expect((await cy.ok(op.ByInvite, { inviteCode })).id).toBe(dates[0].id);

  await bob.ok(op.Cancel, dates[1]);
  for (const player of [ada, cy]) await ada.ok(op.SetRegular, { id, playerId: player.id });
  await ada.ok(op.SetRegular, { id, playerId: dee.id, isRegular: false });
  await bob.ok(op.Reinstate, dates[1]);
  expect(await lineOf(bob, dates[1])).toEqual([idsOf([dee, bob]), []]);
});

test("a private series that is handed on whole still opens its dates", async () => {
  const [ada, bob, cy] = await hall.players(3);
  const { id, dates } = await openSeries(ada, 3, SECRET);
  await ada.ok(op.AddPlayer, { id: dates[1].id, playerId: bob.id });
  await ada.ok(op.TransferLater, { id: dates[1].id, playerId: bob.id });
  const { inviteCode } = await bob.ok(op.GetSeries, { id });
  expect(pluck((await cy.ok(op.GetSeries, { id, inviteCode })).sessions, "id")).toEqual(idsOf(dates.slice(1)));
});

test("a code shows nothing to a player who was removed", async () => {
  const [ada, bob] = await hall.players(2);
  const { id } = await openNight(ada, SECRET);
  const { inviteCode } = await ada.ok(op.InviteCode, { id });
  await bob.ok(op.Join, { id, inviteCode });
  await ada.ok(op.RemovePlayer, { id, playerId: bob.id });
  for (const query of [op.GetNight, op.ByInvite, op.ListingByInvite])
    expect(await bob.ok(query, { id, inviteCode })).toBeNull();
  expect(await bob.outcome(op.Join, { id, inviteCode })).toBe("FORBIDDEN");
  expect(await bob.outcome(`mutation { setReply(sessionId: ${id}, inviteCode: "${inviteCode}") { title } }`)).toBe(
    "FORBIDDEN",
  );
});

test("a series' code hides the date that a player was removed from, and all after a removal from the series", async () => {
  const [ada, bob] = await hall.players(2);
  const { id, dates } = await openSeries(ada, 3, SECRET);
  const { inviteCode } = await ada.ok(op.GetSeries, { id });
  await bob.ok(op.Join, { id: dates[0].id, inviteCode });
  await ada.ok(op.RemovePlayer, { id: dates[0].id, playerId: bob.id });
  expect(pluck((await bob.ok(op.GetSeries, { id, inviteCode })).sessions, "id")).toEqual(idsOf(dates.slice(1)));
  expect((await bob.ok(op.ByInvite, { inviteCode })).id).toBe(dates[1].id);

  await ada.ok(op.RemoveFromLater, { id: dates[2].id, playerId: bob.id });
  expect(await bob.ok(op.GetSeries, { id, inviteCode })).toBeNull();
  for (const query of [op.GetNight, op.ByInvite])
    expect(await bob.ok(query, { id: dates[1].id, inviteCode })).toBeNull();
});

test("a series that turns private and then public leaves a date that is private by itself so", async () => {
  const [ada, bob] = await hall.players(2);
  const { dates } = await openSeries(ada, 3);
  await ada.ok(op.UpdateSession, { id: dates[1].id, input: SECRET });
  for (const visibility of ["PRIVATE", "PUBLIC"])
    await ada.ok(op.UpdateSeries, { id: dates[0].id, input: { visibility } });
  expect(await bob.ok(op.GetNight, dates[1])).toBeNull();
  expect((await bob.ok(op.GetNight, dates[2])).visibility).toBe("PUBLIC");
  const preview = await ada.ok(`{ previewSeriesChange(fromSessionId: ${dates[0].id}) { keepsVisibility } }`);
  expect(preview.map(({ keepsVisibility }) => keepsVisibility)).toEqual([false, true, false]);
});
