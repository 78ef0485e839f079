import { parse } from "csv-parse/sync";
import { expect, test } from "vitest";
import { DAY, HOUR, MINUTE } from "../../src/common/clock.ts";
import { pluck } from "../support/client.ts";
import { idsOf, kindsOf, lineOf, newsOf, openNight } from "../support/club.ts";
import * as op from "../support/generated/operations.ts";
import { game, PASSWORD, useHall } from "../support/hall.ts";

const hall = useHall();
const listed = async (viewer, filter) => pluck(await viewer.ok(op.Sessions, { filter }), "id");

test("an open night has a stand-in game, which no list shows and no one can change", async () => {
  const admin = await hall.admin();
  const { id, game: standIn } = await openNight(admin);
  expect(await admin.ok(op.GetNight, { id })).toMatchObject({ hasGame: false, displayName: "Open night" });
  for (const filter of [{}, { name: "open night" }, { isBuiltIn: false }, { ids: [standIn.id] }])
    expect(pluck(await admin.ok(op.Games, { filter }), "id")).not.toContain(standIn.id);
  expect(await listed(admin, { gameName: "open night" })).toEqual([]);
  expect(await admin.outcome(op.UpdateGame, { id: standIn.id, input: { name: "Mine" } })).toBe("NOT_FOUND");

  const real = await admin.ok(op.CreateGame, game());
  expect(real.id).toBe("4");
  for (const [gameId, expected] of [
    [standIn.id, standIn],
    [real.id, real],
    [null, standIn],
  ])
    expect((await admin.ok(op.UpdateSession, { id, input: { gameId } })).game.id).toBe(expected.id);
});

test("guests take seats within the limit, never jump the line, and each frees one seat as they leave", async () => {
  const [ada, bob, cy, dee, eve, fay] = await hall.players(6);
  const { id } = await openNight(ada, { capacity: 4, guestsPerPlayer: 2 });
  expect(await bob.outcome(op.AddGuest, { id })).toBe("CONFLICT");
  await bob.ok(op.Join, { id });
  await bob.ok(op.AddGuest, { id, name: "Mum" });
  expect(await bob.ok(op.AddGuest, { id, name: "Dad" })).toMatchObject({
    playerCount: 4,
    guests: [{ name: "Mum", broughtBy: { id: bob.id } }, { name: "Dad" }],
  });
  expect(await bob.outcome(op.AddGuest, { id })).toBe("CONFLICT");
  for (const player of [cy, dee, eve, fay]) await player.ok(op.Wait, { id });
  expect(await ada.outcome(op.AddGuest, { id })).toBe("SESSION_FULL");
  expect(await ada.outcome(op.UpdateSession, { id, input: { capacity: 3 } })).toBe("BAD_USER_INPUT capacity");
  expect((await ada.ok(op.UpdateSession, { id, input: { guestsPerPlayer: 0 } })).playerCount).toBe(4);
  await bob.ok(op.Leave, { id });
  expect(await lineOf(ada, { id })).toEqual([idsOf([ada, cy, dee, eve]), [fay.id]]);
});

test("a guest is removed by their member or a host, and goes with a member who leaves a session with room", async () => {
  const [ada, bob, cy] = await hall.players(3);
  const { id } = await openNight(ada, { capacity: 9, guestsPerPlayer: 3 });
  await bob.ok(op.Join, { id });
  for (const name of ["One", "Two"]) await bob.ok(op.AddGuest, { id, name });
  const { guests } = await bob.ok(op.AddGuest, { id, name: "Three" });
  expect(await cy.outcome(op.RemoveGuest, guests[0])).toBe("FORBIDDEN");
  await bob.ok(op.RemoveGuest, guests[0]);
  expect(await bob.outcome(op.RemoveGuest, guests[0])).toBe("NOT_FOUND");
  await ada.ok(op.RemoveGuest, guests[1]);
  expect(await kindsOf(bob)).toEqual(["ROSTER_CHANGED"]);
  expect((await bob.ok(op.Leave, { id })).playerCount).toBe(1);
});

