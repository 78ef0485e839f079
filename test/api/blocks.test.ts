import { expect, test } from "vitest";
import * as op from "../support/generated/operations.ts";
import { DAY } from "../../src/common/clock.ts";
import { pluck } from "../support/client.ts";
import { kindsOf, lineOf, openNight, openSeries } from "../support/club.ts";
import { postQuest, useHall } from "../support/hall.ts";
import { addGame, logPlay, ranked } from "../support/plays.ts";

const hall = useHall();

/** The refusal's code, after a check that it gives nothing away. */
async function refusalOf(client, ...step) {
  const { errors } = await client.send(...step);
  expect(JSON.stringify(errors)).not.toMatch(/block/i);
  return errors[0].extensions.reason;
}

test("the blocked cannot seat, appoint or name the blocker, until the block is lifted", async () => {
  const [ada, troll] = [await hall.player(), await hall.player(undefined, "BOT")];
  const [{ id: seriesId, dates }, shared, gameId] = [
    await openSeries(troll, 2),
    await openNight(troll),
    await addGame(troll),
  ];
  await ada.ok(op.Join, shared);
  const earlier = await logPlay(troll, { gameId, results: ranked(troll, ada) });
  await logPlay(troll, { gameId, results: [{ name: "Sam" }] });
  expect(await ada.ok(op.Block, troll)).toEqual({ blockedPlayers: [{ id: troll.id }] });

  const named = { id: dates[0].id, playerId: ada.id };
  const steps = [
    [op.AddPlayer, named],
    [op.JoinFor, { id: dates[1].id, player: ada.id }],
    [op.SetCohost, named],
    [op.SetRegular, { id: seriesId, playerId: ada.id, isRegular: true }],
    [op.Transfer, { ...named, id: shared.id }],
    [op.LogPlay, { input: { gameId, results: ranked(ada) } }],
    [op.EditPlay, { id: earlier.id, input: { results: ranked(ada, troll) } }],
    [op.LinkPlainName, { name: "Sam", id: ada.id }],
  ];
  for (const step of steps) expect(await refusalOf(troll, ...step)).toBe("PLAYER_UNAVAILABLE");
  expect(JSON.parse(await troll.ok("{ myData }")).blocks).toEqual([]);
  expect(await troll.ok("{ account { blockedPlayers { id } } }")).toEqual({ blockedPlayers: [] });

  await ada.ok(op.Block, { id: troll.id, isBlocked: false });
  for (const step of steps) await troll.ok(...step);
});

test("nor by extending a series, closing a poll or stepping down", async () => {
  const [ada, bob, troll] = await hall.players(3);
  const { id, dates } = await openSeries(troll, 1);
  for (const { id: playerId } of [ada, bob]) await troll.ok(op.SetRegular, { id, playerId, isRegular: true });
  const poll = await troll.ok(op.CreatePoll, { input: { title: "When?", options: [{ startsAt: hall.in(DAY) }] } });
  for (const voter of [ada, bob]) await voter.ok(op.Vote, poll.options[0]);
  await ada.ok(op.Block, troll);

  const [added] = await troll.ok(op.Extend, { id, count: 1 });
  expect(await lineOf(troll, added)).toEqual([[troll.id, bob.id], []]);
  const { session } = await troll.ok(op.ClosePoll, { id: poll.id, optionId: poll.options[0].id });
  expect(await lineOf(troll, session)).toEqual([[bob.id], []]);
  await troll.ok(op.StepDown, { id: dates[0].id, andLater: true });
  expect((await bob.ok(op.GetSession, dates[0])).owner.id).toBe(bob.id);
});

test("the blocked cannot join what the blocker hosts, by any way, unless the blocker adds them", async () => {
  const [ada, bob, troll, bot] = [...(await hall.players(3)), await hall.player(undefined, "BOT")];
  const [{ id: seriesId, dates }, cohosted] = [await openSeries(ada, 1), await openSeries(bob, 2)];
  await bob.ok(op.SetCohost, { id: cohosted.dates[0].id, playerId: ada.id });
  await ada.ok(op.Block, troll);
  for (const { id } of [dates[0], cohosted.dates[0]]) {
    for (const operation of [op.Join, op.Wait, op.SetReply])
      expect(await refusalOf(troll, operation, { id, reply: "MAYBE" })).toBe("CANNOT_JOIN");
    expect(await refusalOf(bot, op.JoinFor, { id, player: troll.id })).toBe("PLAYER_UNAVAILABLE");
  }
  expect(await refusalOf(troll, op.JoinSeries, { id: seriesId })).toBe("CANNOT_JOIN");
  await troll.ok(op.JoinSeries, cohosted);
  expect([await lineOf(bob, cohosted.dates[0]), await lineOf(bob, cohosted.dates[1])]).toEqual([
    [[bob.id], []],
    [[bob.id, troll.id], []],
  ]);
  expect(await ada.outcome(op.AddPlayer, { id: dates[0].id, playerId: troll.id })).toBe("OK");
});

test("of all that the blocked does, the blocker hears only news of a session with their seat", async () => {
  const [ada, troll] = await hall.players(2);
  const [seat, maybe, gameId] = [await openNight(troll), await openNight(troll), await addGame(troll)];
  await ada.ok(op.Join, seat);
  await ada.ok(op.SetReply, { id: maybe.id, reply: "MAYBE" });
  await ada.ok(op.SetShelf, { id: gameId, wants: true });
  const poll = await troll.ok(op.CreatePoll, { input: { title: "When?", options: [{ startsAt: hall.in(DAY) }] } });
  await ada.ok(op.Vote, poll.options[0]);
  const [quest, play] = [await postQuest(ada), await logPlay(ada, { gameId, results: ranked(troll) })];
  await ada.ok(op.Block, troll);

  await openNight(troll, { gameId });
  await troll.ok(op.ClosePoll, poll);
  await troll.ok(op.Take, quest);
  await troll.ok(op.DisownPlay, play);
  for (const { id } of [seat, maybe]) {
    await troll.ok(op.PostComment, { id });
    await troll.ok(op.Announce, { sessionId: id, pinnedUntil: hall.in(DAY) });
    await troll.ok(op.Cancel, { id });
  }
  expect(await kindsOf(ada)).toEqual(["ANNOUNCEMENT", "SESSION_CANCELLED"]);
  expect((await ada.ok(op.Announcements, { isPinned: true })).nodes).toEqual([]);
});

test("a member can keep others from listing their coming sessions, by any filter", async () => {
  const [ada, bob, admin] = [await hall.player("hidden-ada"), await hall.player(), await hall.admin()];
  const past = await openNight(ada);
  hall.advance(3 * DAY);
  const coming = await openNight(ada);
  await ada.ok(op.UpdateProfile, { input: { hidesComingSessions: true } });
  expect(await ada.ok("{ account { hidesComingSessions } }")).toEqual({ hidesComingSessions: true });
  for (const [viewer, sessions] of [
    [bob, [past]],
    [ada, [past, coming]],
    [admin, [past, coming]],
  ]) {
    const ids = sessions.map(({ id }) => id);
    for (const filter of [{ playerId: ada.id }, { ownerId: ada.id }, { username: "hidden-ada" }])
      expect(pluck(await viewer.ok(op.Sessions, { filter }), "id")).toEqual(ids);
    expect(pluck((await viewer.ok(op.SessionsOfPlayer, ada)).sessions, "id")).toEqual(ids);
  }
  expect(await lineOf(bob, coming)).toEqual([[ada.id], []]);
});
