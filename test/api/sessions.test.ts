import { beforeAll, describe, expect, test } from "vitest";
import { DAY, HOUR, MINUTE } from "../../src/common/clock.ts";
import { MAX_RARE_SESSIONS } from "../../src/domain/sessions/sessions.loaders.ts";
import { pluck } from "../support/client.ts";
import * as op from "../support/generated/operations.ts";
import { game, openSession, useHall } from "../support/hall.ts";

const hall = useHall();
let ada, bob, cy, gameId;
beforeAll(async () => {
  [ada, bob, cy] = await hall.players(3);
  gameId = (await ada.ok(op.CreateGame, game())).id;
});

test("a session starts now, lasts three hours and seats its owner", async () => {
  expect(await openSession(ada, { gameId, title: " Line one\r\nline two ", location: " " })).toEqual({
    id: expect.any(String),
    title: "Line one\nline two",
    description: null,
    location: null,
    startsAt: hall.in(0),
    endsAt: hall.in(3 * HOUR),
    durationMinutes: 180,
    hasEnded: false,
    timeZone: "UTC",
    date: "2027-03-01",
    capacity: 4,
    playerCount: 1,
    seatsLeft: 3,
    state: "OPEN",
    viewerIsOwner: true,
    viewerIsSeated: true,
    viewerCanManage: true,
    game: { id: gameId },
    owner: { id: ada.id },
    players: { nodes: [{ id: ada.id }] },
  });
});

test("the database holds the true instant, and the date is that of the session's zone", async () => {
  const session = await openSession(ada, { startsAt: "2027-06-01T23:30:00.123-04:00", timeZone: "America/New_York" });
  expect(session).toMatchObject({ startsAt: "2027-06-02T03:30:00.123Z", date: "2027-06-01" });
  const [{ stored }] = await hall.db
    .$queryRaw`SELECT (extract(epoch FROM "startsAt") * 1000)::float AS stored FROM sessions WHERE id = ${Number(session.id)}`;
  expect(stored).toBe(Date.parse(session.startsAt));
  expect(await ada.ok(op.UpdateSession, { id: session.id, input: { timeZone: "Asia/Tokyo" } })).toMatchObject({
    startsAt: session.startsAt,
    date: "2027-06-02",
  });
});

test.each([
  ["capacity", 0],
  ["capacity", 1001],
  ["capacity", null],
  ["durationMinutes", 0],
  ["durationMinutes", 10_081],
  ["startsAt", "2028-02-30T10:00:00Z"],
  ["startsAt", "2028-02-01T10:00:00"],
  ["startsAt", "2027-03-01T11:54:59Z"],
  ["startsAt", "9999-12-31T23:00:00Z"],
  ["timeZone", "Europe/Atlantis"],
  ["title", "a\0"],
  ["description", "x".repeat(5001)],
])("%s %j is refused on create and on update", async (field, value) => {
  const session = await openSession(ada, { gameId });
  expect(await ada.outcome(op.CreateSession, { input: { gameId, capacity: 2, [field]: value } })).toBe(
    `BAD_USER_INPUT ${field}`,
  );
  expect(await ada.outcome(op.UpdateSession, { id: session.id, input: { location: "changed", [field]: value } })).toBe(
    `BAD_USER_INPUT ${field}`,
  );
  expect(await ada.ok(op.GetSession, session)).toEqual(session);
});

test("a start may be five minutes past, and a form may send a past start back unchanged", async () => {
  const { id, startsAt } = await openSession(ada, { startsAt: hall.in(-5 * MINUTE), title: "Old" });
  hall.advance(HOUR);
  expect(await ada.ok(op.UpdateSession, { id, input: { startsAt, title: null } })).toMatchObject({
    startsAt,
    title: null,
    durationMinutes: 180,
  });
});

test("players join in order until it is full, and joining or leaving twice changes nothing", async () => {
  const { id } = await openSession(ada, { capacity: 2, ownerTakesSeat: false });
  await cy.ok(op.Join, { id });
  const full = await bob.ok(op.Join, { id });
  expect(full).toMatchObject({
    state: "CLOSED",
    seatsLeft: 0,
    viewerIsSeated: true,
    viewerCanManage: false,
    players: { nodes: [{ id: cy.id }, { id: bob.id }] },
  });
  expect(await bob.ok(op.Join, { id })).toEqual(full);
  expect(await ada.outcome(op.Join, { id })).toBe("SESSION_FULL");
  expect(await ada.outcome(op.AddPlayer, { id, playerId: ada.id })).toBe("SESSION_FULL");
  expect(await ada.outcome(op.UpdateSession, { id, input: { capacity: 1 } })).toBe("BAD_USER_INPUT capacity");
  for (let time = 0; time < 2; time++)
    expect(await cy.ok(op.Leave, { id })).toMatchObject({ state: "OPEN", playerCount: 1, viewerIsSeated: false });
});

test("an ended session cannot be joined", async () => {
  const { id } = await openSession(ada, { durationMinutes: 1 });
  hall.advance(MINUTE);
  expect(await bob.outcome(op.Join, { id })).toBe("CONFLICT");
  expect(await bob.ok(op.GetSession, { id })).toMatchObject({ hasEnded: true, state: "CLOSED", seatsLeft: 3 });
});

test("a removed player stays out, even after leaving, until they are added", async () => {
  const { id } = await openSession(ada);
  const target = { id, playerId: bob.id };
  expect(await ada.outcome(op.RemovePlayer, target)).toBe("CONFLICT");
  await bob.ok(op.Join, { id });
  expect((await ada.ok(op.RemovePlayer, target)).playerCount).toBe(1);
  await bob.ok(op.Leave, { id });
  expect(await bob.outcome(op.Join, { id })).toBe("FORBIDDEN");
  await cy.ok(op.Join, { id });
  expect(pluck((await ada.ok(op.AddPlayer, target)).players, "id")).toEqual([ada.id, cy.id, bob.id]);
});