test("a co-host runs a private session with no seat, and only the owner deletes, transfers and appoints", async () => {
  const [ada, bob, cy, dee] = await hall.players(4);
  const { id } = await openNight(ada, { visibility: "PRIVATE" });
  for (const { id: playerId } of [bob, dee]) await ada.ok(op.SetCohost, { id, playerId });
  expect(await bob.ok(op.GetNight, { id })).toMatchObject({ viewerCanManage: true, inviteCode: expect.any(String) });
  expect(await listed(bob, { ids: [id] })).toEqual([id]);
  expect(pluck((await bob.ok(op.SessionsOfPlayer, bob)).sessions, "id")).toEqual([id]);
  const withCy = { id, playerId: cy.id };
  await bob.ok(op.UpdateSession, { id, input: { title: "Ours" } });
  await bob.ok(op.AddPlayer, withCy);
  for (const operation of [op.DeleteSession, op.Transfer, op.SetCohost])
    expect(await bob.outcome(operation, withCy)).toBe("FORBIDDEN");
  expect(await bob.outcome(op.RemovePlayer, { id, playerId: dee.id })).toBe("FORBIDDEN");
  expect(await bob.outcome(op.RemovePlayer, { id, playerId: ada.id })).toBe("CONFLICT");
  for (const operation of [op.RemovePlayer, op.Cancel, op.Reinstate]) await bob.ok(operation, withCy);

  await dee.ok(op.SetCohost, { id, playerId: dee.id, isCohost: false });
  expect([await dee.ok(op.GetNight, { id }), await listed(dee, { ids: [id] })]).toEqual([null, []]);
  await ada.ok(op.AddPlayer, withCy);
  await ada.ok(op.DeleteAccount, { password: PASSWORD });
  expect(await cy.ok(op.GetNight, { id })).toMatchObject({ owner: { id: bob.id }, cohosts: [] });
});

test("an owner sits out, addSeat makes room for one, and someone who was made owner can step down", async () => {
  const [ada, bob, cy, dee] = await hall.players(4);
  const { id } = await openNight(ada, { capacity: 1 });
  for (const player of [bob, cy]) await player.ok(op.Wait, { id });
  expect(await bob.outcome(op.SitOut, { id })).toBe("FORBIDDEN");
  expect(await ada.ok(op.SitOut, { id })).toMatchObject({
    owner: { id: ada.id },
    players: { nodes: [{ id: bob.id }] },
  });
  expect((await ada.ok(op.AddWithSeat, { id, playerId: dee.id })).capacity).toBe(2);
  expect(await lineOf(ada, { id })).toEqual([idsOf([bob, dee]), [cy.id]]);

  await ada.ok(op.Transfer, { id, playerId: dee.id });
  expect((await dee.ok(op.StepDown, { id })).owner.id).toBe(bob.id);
  expect(await lineOf(ada, { id })).toEqual([idsOf([bob, cy]), []]);
  await bob.ok(op.StepDown, { id });
  expect(await cy.ok(op.StepDown, { id })).toBeNull();
  expect(await ada.ok(op.GetNight, { id })).toBeNull();
});

test("removal ends guests, co-hosting, votes, replies and commenting, also for someone with no seat", async () => {
  const [ada, bob, heckler] = await hall.players(3);
  const { id } = await openNight(ada, { guestsPerPlayer: 1 });
  const poll = await ada.ok(op.CreatePoll, {
    input: { title: "When?", sessionId: id, options: [{ startsAt: hall.in(DAY) }] },
  });
  await ada.ok(op.SetCohost, { id, playerId: bob.id });
  for (const operation of [op.Join, op.AddGuest]) await bob.ok(operation, { id });
  await bob.ok(op.Vote, poll.options[0]);
  const comment = await heckler.ok(op.PostComment, { id });
  for (const player of [bob, heckler]) {
    await ada.ok(op.RemovePlayer, { id, playerId: player.id });
    for (const operation of [op.Join, op.AddGuest, op.PostComment, op.SetReply, op.Cancel])
      expect(await player.outcome(operation, { id, reply: "MAYBE" })).toBe("FORBIDDEN");
    expect(await player.outcome(op.Vote, poll.options[0])).toBe("FORBIDDEN");
  }
  expect(await heckler.outcome(op.EditComment, comment)).toBe("FORBIDDEN");
  expect(await ada.outcome(op.SetCohost, { id, playerId: bob.id })).toBe("CONFLICT");
  expect(await bob.ok(op.GetNight, { id })).toMatchObject({
    playerCount: 1,
    guests: [],
    cohosts: [],
    viewerWasRemoved: true,
    viewerCanComment: false,
  });
  expect((await ada.ok(op.GetPoll, poll)).options[0].votes).toEqual([]);
});

