import fc from "fast-check";
import { beforeAll, expect, test } from "vitest";
import { DAY } from "../../src/common/clock.ts";
import { INVARIANTS } from "../faults/invariants.ts";
import { Client, pluck, tally } from "../support/client.ts";
import { idsOf, lineOf, openNight, openSeries } from "../support/club.ts";
import { postgresUrl } from "../support/databases.ts";
import * as op from "../support/generated/operations.ts";
import { PASSWORD, useHall } from "../support/hall.ts";

// On PostgreSQL, the requests of each race alternate between two servers. The embedded database has only one.
const hall = useHall();
let owner, crowd;
beforeAll(async () => ([owner, ...crowd] = await hall.players(13)));

async function startRacing() {
  const servers = [hall, postgresUrl ? await hall.twin() : hall];
  return (requests) =>
    Promise.all(
      requests.map(([{ token }, ...request], index) => new Client(servers[index % 2], token).outcome(...request)),
    );
}

async function expectExactSeats() {
  for (const [name, rows] of Object.entries(INVARIANTS))
    expect(await hall.db.$queryRawUnsafe(`SELECT id FROM ${rows}`), name).toEqual([]);
}

test("guests and members race for the last seats", async () => {
  const race = await startRacing();
  for (let round = 0; round < 4; round++) {
    const { id } = await openNight(owner, { capacity: 7, guestsPerPlayer: 1, ownerTakesSeat: false });
    const [members, newcomers] = [crowd.slice(0, 4), crowd.slice(4, 8)];
    for (const member of members) await member.ok(op.Join, { id });
    const outcomes = await race(
      members.flatMap((member, index) => [
        [member, op.AddGuest, { id }],
        [member, op.AddGuest, { id }],
        [newcomers[index], op.Join, { id }],
      ]),
    );
    expect(tally(outcomes).OK).toBe(3);
    const { playerCount, guests } = await owner.ok(op.GetNight, { id });
    expect([playerCount, new Set(guests.map(({ broughtBy }) => broughtBy.id)).size]).toEqual([7, guests.length]);
  }
  await expectExactSeats();
});

test("members race for a table's last seats and the night's, and one for two tables", async () => {
  const race = await startRacing();
  for (let round = 0; round < 4; round++) {
    const night = await openNight(owner, { capacity: 5, ownerTakesSeat: false });
    const tables = [];
    while (tables.length < 2)
      tables.push(await owner.ok(op.OpenTable, { id: night.id, input: { capacity: 3, hostTakesSeat: false } }));
    const outcomes = await race(crowd.map((member, index) => [member, op.JoinTable, tables[index % 4 < 2 ? 0 : 1]]));
    expect(tally(outcomes)).toEqual({ OK: 5, SESSION_FULL: 7 });
    expect((await owner.ok(op.GetTables, night)).playersWithoutTable.nodes).toEqual([]);
    const members = crowd.filter((_, index) => outcomes[index] === "OK");
    const moves = members.flatMap((member) => tables.map((table) => [member, op.JoinTable, table]));
    const mixed = await race([
      ...moves,
      [members[0], op.Leave, night],
      [owner, op.RemovePlayer, { id: night.id, playerId: members[1].id }],
    ]);
    expect(["OK", "SESSION_FULL", "FORBIDDEN"]).toEqual(expect.arrayContaining([...new Set(mixed)]));
    await expectExactSeats();
  }
});

test("regulars who join while the series is extended have one order in every date", async () => {
  const race = await startRacing();
  const { id } = await openSeries(owner, 3, { capacity: 5 });
  const requests = crowd.map((player) => [player, op.JoinSeries, { id }]);
  for (const place of [3, 8]) requests.splice(place, 0, [owner, op.Extend, { id, count: 2 }]);
  expect(tally(await race(requests))).toEqual({ OK: requests.length });
  const { regulars, sessions } = await owner.ok(op.GetSeries, { id });
  const order = [owner.id, ...pluck(regulars, "id")];
  expect(new Set(pluck(sessions, "startsAt")).size).toBe(7);
  for (const date of sessions.nodes) expect(await lineOf(owner, date)).toEqual([order.slice(0, 5), order.slice(5)]);
});

