import { beforeAll, expect, test } from "vitest";
import { tally } from "../support/client.ts";
import { postgresUrl } from "../support/databases.ts";
import * as op from "../support/generated/operations.ts";
import { game, openSession, PASSWORD, useHall } from "../support/hall.ts";

// The embedded database runs one transaction at a time, so these prove something only on PostgreSQL.
const hall = useHall();
const ROUNDS = 10;
let owner, crowd;
beforeAll(async () => {
  [owner, ...crowd] = await hall.players(201);
});

const emptySession = (capacity) => openSession(owner, { capacity, ownerTakesSeat: false });
const race = (players, session) => Promise.all(players.map((player) => player.outcome(op.Join, session)));

async function seatsTaken(session) {
  const { playerCount, players } = await owner.ok(op.GetSession, session);
  expect(players.nodes).toHaveLength(playerCount);
  return playerCount;
}

test.each([
  [200, 5, { OK: 5, SESSION_FULL: 195 }],
  [2, 2, { OK: 2 }],
])("%i players race for %i seats", async (count, capacity, outcomes) => {
  const session = await emptySession(capacity);
  expect(tally(await race(crowd.slice(0, count), session))).toEqual(outcomes);
  expect(await seatsTaken(session)).toBe(capacity);
});

test("those who join and leave several sessions at once each get their own session's answer", async () => {
  const sessions = [await emptySession(3), await emptySession(50), await emptySession(50)];
  const seats = crowd.slice(0, 30).map((player, index) => ({ player, id: sessions[index % 3].id }));
  const all = (verb) =>
    Promise.all(
      seats.map(async ({ player, id }) => {
        const { data } = await player.send(`mutation { session: ${verb}(id: ${id}) { id playerCount } }`);
        if (data) expect(data.session.id).toBe(id);
        return data?.session;
      }),
    );
  const countsIn = (answers) =>
    sessions.map(({ id }) => answers.filter((answer) => answer?.id === id).map(({ playerCount }) => playerCount));

  const joined = countsIn(await all("joinSession"));
  expect(joined.map((counts) => [counts.length, Math.max(...counts)])).toEqual([
    [3, 3],
    [10, 10],
    [10, 10],
  ]);
  expect(await Promise.all(sessions.map(seatsTaken))).toEqual([3, 10, 10]);
  expect(countsIn(await all("leaveSession")).map((counts) => Math.min(...counts))).toEqual([0, 0, 0]);
  expect(await Promise.all(sessions.map(seatsTaken))).toEqual([0, 0, 0]);
});

test.runIf(postgresUrl)("a join that waits for a locked session holds up no other", async () => {
  const [locked, free] = [await emptySession(2), await emptySession(2)];
  let waiting;
  await hall.app.services.db.transaction(async (tx) => {
    await tx.$queryRaw`SELECT id FROM sessions WHERE id = ${Number(locked.id)} FOR UPDATE`;
    waiting = crowd[0].outcome(op.Join, locked);
    expect(await crowd[1].outcome(op.Join, free)).toBe("OK");
  });
  expect(await waiting).toBe("OK");
});

test("one player who joins many times at once holds one seat", async () => {
  const session = await emptySession(5);
  expect(tally(await race(Array(8).fill(crowd[0]), session))).toEqual({ OK: 8 });
  expect(await seatsTaken(session)).toBe(1);
});

test("joins racing a capacity cut", async () => {
  for (let round = 0; round < ROUNDS; round++) {
    const session = await emptySession(6);
    const [early, cut, late] = await Promise.all([
      race(crowd.slice(0, round % 5), session),
      owner.outcome(op.UpdateSession, { id: session.id, input: { capacity: 2 } }),
      race(crowd.slice(round % 5, 6), session),
    ]);
    const expected = { OK: { OK: 2, SESSION_FULL: 4 }, "BAD_USER_INPUT capacity": { OK: 6 } }[cut];
    expect(tally([...early, ...late])).toEqual(expected);
    expect(await seatsTaken(session)).toBe(expected.OK);
  }
});

test("joins racing a delete", async () => {
  for (let round = 0; round < ROUNDS; round++) {
    const session = await emptySession(9);
    const [early, deleted, late] = await Promise.all([
      race(crowd.slice(0, 3), session),
      owner.outcome(op.DeleteSession, session),
      race(crowd.slice(3, 6), session),
    ]);
    expect(deleted).toBe("OK");
    for (const outcome of [...early, ...late]) expect(["OK", "NOT_FOUND"]).toContain(outcome);
    expect(await hall.db.participant.count({ where: { sessionId: Number(session.id) } })).toBe(0);
  }
});

test("a new session racing the deletion of its game", async () => {
  for (let round = 0; round < ROUNDS; round++) {
    const { id } = await owner.ok(op.CreateGame, game());
    const outcomes = await Promise.all([
      crowd[0].outcome(op.CreateSession, { input: { gameId: id, capacity: 2 } }),
      owner.outcome(op.DeleteGame, { id }),
    ]);
    expect(["OK CONFLICT", "NOT_FOUND OK"]).toContain(outcomes.join(" "));
  }
});

test("an owner and their heir delete their accounts at once", async () => {
  for (let round = 0; round < 4; round++) {
    const [first, second] = await hall.players(2);
    const session = await openSession(first);
    for (const player of [second, owner]) await player.ok(op.Join, session);
    await Promise.all([first, second].map((player) => player.ok(op.DeleteAccount, { password: PASSWORD })));
    expect(await owner.ok(op.GetSession, session)).toMatchObject({ viewerIsOwner: true, playerCount: 1 });
  }
});

test("the database itself refuses a seat too many", async () => {
  const { id } = await openSession(owner, { capacity: 1 });
  const data = { sessionId: Number(id), playerId: Number(crowd[0].id), status: "SEATED" };
  await expect(hall.db.participant.create({ data })).rejects.toThrow("sessions_seats_within_capacity");
});