test("the owner leaves only after handing the session to a seated player", async () => {
  const { id } = await openSession(ada);
  expect(await ada.outcome(op.Leave, { id })).toBe("CONFLICT");
  expect(await ada.outcome(op.RemovePlayer, { id, playerId: ada.id })).toBe("CONFLICT");
  expect(await ada.outcome(op.Transfer, { id, playerId: bob.id })).toBe("CONFLICT");
  await bob.ok(op.Join, { id });
  expect(await ada.ok(op.Transfer, { id, playerId: bob.id })).toMatchObject({
    owner: { id: bob.id },
    viewerIsSeated: true,
    viewerCanManage: false,
  });
  expect((await ada.ok(op.Leave, { id })).playerCount).toBe(1);
});

test("only the owner or an admin manages a session", async () => {
  const admin = await hall.admin();
  const { id } = await openSession(ada);
  await bob.ok(op.Join, { id });
  for (const [operation, { id: playerId }] of [
    [op.UpdateSession, cy],
    [op.AddPlayer, cy],
    [op.Transfer, cy],
    [op.RemovePlayer, ada],
    [op.DeleteSession, cy],
  ]) {
    const variables = { id, input: {}, playerId };
    expect([await bob.outcome(operation, variables), await admin.outcome(operation, variables)]).toEqual([
      "FORBIDDEN",
      "OK",
    ]);
  }
  expect(await ada.outcome(op.Join, { id })).toBe("NOT_FOUND");
});

test("each mutation in a request sees the one before it", async () => {
  const { id } = await openSession(ada);
  const seats = "{ viewerIsSeated players { totalCount } }";
  expect(
    (await bob.send(`mutation { a: joinSession(id: ${id}) ${seats} b: leaveSession(id: ${id}) ${seats} }`)).data,
  ).toEqual({
    a: { viewerIsSeated: true, players: { totalCount: 2 } },
    b: { viewerIsSeated: false, players: { totalCount: 1 } },
  });
});

describe("lists", () => {
  let host, guest, past, full, open;
  beforeAll(async () => {
    [host, guest] = [await hall.player(), await hall.player("Gästin")];
    const go = await host.ok(op.CreateGame, game({ name: "Go", developer: "Folk", genres: ["Abstract"] }));
    past = await openSession(host, { title: "past", gameId: go.id });
    full = await openSession(host, {
      title: "full",
      capacity: 2,
      startsAt: "2027-04-01T23:00:00Z",
      timeZone: "Europe/Berlin",
    });
    open = await openSession(guest, {
      title: "open",
      gameId: go.id,
      startsAt: "2027-04-03T10:00:00Z",
      ownerTakesSeat: false,
    });
    await guest.ok(op.Join, full);
    hall.advance(DAY);
  });

  test.each([
    [() => ({}), "past full open"],
    [() => ({ gameId: past.game.id }), "past open"],
    [() => ({ gameName: "GO", developer: "olk", genres: ["abstract"] }), "past open"],
    [() => ({ date: "2027-04-02" }), "full"],
    [() => ({ date: "2027-04-01" }), ""],
    [() => ({ from: full.startsAt, to: open.startsAt }), "full"],
    [() => ({ state: "OPEN" }), "open"],
    [() => ({ state: "CLOSED" }), "past full"],
    [() => ({ hasEnded: true }), "past"],
    [() => ({ hasEnded: false }), "full open"],
    [() => ({ playerId: guest.id }), "full"],
    [() => ({ username: "gast" }), "full"],
    [() => ({ ownerId: guest.id }), "open"],
    [() => ({ ownerId: "nobody" }), ""],
  ])("%s", async (filter, titles) => {
    const page = await host.ok(op.Sessions, { filter: { ids: [past.id, full.id, open.id], ...filter() } });
    expect(pluck(page, "title").join(" ")).toBe(titles);
  });

  test("a genre's sessions are all found, whether they are few or many", async () => {
    const { id: gameId } = await host.ok(op.CreateGame, game({ genres: ["Crowded"] }));
    const first = await openSession(host, { gameId });
    const { id: _, ...row } = await hall.db.session.findUnique({ where: { id: Number(first.id) } });
    const add = (count) => hall.db.session.createMany({ data: Array(count).fill({ ...row, playerCount: 0 }) });
    const count = async () => (await guest.ok(op.Sessions, { filter: { genres: ["crowded"] } })).totalCount;
    await add(MAX_RARE_SESSIONS - 1);
    expect(await count()).toBe(MAX_RARE_SESSIONS);
    await add(2);
    expect(await count()).toBe(MAX_RARE_SESSIONS + 2);
  });

  test("a search finds a session once, by its title, its game or both", async () => {
    const { id: gameId } = await host.ok(op.CreateGame, game({ name: "Quoridor" }));
    const [owner, found] = [await hall.player(), []];
    for (const fields of [{ gameId }, { title: "Quorum" }, { gameId, title: "Quoridor cup" }])
      found.push((await openSession(owner, fields)).id);
    expect(pluck(await guest.ok(op.Sessions, { filter: { search: "QUOR" } }), "id")).toEqual(found);
  });

  test("a player's sessions are those they own or sit in, and a game's are its own", async () => {
    expect(pluck((await host.ok(op.SessionsOfPlayer, { id: guest.id })).sessions, "id")).toEqual([full.id, open.id]);
    expect(pluck((await host.ok(op.SessionsOfGame, past.game)).sessions, "id")).toEqual([past.id, open.id]);
  });
});
