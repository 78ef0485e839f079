import { randomUUID } from "node:crypto";
import fc from "fast-check";
import { expect, test } from "vitest";
import { HOUR } from "../../src/common/clock.ts";
import { pluck } from "../support/client.ts";
import { openSession, useHall } from "../support/hall.ts";

const hall = useHall();

const step = fc.record({
  verb: fc.constantFrom("joinSession", "joinWaitlist", "joinWaitlist", "leaveSession"),
  player: fc.nat(4),
  session: fc.nat(2),
});

test("the OPEN filter agrees with each session's state", async () => {
  const players = [...(await hall.players(4)), await hall.admin()];
  const sessions = [
    await openSession(players[0], { capacity: 2 }),
    await openSession(players[1], { capacity: 2, visibility: "PRIVATE", ownerTakesSeat: false }),
    await openSession(players[2], { capacity: 3, durationMinutes: 30 }),
  ];
  for (const [index, { verb, player, session }] of fc.sample(step, { seed: 14, numRuns: 60 }).entries()) {
    if (index === 30) hall.advance(HOUR);
    await players[player].send(`mutation { ${verb}(id: ${sessions[session].id}) { id } }`);
    const open = await players[4].ok("{ sessions(filter: { state: OPEN }) { nodes { id } } }");
    const all = await players[4].ok("{ sessions { nodes { id state } } }");
    expect(pluck(open, "id")).toEqual(all.nodes.filter(({ state }) => state === "OPEN").map(({ id }) => id));
  }
});

test.each([
  ["a seat", {}],
  ["a position on the waitlist", { capacity: 1 }],
  ["an invited seat", { visibility: "PRIVATE" }],
])("with a key, %s is taken and given up in at most seven statements each", async (_name, fields) => {
  const [owner, ada] = await hall.players(2);
  const { id } = await openSession(owner, { ...fields, startsAt: hall.in(48 * HOUR) });
  const { inviteCode } = await hall.db.session.findUnique({ where: { id: Number(id) } });
  for (const field of [
    `joinWaitlist(id: ${id}, inviteCode: ${JSON.stringify(inviteCode)})`,
    `leaveSession(id: ${id})`,
  ]) {
    const statements = await hall.statements(async () => {
      const { errors } = await ada
        .with({ "idempotency-key": randomUUID() })
        .send(`mutation { ${field} { id playerCount } }`);
      expect(errors).toBeUndefined();
    });
    const texts = statements.map(({ text }) => text);
    expect(texts.length).toBeLessThanOrEqual(7);
    expect(texts.filter((text) => text === "COMMIT")).toHaveLength(1);
    expect(texts[texts.indexOf("COMMIT") - 1]).toContain("idempotency_records");
  }
});
