import fc from "fast-check";
import { beforeAll, expect, test } from "vitest";
import { DAY } from "../../src/common/clock.ts";
import { pluck, tally } from "../support/client.ts";
import * as op from "../support/generated/operations.ts";
import { openSession, PASSWORD, useHall } from "../support/hall.ts";

const hall = useHall();
let owner;
beforeAll(async () => {
  owner = await hall.player();
});

const ids = (...players) => players.map(({ id }) => id);

async function line({ id }) {
  const { players, waitlist } = await owner.ok(op.GetLine, { id });
  return { seated: pluck(players, "id"), waiting: pluck(waitlist, "id") };
}

async function fullSession() {
  const session = await openSession(owner, { capacity: 2 });
  const players = await hall.players(4);
  const positions = [];
  for (const player of players) positions.push((await player.ok(op.Wait, session)).viewerWaitlistPosition);
  expect(positions).toEqual([null, 1, 2, 3]);
  return [session, ...players];
}

test("capacity 2 to 4 with three waiting seats the first two, and tells them", async () => {
  const [session, a, b, c, d] = await fullSession();
  expect(await owner.ok(op.UpdateSession, { id: session.id, input: { capacity: 4 } })).toMatchObject({
    playerCount: 4,
    state: "CLOSED",
  });
  expect(await line(session)).toEqual({ seated: ids(owner, a, b, c), waiting: ids(d) });
  expect(
    await Promise.all([a, b, c, d].map(async (player) => pluck(await player.ok(op.Notifications), "kind"))),
  ).toEqual([[], ["SEATED"], ["SEATED"], []]);
  expect((await d.ok(op.Wait, session)).viewerWaitlistPosition).toBe(1);
  expect(pluck(await d.ok(op.Sessions, { filter: { viewerIsWaiting: true } }), "id")).toEqual([session.id]);
});

test.each([
  ["leaving", (session, player) => player.ok(op.Leave, session)],
  ["removal", ({ id }, player) => owner.ok(op.RemovePlayer, { id, playerId: player.id })],
  ["a deleted account", (_session, player) => player.ok(op.DeleteAccount, { password: PASSWORD })],
])("%s gives the seat to the next in line, not to a newcomer at the same moment", async (_way, free) => {
  const [session, a, b, c, d] = await fullSession();
  const newcomers = await hall.players(3);
  const [, ...outcomes] = await Promise.all([
    free(session, a),
    ...newcomers.map((player) => player.outcome(op.Join, session)),
  ]);
  expect(tally(outcomes)).toEqual({ SESSION_FULL: 3 });
  expect(await line(session)).toEqual({ seated: ids(owner, b), waiting: ids(c, d) });
  expect(pluck(await b.ok(op.Notifications), "kind")).toEqual(["SEATED"]);
});

test("an ended session seats no one until it is moved into the future", async () => {
  const [session, a, b, c, d] = await fullSession();
  hall.advance(DAY);
  await a.ok(op.DeleteAccount, { password: PASSWORD });
  expect(await (await hall.player()).outcome(op.Wait, session)).toBe("CONFLICT");
  expect((await line(session)).waiting).toEqual(ids(b, c, d));
  await owner.ok(op.UpdateSession, { id: session.id, input: { startsAt: hall.in(DAY) } });
  expect(await line(session)).toEqual({ seated: ids(owner, b), waiting: ids(c, d) });
});

test("random steps, some of them at once, keep the lists sound and first come first seated", async () => {
  const players = await hall.players(6);
  const step = fc.record({
    kind: fc.constantFrom("Join", "Wait", "Wait", "Wait", "Leave", "RemovePlayer", "AddPlayer", "UpdateSession"),
    who: fc.nat(5),
    capacity: fc.integer({ min: 1, max: 4 }),
  });
  let promotions = 0;

  const holds = async (rounds) => {
    const { id } = await openSession(owner, { capacity: 2, ownerTakesSeat: false });
    let before = await line({ id });
    for (const round of rounds) {
      const outcomes = await Promise.all(
        round.map(({ kind, who, capacity }) =>
          (["Join", "Wait", "Leave"].includes(kind) ? players[who] : owner).outcome(op[kind], {
            id,
            playerId: players[who].id,
            input: { capacity },
          }),
        ),
      );
      expect(outcomes).not.toContain("INTERNAL_SERVER_ERROR");
      const { capacity, playerCount } = await owner.ok(op.GetSession, { id });
      const { seated, waiting } = await line({ id });
      expect(seated).toHaveLength(playerCount);
      expect(playerCount).toBeLessThanOrEqual(capacity);
      if (waiting.length > 0) expect(playerCount).toBe(capacity);
      expect(waiting.filter((player) => seated.includes(player))).toEqual([]);
      if (round.length === 1) {
        const promoted = seated.filter((player) => before.waiting.includes(player));
        expect(promoted).toEqual(before.waiting.slice(0, promoted.length));
        promotions += promoted.length;
      }
      before = { seated, waiting };
    }
  };

  const rounds = fc.array(fc.oneof(fc.tuple(step), fc.array(step, { minLength: 1, maxLength: 3 })), {
    minLength: 20,
    maxLength: 20,
  });
  await fc.assert(fc.asyncProperty(rounds, holds), { seed: 4, numRuns: 8, endOnFailure: true });
  expect(promotions).toBeGreaterThan(0);
});

test("the seats and the line of a session that has ended are history", async () => {
  const [owner, seated, waiting] = await hall.players(3);
  const { id } = await openSession(owner, { capacity: 2, durationMinutes: 1 });
  for (const player of [seated, waiting]) await player.ok(op.Wait, { id });
  const before = await owner.ok(op.GetLine, { id });
  hall.advance(60_000);
  for (const player of [seated, waiting]) {
    expect(await player.outcome(op.Leave, { id })).toBe("CONFLICT");
    expect(await owner.outcome(op.RemovePlayer, { id, playerId: player.id })).toBe("CONFLICT");
  }
  expect(await owner.ok(op.GetLine, { id })).toEqual(before);
});