test("cancelling keeps the roster, stops joins, promotion and reminders, and tells each player once", async () => {
  const [ada, seated, waiting, maybe, absent] = await hall.players(5);
  const { id } = await openNight(ada, { capacity: 2, title: "Quiz" });
  for (const player of [seated, waiting]) await player.ok(op.Wait, { id });
  await maybe.ok(op.SetReply, { id, reply: "MAYBE" });
  await absent.ok(op.SetReply, { id, reply: "CANNOT_COME" });
  expect(await seated.outcome(op.Cancel, { id })).toBe("FORBIDDEN");
  for (const reason of ["Snow", "Again"])
    expect(await ada.ok(op.Cancel, { id, reason })).toMatchObject({
      isCancelled: true,
      cancelReason: "Snow",
      playerCount: 2,
    });
  for (const player of [seated, waiting, maybe])
    expect(await newsOf(player)).toEqual([expect.stringMatching(/^SESSION_CANCELLED “Quiz” .* The reason: “Snow”$/)]);
  expect(await newsOf(absent)).toEqual([]);

  expect((await seated.ok(op.Leave, { id })).state).toBe("CLOSED");
  for (const operation of [op.Join, op.Wait]) expect(await maybe.outcome(operation, { id })).toBe("CONFLICT");
  expect(await lineOf(ada, { id })).toEqual([[ada.id], [waiting.id]]);
  for (const [filter, expected] of [
    [{}, []],
    [{ includeCancelled: true }, [id]],
    [{ includeCancelled: true, state: "OPEN" }, []],
  ])
    expect(await listed(ada, { ...filter, ownerId: ada.id })).toEqual(expected);
  for (const player of [ada, waiting, maybe, absent])
    expect(await listed(player, { viewerTakesPart: true, includeCancelled: true })).toEqual(
      player === absent ? [] : [id],
    );
  hall.advance(DAY + HOUR);
  await hall.runWorkers();
  expect(await newsOf(ada)).toEqual([]);

  expect(await ada.ok(op.Reinstate, { id })).toMatchObject({ isCancelled: false, cancelReason: null, playerCount: 2 });
  hall.advance(22 * HOUR);
  await hall.runWorkers();
  expect(await kindsOf(waiting)).toEqual(["SEATED", "SESSION_CHANGED", "REMINDER"]);
  await ada.ok(op.Cancel, { id });
  await ada.ok(op.DeleteSession, { id });
  expect(await kindsOf(waiting)).toEqual(["SESSION_CANCELLED"]);
});

test("a reply holds no seat, joining clears it, and it does not outlast a session's turning private", async () => {
  const [ada, bob] = await hall.players(2);
  const { id } = await openNight(ada);
  const maybe = { id, reply: "MAYBE" };
  expect(await bob.ok(op.SetReply, maybe)).toMatchObject({
    playerCount: 1,
    viewerReply: "MAYBE",
    maybes: { nodes: [{ id: bob.id }] },
  });
  await bob.ok(op.Join, { id });
  expect(await bob.ok(op.SetReply, { id })).toMatchObject({ playerCount: 2, viewerReply: null, maybes: { nodes: [] } });
  expect(await bob.outcome(op.SetReply, maybe)).toBe("CONFLICT");
  expect((await bob.ok(op.SetReply, { ...maybe, giveUpSeat: true })).playerCount).toBe(1);
  await ada.ok(op.UpdateSession, { id, input: { visibility: "PRIVATE" } });
  expect(await bob.ok(op.GetNight, { id })).toBeNull();
});

test("hosts mark absentees after the start, and only they and that player see it", async () => {
  const [ada, bob, cy, stranger] = await hall.players(4);
  const { id } = await openNight(ada, { startsAt: hall.in(2 * HOUR) });
  for (const player of [bob, cy]) await player.ok(op.Join, { id });
  const mark = { id, playerId: bob.id };
  expect(await ada.outcome(op.SetAttendance, mark)).toBe("CONFLICT");
  hall.advance(DAY);
  expect(await cy.outcome(op.SetAttendance, mark)).toBe("FORBIDDEN");
  expect(await ada.outcome(op.SetAttendance, { id, playerId: stranger.id })).toBe("CONFLICT");
  await ada.ok(op.SetAttendance, mark);
  for (const [viewer, expected] of [
    [ada, [bob.id]],
    [bob, [bob.id]],
    [cy, []],
  ])
    expect(idsOf((await viewer.ok(op.GetNight, { id })).absentees)).toEqual(expected);
  expect((await ada.ok(op.SetAttendance, { ...mark, attended: true })).absentees).toEqual([]);
});

