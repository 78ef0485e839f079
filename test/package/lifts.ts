import { join } from "node:path";
import { expect } from "vitest";
import { Client, tally } from "../support/client.ts";
import * as op from "../support/generated/operations.ts";
import { account, openSession, PASSWORD } from "../support/hall.ts";
import { launch } from "../support/process.ts";

const OFFER =
  'mutation ($id: ID!) { offerLift(sessionId: $id, origin: " The station ", seats: 1) { id nodeId origin } }';
const TAKE = "mutation ($id: ID!) { takeLift(id: $id) { id } }";
const LIFTS =
  "query ($id: ID!, $code: String) { session(id: $id, inviteCode: $code) { lifts { origin driver { username } riders { username } } } }";
const NEWS = "{ notifications(first: 1) { nodes { kind text path } } }";

/** Takes the compiled `lifts.js` in that directory through a club's life. `command` runs Guildhall without it. */
export async function tryLifts(directory: string, command: string[]) {
  const at = { url: "" };
  let running;
  const stop = () => running?.child.kill("SIGTERM") && running.exit;
  async function start(data, program = [process.execPath, "lifts.js"]) {
    await stop();
    running = launch(program, { PORT: "0", GUILDHALL_DATA_DIR: join(directory, data) }, directory);
    await expect.poll(() => running.output, { timeout: 100_000 }).toContain("listening");
    at.url = /listening at (\S+)/.exec(running.output)[1];
  }
  await start("first");
  const members = [];
  for (const username of ["admin", "ada", "bob", "cy", "dee"]) {
    const { token, player } = await new Client(at).ok(op.SignUp, account({ username }));
    members.push(Object.assign(new Client(at, token), { id: player.id, username }));
  }
  const [admin, ada, bob, cy, dee] = members;
  const { id } = await openSession(admin, { visibility: "PRIVATE", startsAt: "2099-03-05T19:00:00Z" });
  const { inviteCode: code } = await admin.ok(`{ session(id: ${id}) { inviteCode } }`);
  for (const { id: playerId } of [ada, bob, cy]) await admin.ok(op.AddPlayer, { id, playerId });

  // The first reply is not stored, since it holds an invite code, so the repeat is answered from the mutation's record.
  const twice = OFFER.replace(/}$/, "updateSession(id: $id, input: {}) { inviteCode } }");
  const keyed = admin.with({ "idempotency-key": "one" });
  const [own, again] = await Promise.all([keyed.ok(twice, { id }), keyed.ok(twice, { id })]);
  expect([again, (await admin.ok(LIFTS, { id })).lifts.length]).toEqual([own, 1]);

  const lift = await ada.ok(OFFER, { id });
  const outcomes = await Promise.all([bob, cy].map((member) => member.outcome(TAKE, lift)));
  expect(tally(outcomes)).toEqual({ OK: 1, CONFLICT: 1 });
  const rider = [bob, cy][outcomes.indexOf("OK")];
  expect((await ada.ok(NEWS)).nodes).toEqual([
    { kind: "LIFT_TAKEN", text: `${rider.username} rides with you.`, path: `/sessions/${id}` },
  ]);

  const node = `{ node(nodeId: "${lift.nodeId}") { __typename } }`;
  expect([await ada.ok(node), await dee.ok(node)]).toEqual([{ __typename: "Lift" }, null]);
  expect([await dee.outcome(TAKE, lift), await dee.outcome(OFFER, { id })]).toEqual(["NOT_FOUND", "NOT_FOUND"]);
  const missing = await Promise.all([lift, { id: "99" }].map((each) => dee.send(TAKE, each)));
  expect(missing[0]).toEqual(missing[1]);
  expect(await dee.ok(LIFTS, { id, code })).toEqual({ lifts: [] });
  expect(JSON.parse(await ada.ok("{ myData }")).lifts).toMatchObject([{ origin: "The station", seats: 1 }]);
  expect(JSON.parse(await rider.ok("{ myData }")).rides).toMatchObject([{ liftId: Number(lift.id) }]);
  const before = await admin.ok(LIFTS, { id });

  await start("first", [...command, "serve"]);
  expect(await admin.outcome(LIFTS, { id })).toBe("GRAPHQL_VALIDATION_FAILED");
  expect((await ada.ok(NEWS)).nodes).toMatchObject([{ kind: "SEATED" }]);
  await stop();
  for (const [verb, data] of [
    ["backup", "first"],
    ["restore", "second"],
  ])
    expect(
      await launch([...command, verb, "club.jsonl.gz"], { GUILDHALL_DATA_DIR: join(directory, data) }, directory).exit,
    ).toBe(0);

  await start("second");
  expect(await admin.ok(LIFTS, { id })).toEqual(before);
  await ada.ok(op.DeleteAccount, { password: PASSWORD });
  expect((await admin.ok(LIFTS, { id })).lifts).toEqual([before.lifts[0]]);
  expect((await rider.ok(NEWS)).nodes).toMatchObject([
    { kind: "LIFT_OFF", text: expect.stringContaining("5 Mar 2099") },
  ]);
  expect(Number((await rider.ok(OFFER, { id })).id)).toBeGreaterThan(Number(lift.id));
  await stop();
}
