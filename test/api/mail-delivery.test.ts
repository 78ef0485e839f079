import { setTimeout as sleep } from "node:timers/promises";
import { afterEach, expect, test, vi } from "vitest";
import { MINUTE, SECOND } from "../../src/common/clock.ts";
import { openNight } from "../support/club.ts";
import * as op from "../support/generated/operations.ts";
import { startHall, useHall } from "../support/hall.ts";
import { times } from "../support/hostile.ts";
import { startSmtp, verifiedPlayers } from "../support/smtp.ts";

const smtp = await startSmtp();
const guarded = await startSmtp({
  authOptional: false,
  onAuth: ({ password }, _session, done) => (password === "100%" ? done(null, { user: 1 }) : done(new Error("No"))),
});
const hall = useHall(smtp.settings);
afterEach(() => {
  smtp.beforeAccepting = null;
  vi.useRealTimers();
});

async function requestResets(count, on = hall) {
  for (const { username: login } of await verifiedPlayers(on, count)) await on.guest.ok(op.RequestReset, { login });
}

test.each([
  ["refusals", "550 5.1.1 User unknown in relay recipient table", 1, 0],
  ["refusals", "550 5.2.1 This account is disabled", 1, 0],
  ["refusals", "550 No mailbox for sender@example.org here", 1, 0],
  ["dataRefusals", "550 5.1.10 Recipient not found", 1, 0],
  ["refusals", "553 5.7.1 Sender address rejected: not owned by user", 1, 1],
  ["refusals", "554 5.7.1 Relay access denied", 1, 1],
  ["refusals", "550 5.1.0 Sender address rejected: User unknown", 1, 1],
  ["refusals", "553 5.1.8 Domain not found", 1, 1],
  ["refusals", "550 relay not permitted", 1, 1],
  ["refusals", "552 5.2.2 Mailbox full", 1, 1],
  ["dataRefusals", "554 5.7.1 Rejected by policy", 1, 1],
  ["dataRefusals", "554 Transaction failed", 1, 1],
  ["dataRefusals", "550 5.4.5 Daily user sending limit exceeded", 0, 2],
])("after one of %s, %s, of two mails %i come at once and %i later", async (list, reply, atOnce, later) => {
  await requestResets(2);
  smtp[list].push(reply);
  const first = await smtp.take(hall);
  hall.advance(5 * MINUTE);
  expect([first.length, (await smtp.take(hall)).length]).toEqual([atOnce, later]);
});

test("a wrong password pauses the queue, and all mail goes once it is mended, greeting as the site", async () => {
  const urlWith = (password) => `${guarded.url.replace("//", `//club:${password}@`)}?requireTLS=false`;
  const club = await startHall({ ...guarded.settings, GUILDHALL_SMTP_URL: urlWith("wrong") });
  await requestResets(3, club);
  expect([await guarded.take(club), guarded.attempts]).toEqual([[], 1]);
  club.advance(5 * MINUTE);
  expect([await guarded.take(club), guarded.attempts]).toEqual([[], 2]);
  club.env.GUILDHALL_SMTP_URL = urlWith("100%25");
  await club.restart();
  club.advance(5 * MINUTE);
  expect(await guarded.take(club)).toMatchObject(Array(3).fill({ greeting: "club.example.org" }));
});

test("an account's mail goes first, then news, of which a hundred edits are one message, and invitations last", async () => {
  const [[ada, bob], admin] = [await verifiedPlayers(hall, 2), await hall.admin()];
  await admin.ok(op.Invite, { emails: ["new@example.org"] });
  const { id } = await openNight(ada);
  await bob.ok(op.Join, { id });
  await ada.ok(
    `mutation { ${times(100, (n) => `a${n}: updateSession(id: "${id}", input: { location: "Pub ${n}" }) { id }`)} }`,
  );
  await requestResets(1);
  expect((await smtp.take(hall)).map(({ subject }) => subject.slice(0, 11))).toEqual([
    "Reset your ",
    "100 updates",
    "You are inv",
  ]);
});

test("a server that accepts after 16 seconds gets one copy", async () => {
  await requestResets(1);
  smtp.beforeAccepting = () => sleep(16 * SECOND);
  expect(await smtp.take(hall)).toHaveLength(1);
  expect(await hall.db.job.count({ where: { queue: "mail" } })).toBe(0);
});

test("a message that is on its way keeps its lease, so no other worker sends it too", async () => {
  await requestResets(1);
  vi.useFakeTimers({ toFake: ["setInterval", "clearInterval"] });
  let accept;
  smtp.beforeAccepting = () => new Promise((resolve) => (accept = resolve));
  const sending = hall.runWorkers();
  while (!accept) await sleep(10);
  smtp.beforeAccepting = null;
  hall.advance(MINUTE);
  vi.advanceTimersByTime(10 * SECOND);
  vi.useRealTimers();
  const leased = { where: { queue: "mail", runAt: { gt: hall.time.now } } };
  await expect.poll(() => hall.db.job.count(leased)).toBe(1);
  await hall.runWorkers();
  accept();
  await sending;
  expect(await smtp.take(hall)).toHaveLength(1);
});