test("the roster's CSV is for hosts, and holds no formula", async () => {
  const [ada, bob] = await hall.players(2);
  const { id } = await openNight(ada, { capacity: 2, guestsPerPlayer: 1 });
  await ada.ok(op.UpdateProfile, { input: { name: 'Ada, "the first"; =1' } });
  await ada.ok(op.AddGuest, { id, name: "=SUM(A1)" });
  await bob.ok(op.Wait, { id });
  expect(parse((await ada.ok(op.RosterCsv, { id })).rosterCsv)).toEqual([
    ["name", "username", "status", "guest of", "absent"],
    ['Ada, "the first"; =1', ada.username, "seated", "", ""],
    ["'=SUM(A1)", "", "guest", ada.username, ""],
    [bob.username, bob.username, "waiting", "", ""],
  ]);
  expect((await bob.ok(op.RosterCsv, { id })).rosterCsv).toBeNull();
});

test("clashes and overlapping lists count what still runs, and a title is found as other texts are", async () => {
  const [ada, bob] = await hall.players(2);
  const at = (hours, fields = {}) => openNight(ada, { startsAt: hall.in(hours * HOUR), ...fields });
  const [early, wanted, adjacent, cancelled] = [
    await at(10, { title: "Café 100%" }),
    await at(12),
    await at(15),
    await at(13),
  ];
  for (const session of [early, adjacent, cancelled]) await bob.ok(op.Join, session);
  await ada.ok(op.Cancel, cancelled);
  expect(idsOf((await bob.ok(op.GetNight, wanted)).viewerClashes)).toEqual([early.id]);

  const span = { ownerId: ada.id, from: hall.in(12 * HOUR), to: hall.in(15 * HOUR) };
  expect(await listed(bob, span)).toEqual([wanted.id]);
  expect(await listed(bob, { ...span, overlapping: true })).toEqual(idsOf([early, wanted]));
  expect([await listed(bob, { title: "CAFE" }), await listed(bob, { title: "%" })]).toEqual([[early.id], []]);
});

test("hosts are reminded with no seat, and someone seated after the hour's reminder gets one of their own", async () => {
  const [ada, cohost, early, late, promoted] = await hall.players(5);
  const { id } = await openNight(ada, { capacity: 2, ownerTakesSeat: false, startsAt: hall.in(2 * HOUR) });
  await ada.ok(op.SetCohost, { id, playerId: cohost.id });
  hall.advance(HOUR + MINUTE);
  await early.ok(op.Join, { id });
  await hall.runWorkers();
  for (const player of [late, promoted]) await player.ok(op.Wait, { id });
  await early.ok(op.Leave, { id });
  await hall.runWorkers();
  const kinds = await Promise.all([ada, cohost, early, late, promoted].map(kindsOf));
  expect(kinds.map((own) => own.filter((kind) => kind === "REMINDER").length)).toEqual([1, 1, 1, 1, 1]);
});

test("a member's data holds what they did at the club, and their account takes it along", async () => {
  const [ada, bob] = await hall.players(2);
  const { id } = await openNight(ada, { guestsPerPlayer: 1, startsAt: hall.in(HOUR) });
  await ada.ok(op.SetCohost, { id, playerId: bob.id });
  for (const operation of [op.Join, op.AddGuest, op.PostComment]) await bob.ok(operation, { id });
  const poll = await bob.ok(op.CreatePoll, { input: { title: "Next?", options: [{ gameId: "1" }] } });
  await bob.ok(op.Vote, poll.options[0]);
  expect(JSON.parse(await bob.ok("{ myData }"))).toMatchObject({
    guests: [{ name: "Guest" }],
    cohostedSessions: [{ id: Number(id) }],
    comments: [{ text: "Hello" }],
    polls: [{ title: "Next?" }],
    votes: [{ answer: "YES" }],
  });
  hall.advance(DAY);
  await bob.ok(op.DeleteAccount, { password: PASSWORD });
  expect(await ada.ok(op.GetNight, { id })).toMatchObject({
    playerCount: 1,
    guests: [],
    comments: { nodes: [{ author: null }] },
  });
  expect((await hall.db.session.findUnique({ where: { id: Number(id) } })).cohostIds).toEqual([]);
  expect(await ada.ok(op.GetPoll, poll)).toMatchObject({ author: null, options: [{ votes: [] }] });
  expect((await newsOf(ada)).join()).not.toContain(bob.username);
});
