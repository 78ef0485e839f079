import { expect, test } from "vitest";
import { Client, pluck } from "../support/client.ts";
import { postgresUrl } from "../support/databases.ts";
import * as op from "../support/generated/operations.ts";
import { openSession, PASSWORD, useHall } from "../support/hall.ts";
import { connect } from "../support/socket.ts";

const hall = useHall();
const eventsIn = ({ results }) => results.map(({ data: { seatEvents } }) => [seatEvents.kind, seatEvents.player?.id]);

test("every change of a seat is told in order, and quick ones are not merged", async () => {
  const [owner, ada, bob, cy] = await hall.players(4);
  const [session, other] = [await openSession(owner, { capacity: 2 }), await openSession(owner)];
  const stream = await connect(owner).listen(op.SeatEvents, session);
  await ada.ok(op.Join, other);
  const [join, leave] = ["joinSession", "leaveSession"].map((name) => `${name}(id: ${session.id}) { id }`);
  await ada.ok(`mutation { a: ${join} b: ${leave} c: ${join} d: ${join} }`);
  for (const player of [bob, cy]) await player.ok(op.Wait, session);
  await owner.ok(op.RemovePlayer, { id: session.id, playerId: ada.id });
  await owner.ok(op.UpdateSession, { id: session.id, input: { capacity: 4 } });
  await owner.ok(op.AddPlayer, { id: session.id, playerId: ada.id });
  await bob.ok(op.Leave, session);
  await expect
    .poll(() => eventsIn(stream))
    .toEqual([
      ["SEATED", ada.id],
      ["LEFT", ada.id],
      ["SEATED", ada.id],
      ["WAITING", bob.id],
      ["WAITING", cy.id],
      ["REMOVED", ada.id],
      ["PROMOTED", bob.id],
      ["PROMOTED", cy.id],
      ["SEATED", ada.id],
      ["LEFT", bob.id],
    ]);
  await cy.ok(op.DeleteAccount, { password: PASSWORD });
  await expect.poll(() => stream.results[10]?.data.seatEvents).toMatchObject({ kind: "LEFT", player: null });
});

test("a private session's seats are told only to those who can see it", async () => {
  const [owner, ada, bot] = [await hall.player(), await hall.player(), await hall.player(undefined, "BOT")];
  const [secret, open] = [await openSession(owner, { visibility: "PRIVATE" }), await openSession(owner)];
  const [inside, outside] = [await connect(owner).listen(op.SeatEvents), await connect(bot).listen(op.SeatEvents)];
  for (const { id } of [secret, open]) await owner.ok(op.AddPlayer, { id, playerId: ada.id });
  expect([(await inside.value()).session.id, (await inside.value()).session.id]).toEqual([secret.id, open.id]);
  expect((await outside.value()).session.id).toBe(open.id);
});

test("a roster rebuilt from the events of racing players is never overfull, and ends as the real one", async () => {
  const servers = postgresUrl ? [hall, await hall.twin()] : [hall];
  const [owner, ...players] = await hall.players(9);
  const session = await openSession(owner, { capacity: 3, ownerTakesSeat: false });
  const streams = await Promise.all(
    servers.map((server) => connect(new Client(server, owner.token)).listen(op.SeatEvents, session)),
  );
  const steps = [op.Wait, op.Leave, op.Wait, op.Leave, op.Wait, op.Leave, op.Wait];
  await Promise.all(
    players.map(async ({ token }, index) => {
      for (const [step, action] of steps.entries())
        await new Client(servers[(index + step) % servers.length], token).ok(action, session);
    }),
  );
  const roster = pluck((await owner.ok(op.GetSession, session)).players, "id");
  for (const stream of streams) {
    await expect
      .poll(() => eventsIn(stream).filter(([kind]) => kind !== "PROMOTED").length)
      .toBe(players.length * steps.length);
    let [seated, waiting] = [[], []];
    for (const [kind, id] of eventsIn(stream)) {
      expect([...seated, ...waiting].includes(id)).toBe(kind === "LEFT" || kind === "PROMOTED");
      if (kind === "PROMOTED") expect(id).toBe(waiting[0]);
      if (kind === "WAITING") expect(seated).toHaveLength(3);
      [seated, waiting] = [seated, waiting].map((list) => list.filter((other) => other !== id));
      if (kind !== "LEFT") (kind === "WAITING" ? waiting : seated).push(id);
      expect(seated.length).toBeLessThanOrEqual(3);
    }
    expect(seated).toEqual(roster);
  }
});
