import fc from "fast-check";
import { expect, test } from "vitest";
import { HOUR } from "../../src/common/clock.ts";
import { pluck } from "../support/client.ts";
import { openSession, useHall } from "../support/hall.ts";

// A listener to joins and leaves turns their one-statement shortcut off, so the second hall runs the full rules.
const quick = useHall();
const full = useHall({}, { features: [{ listeners: { "seat.joined"() {}, "seat.left"() {} } }] });

const SEATS =
  "id playerCount state viewerIsSeated viewerWaitlistPosition players { nodes { username } } waitlist { nodes { username } }";

const step = fc.record({
  verb: fc.constantFrom("joinSession", "joinWaitlist", "joinWaitlist", "leaveSession"),
  player: fc.nat(4),
  session: fc.nat(2),
  code: fc.constantFrom("right", "right", "none", "wrong\0"),
});

async function play(hall, steps) {
  const players = [];
  for (let n = 0; n < 5; n++) players.push(await hall.player(`seated${n}`, n === 4 ? "ADMIN" : "MEMBER"));
  const sessions = [
    await openSession(players[0], { capacity: 2 }),
    await openSession(players[1], { capacity: 2, visibility: "PRIVATE", ownerTakesSeat: false }),
    await openSession(players[2], { capacity: 3, durationMinutes: 30 }),
  ];
  const replies = [];
  for (const [index, { verb, player, session, code }] of steps.entries()) {
    if (index === Math.floor(steps.length / 2)) hall.advance(HOUR);
    const { id } = sessions[session];
    const { inviteCode } = await hall.db.session.findUnique({ where: { id: Number(id) } });
    const sent = JSON.stringify({ right: inviteCode, none: null }[code] ?? (code.startsWith("wrong") ? code : null));
    const args = verb === "leaveSession" ? `id: ${id}` : `id: ${id}, inviteCode: ${sent}`;
    const { data, errors } = await players[player].send(`mutation { ${verb}(${args}) { ${SEATS} } }`);
    replies.push({ data, error: errors?.[0].message });

    const query = "{ sessions(filter: { state: OPEN }) { nodes { id } } }";
    const all = await players[4].ok("{ sessions { nodes { id state } } }");
    expect(pluck(await players[4].ok(query), "id")).toEqual(
      all.nodes.filter(({ state }) => state === "OPEN").map(({ id }) => id),
    );
  }
  return replies;
}

test("the shortcut answers as the transaction does, and the OPEN filter agrees with each session's state", async () => {
  const steps = fc.sample(step, { seed: 14, numRuns: 100 });
  const replies = await play(quick, steps);
  expect(await play(full, steps)).toEqual(replies);
  expect(new Set(replies.map(({ error }) => error)).size).toBeGreaterThan(4);
});

test("a seat, a place in line and an invited seat are each taken and given up without a transaction", async () => {
  const [owner, ada] = await quick.players(2);
  for (const fields of [{}, { capacity: 1 }, { visibility: "PRIVATE" }]) {
    const { id } = await openSession(owner, fields);
    const { inviteCode } = await quick.db.session.findUnique({ where: { id: Number(id) } });
    const statements = await quick.statements(async () => {
      await ada.ok(`mutation { joinWaitlist(id: ${id}, inviteCode: ${JSON.stringify(inviteCode)}) { id } }`);
      await ada.ok(`mutation { leaveSession(id: ${id}) { id } }`);
    });
    expect(statements.map(({ text }) => text.includes("participants"))).toEqual([false, true, false, true]);
  }
});