test("everyone who got in before a cancellation is told once, and no one gets in after it", async () => {
  const race = await startRacing();
  for (let round = 0; round < 4; round++) {
    const session = await openNight(owner, { ownerTakesSeat: false });
    const joins = crowd.map((player) => [player, op.Wait, session]);
    const cancels = [
      [owner, op.Cancel, session],
      [owner, op.Cancel, session],
    ];
    const outcomes = await race(joins.toSpliced(3 * round, 0, ...cancels));
    const inside = crowd.filter((_, index) => outcomes.toSpliced(3 * round, 2)[index] === "OK");
    expect(outcomes.filter((outcome) => outcome !== "OK")).toEqual(
      Array(crowd.length - inside.length).fill("CONFLICT"),
    );
    const told = await hall.db.notification.findMany({
      where: { subjectId: Number(session.id), subjectType: "Session" },
    });
    expect(told.map(({ playerId }) => String(playerId)).sort()).toEqual(idsOf(inside).sort());
    expect((await lineOf(owner, session)).flat().sort()).toEqual(idsOf(inside).sort());
  }
});

test("closing a poll three times at once makes one session, with a place for each vote that counted", async () => {
  const race = await startRacing();
  for (let round = 0; round < 4; round++) {
    const title = `Poll ${round}`;
    const poll = await owner.ok(op.CreatePoll, { input: { title, options: [{ startsAt: hall.in(DAY) }] } });
    const close = [
      owner,
      op.ClosePoll,
      { id: poll.id, optionId: poll.options[0].id, session: { title, capacity: 3, ownerTakesSeat: false } },
    ];
    const votes = crowd.map((player) => [player, op.Vote, poll.options[0]]);
    const outcomes = await race(votes.toSpliced(4 * round, 0, close, close, close));
    expect(outcomes.slice(4 * round, 4 * round + 3)).toEqual(["OK", "OK", "OK"]);
    expect(await hall.db.session.count({ where: { title } })).toBe(1);
    const { session, options } = await owner.ok(op.GetPoll, poll);
    const voters = options[0].votes.map(({ player }) => player.id);
    expect(await lineOf(owner, session)).toEqual([voters.slice(0, 3), voters.slice(3)]);
  }
});

test("seats stay exact through bursts of every action at once", async () => {
  const race = await startRacing();
  const members = await hall.players(8);
  const { id, dates } = await openSeries(owner, 2, { guestsPerPlayer: 2 });
  const sessions = [...dates, await openNight(owner, { guestsPerPlayer: 2 })];
  const actions = [
    ...[op.Wait, op.Wait, op.Leave, op.AddGuest, op.AddGuest].map((operation) => (member, date) => [
      member,
      operation,
      date,
    ]),
    ...[op.JoinSeries, op.LeaveSeries].map((operation) => (member) => [member, operation, { id }]),
    ...[op.Cancel, op.Reinstate, op.Reinstate, op.SitOut, op.RemovePlayer, op.AddWithSeat].map(
      (operation) => (member, date) => [owner, operation, { id: date.id, playerId: member.id }],
    ),
    (member, date) => [member, op.SetReply, { id: date.id, reply: "MAYBE", giveUpSeat: true }],
  ];
  const step = fc.tuple(fc.constantFrom(...actions), fc.constantFrom(...members), fc.constantFrom(...sessions));
  const seen = [];
  for (const steps of fc.sample(fc.array(step, { minLength: 12, maxLength: 12 }), { seed: 18, numRuns: 12 })) {
    seen.push(...(await race(steps.map(([action, ...given]) => action(...given)))));
    await expectExactSeats();
  }
  const leavers = members.slice(0, 2).map((member) => [member, op.DeleteAccount, { password: PASSWORD }]);
  seen.push(...(await race([...leavers, [owner, op.Extend, { id, count: 2 }]])));
  await expectExactSeats();
  expect(["OK", "CONFLICT", "FORBIDDEN", "SESSION_FULL"]).toEqual(expect.arrayContaining([...new Set(seen)]));
  expect(tally(seen).OK).toBeGreaterThan(50);
});

test("the database itself refuses a guest too many", async () => {
  const { id } = await openNight(owner, { capacity: 1 });
  const data = { sessionId: Number(id), playerId: Number(owner.id), name: "Stowaway" };
  await expect(hall.db.guest.create({ data })).rejects.toThrow("sessions_seats_within_capacity");
});
