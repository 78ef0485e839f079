import { beforeAll, expect, test } from "vitest";
import { pluck } from "../support/client.ts";
import * as op from "../support/generated/operations.ts";
import { openSession, useHall } from "../support/hall.ts";

const hall = useHall();
let people, session, inviteCode;

beforeAll(async () => {
  const [owner, seated, waiting, removed, stranger] = await hall.players(5);
  people = { owner, seated, waiting, removed, stranger, admin: await hall.admin() };
  session = await openSession(owner, { visibility: "PRIVATE", capacity: 1, ownerTakesSeat: false });
  ({ inviteCode } = await owner.ok(op.InviteCode, session));
  for (const player of [seated, waiting, removed]) await player.ok(op.Wait, { id: session.id, inviteCode });
  await owner.ok(op.RemovePlayer, { id: session.id, playerId: removed.id });
});

test.each([
  ["owner", 1],
  ["seated", 1],
  ["waiting", 1],
  ["admin", 1],
  ["removed", 0],
  ["stranger", 0],
])("lookups, lists and counts agree for the %s", async (role, count) => {
  const viewer = people[role];
  const lists = [
    await viewer.ok(op.Sessions, { filter: { ids: [session.id] } }),
    await viewer.ok(op.Sessions, { filter: { username: people.seated.username } }),
    (await viewer.ok(op.SessionsOfGame, session.game)).sessions,
    (await viewer.ok(op.SessionsOfPlayer, { id: people.seated.id })).sessions,
  ];
  for (const list of lists) expect([list.nodes.length, list.totalCount]).toEqual([count, count]);
  expect(await viewer.ok(op.InviteCode, session)).toEqual(
    count ? { inviteCode: ["owner", "admin"].includes(role) ? inviteCode : null } : null,
  );
});

test("viewers who share a batch each get their own list", async () => {
  const counts = await Promise.all(
    Object.values(people).map(async (viewer) => (await viewer.ok(op.SessionsOfGame, session.game)).sessions.totalCount),
  );
  expect(counts).toEqual([1, 1, 1, 0, 0, 1]);
});

test.each([
  "Join",
  "Wait",
  "Leave",
  "UpdateSession",
  "DeleteSession",
  "AddPlayer",
  "RemovePlayer",
  "Transfer",
  "ResetInvite",
  "UpdateSeries",
  "DeleteSeries",
])("%s answers a stranger as it does for an unknown id", async (name) => {
  const ask = (id) =>
    people.stranger.send(op[name], { id, inviteCode: "wrong", input: {}, playerId: people.seated.id });
  const hidden = await ask(session.id);
  expect(hidden.errors[0].extensions.code).toBe("NOT_FOUND");
  expect(hidden).toEqual(await ask("999999"));
});

test("a removed player's notification does not lead back in, nor does the code", async () => {
  expect((await people.removed.ok(op.Notifications)).nodes).toMatchObject([{ kind: "REMOVED", session: null }]);
  expect(await people.removed.outcome(op.Wait, { id: session.id, inviteCode })).toBe("FORBIDDEN");
});

test("a code opens the session until it is reset, and leaving hides it again", async () => {
  const { owner, stranger } = people;
  const { id } = await openSession(owner, { visibility: "PRIVATE" });
  const first = await owner.ok(op.InviteCode, { id });
  expect(await stranger.ok(op.ByInvite, first)).toEqual({ id, inviteCode: null });
  const second = await owner.ok(op.ResetInvite, { id });
  for (const code of [first, { inviteCode: "\0" }]) expect(await stranger.ok(op.ByInvite, code)).toBeNull();
  await stranger.ok(op.Join, { id, ...second });
  expect(await stranger.ok(op.Leave, { id })).toBeNull();
});

test("a session that turns public loses its code, and is listed", async () => {
  await people.owner.ok(op.UpdateSession, { id: session.id, input: { visibility: "PUBLIC" } });
  expect(await people.stranger.ok(op.ByInvite, { inviteCode })).toBeNull();
  expect(await people.owner.outcome(op.ResetInvite, session)).toBe("CONFLICT");
  expect(pluck(await people.stranger.ok(op.Sessions), "id")).toEqual([session.id]);
});

test("leaving a private session again changes nothing, and is answered as for an unknown id", async () => {
  const [host, guest] = await hall.players(2);
  const { id } = await openSession(host, { visibility: "PRIVATE" });
  await host.ok(op.AddPlayer, { id, playerId: guest.id });
  expect(await guest.ok(op.Leave, { id })).toBeNull();
  expect(await guest.outcome(op.Leave, { id })).toBe("NOT_FOUND");
  expect(await guest.send(op.Leave, { id })).toEqual(await guest.send(op.Leave, { id: "999999" }));
  expect((await host.ok(op.GetSession, { id })).seatsLeft).toBe(3);
});
