import { beforeAll, expect, test } from "vitest";
import { DAY } from "../../src/common/clock.ts";
import { pluck, tally } from "../support/client.ts";
import * as op from "../support/generated/operations.ts";
import { openSession, PASSWORD, useHall } from "../support/hall.ts";

const hall = useHall();
let admin, bot, owner;
beforeAll(async () => {
  [admin, bot, owner] = [await hall.admin(), await hall.player("usher"), await hall.player()];
  expect((await admin.ok(op.SetRole, { id: bot.id, role: "BOT" })).role).toBe("BOT");
});

const newsOf = async (player) => (await player.ok("{ notifications { nodes { kind text } } }")).nodes.toReversed();
const seat = ({ id }, player) => ({ id, player: player.id });

test("a bot seats, queues and unseats members, who are told who did it and may come back", async () => {
  const [ada, bob] = await hall.players(2);
  const session = await openSession(owner, { capacity: 2, title: "Catan" });
  for (let round = 0; round < 2; round++) {
    expect(await bot.ok(op.JoinFor, seat(session, ada))).toEqual({ playerCount: 2, viewerIsSeated: false });
    await bot.ok(op.WaitFor, seat(session, bob));
  }
  for (let round = 0; round < 2; round++) await bot.ok(op.LeaveFor, seat(session, ada));
  expect(pluck((await owner.ok(op.GetSession, session)).players, "id")).toEqual([owner.id, bob.id]);

  const byBot = expect.stringMatching(/“Catan”.* usher did this for you\.$/);
  expect(await newsOf(ada)).toEqual([
    { kind: "SEATED", text: byBot },
    { kind: "LEFT", text: byBot },
  ]);
  expect(await newsOf(bob)).toEqual([
    { kind: "WAITLISTED", text: byBot },
    { kind: "SEATED", text: expect.not.stringContaining("usher") },
  ]);
  expect(await ada.outcome(op.Wait, session)).toBe("OK");
});

test("no one else may act for a player, and a bot has no other powers", async () => {
  const [ada, session] = [await hall.player(), await openSession(owner)];
  for (const action of [op.JoinFor, op.WaitFor, op.LeaveFor])
    for (const caller of [owner, ada]) expect(await caller.outcome(action, seat(session, ada))).toBe("FORBIDDEN");
  expect(await bot.outcome(op.AddPlayer, { id: session.id, playerId: ada.id })).toBe("FORBIDDEN");
  expect(await bot.outcome(op.SetRole, { id: ada.id, role: "BOT" })).toBe("FORBIDDEN");
  expect((await bot.ok(op.GetPlayer, ada)).email).toBeNull();
});

test("the member's own rules hold, for a bot and for an admin", async () => {
  const [removed, suspended, late] = await hall.players(3);
  const session = await openSession(owner, { capacity: 2 });
  await removed.ok(op.Join, session);
  await owner.ok(op.RemovePlayer, { id: session.id, playerId: removed.id });
  await admin.ok(op.SetSuspended, suspended);
  await admin.ok(op.Join, session);
  for (const proxy of [bot, admin]) {
    expect(await proxy.outcome(op.WaitFor, seat(session, removed))).toBe("FORBIDDEN");
    expect(await proxy.outcome(op.WaitFor, seat(session, suspended))).toBe("CONFLICT");
    expect(await proxy.outcome(op.WaitFor, seat(session, { id: "99999" }))).toBe("NOT_FOUND");
    expect(await proxy.outcome(op.JoinFor, seat(session, late))).toBe("SESSION_FULL");
    expect(await proxy.outcome(op.LeaveFor, seat(session, owner))).toBe("CONFLICT");
  }
  hall.advance(DAY);
  expect(await bot.outcome(op.WaitFor, seat(session, late))).toBe("CONFLICT");
});

test("a private session is closed to a bot's proxy, and an admin needs its code for a newcomer", async () => {
  const [ada, session] = [await hall.player(), await openSession(owner, { visibility: "PRIVATE" })];
  const { inviteCode } = await owner.ok(op.ResetInvite, session);
  expect(await bot.outcome(op.JoinFor, seat(session, ada))).toBe("NOT_FOUND");
  expect(await bot.outcome(op.JoinFor, { ...seat(session, ada), inviteCode })).toBe("FORBIDDEN");
  expect(await admin.outcome(op.JoinFor, seat(session, ada))).toBe("NOT_FOUND");
  expect(await admin.outcome(op.JoinFor, { ...seat(session, ada), inviteCode })).toBe("OK");
  await bot.ok(op.Join, { id: session.id, inviteCode });
  expect(await bot.outcome(op.LeaveFor, seat(session, ada))).toBe("FORBIDDEN");
  expect(await admin.ok(op.LeaveFor, seat(session, ada))).toEqual({ playerCount: 2 });
});

test("a bot and the members themselves race for seats, and none is overbooked", async () => {
  const [players, session] = [await hall.players(10), await openSession(owner, { capacity: 4 })];
  const attempts = players.map(async (player) =>
    (await Promise.all([bot.outcome(op.JoinFor, seat(session, player)), player.outcome(op.Join, session)])).join(),
  );
  expect(tally(await Promise.all(attempts))).toEqual({ "OK,OK": 3, "SESSION_FULL,SESSION_FULL": 7 });
});

test("a deleted bot's name leaves the notifications, and the seats stay", async () => {
  const [ada, gone, session] = [await hall.player(), await hall.player(undefined, "BOT"), await openSession(owner)];
  await gone.ok(op.JoinFor, seat(session, ada));
  expect(await newsOf(ada)).toHaveLength(1);
  await gone.ok(op.DeleteAccount, { password: PASSWORD });
  expect([await newsOf(ada), (await ada.ok(op.GetSession, session)).viewerIsSeated]).toEqual([[], true]);
});
