import { afterEach, expect, test } from "vitest";
import { DAY, HOUR, MINUTE } from "../../src/common/clock.ts";
import { isPushService } from "../../src/connections/push/push-services.ts";
import { Client } from "../support/client.ts";
import { openNight } from "../support/club.ts";
import * as op from "../support/generated/operations.ts";
import { PASSWORD, startHall, useHall } from "../support/hall.ts";
import { serveOnLoopback } from "../support/loopback.ts";
import { addGame } from "../support/plays.ts";
import { startPushService, SUBSCRIBE } from "../support/push.ts";

const service = await startPushService();
const hall = useHall({ ...service.settings, GUILDHALL_NAME: "The Club" });
const strayRequests = [];
const elsewhere = await serveOnLoopback((request, response) => response.end(void strayRequests.push(request.url)));
afterEach(() => hall.db.pushSubscription.deleteMany());

const KEY = "{ about { pushKey } }";
const CHOOSE = "mutation ($kinds: [NotificationKind!]!) { setPushKinds(kinds: $kinds) { pushKinds } }";
const REMOVE = "mutation ($endpoint: String!) { removePushSubscription(endpoint: $endpoint) }";
const kindsPushed = async () => (await service.take(hall)).map(({ message }) => message.kind);

/** Bob has one device, and a seat in Ada's session. */
async function subscriber(fields = {}) {
  const [ada, bob] = await hall.players(2);
  const session = await openNight(ada, { title: "Quiz", ...fields });
  await bob.ok(op.Join, session);
  return { ada, bob, session, device: await service.subscribe(bob) };
}

test("a notification reaches each of its reader's devices, encrypted and signed with the club's key", async () => {
  const { ada, bob, session, device } = await subscriber();
  const second = await service.subscribe(bob);
  await service.subscribe(ada);
  await ada.ok(op.UpdateProfile, { input: { name: "Ada L." } });
  await ada.ok(op.PostComment, session);
  const pushes = await service.take(hall);
  const [{ id, text }] = (await bob.ok(op.Notifications)).nodes;
  expect(text).toMatch(/^Ada L\. commented on “Quiz”/);
  expect(pushes.map(({ endpoint }) => endpoint).sort()).toEqual([device.endpoint, second.endpoint].sort());
  expect(pushes[0]).toMatchObject({
    message: { id, kind: "COMMENT", title: "The Club", body: text, path: `/sessions/${session.id}` },
    ttl: DAY / 1000,
    vapid: { aud: service.url, sub: "https://127.0.0.1", key: (await hall.guest.ok(KEY)).pushKey },
  });
});

test("a pairing and a move between tables are pushed, and lead to their pages", async () => {
  const { ada, bob, session } = await subscriber();
  const gameId = await addGame(ada);
  await ada.ok(op.JoinTable, { id: (await ada.ok(op.OpenTable, session)).id, playerId: bob.id });
  const { id } = await ada.ok(op.CreateTournament, { input: { sessionId: session.id, gameId, format: "SWISS" } });
  for (const step of [op.AddEntrants, op.PairRound]) await ada.ok(step, { id });
  expect((await service.take(hall)).map(({ message }) => `${message.kind} ${message.path}`).sort()).toEqual([
    `ROUND_PAIRED /tournaments/${id}`,
    `TABLE_CHANGED /sessions/${session.id}`,
  ]);
});

test("the keys need no setting, and outlast a restart", async () => {
  const club = await startHall();
  const { pushKey } = await club.guest.ok(KEY);
  expect(Buffer.from(pushKey, "base64url")).toHaveLength(65);
  await club.restart();
  expect(await club.guest.ok(KEY)).toEqual({ pushKey });
});

test("with push off there is no key, and no subscription", async () => {
  const club = await startHall({ ...service.settings, GUILDHALL_PUSH: "off" });
  expect(await club.guest.ok(KEY)).toEqual({ pushKey: null });
  expect(await (await club.player()).outcome(SUBSCRIBE, { input: service.newDevice() })).toBe("CONFLICT");
});

test.for([
  ["https://fcm.googleapis.com/fcm/send/a", true],
  ["https://updates.push.services.mozilla.com/wpush/v2/a", true],
  ["https://wns2-par02p.notify.windows.com/w/?token=a", true],
  ["https://web.push.apple.com/a", true],
  ["http://fcm.googleapis.com/a", false],
  ["https://fcm.googleapis.com:8443/a", false],
  ["https://fcm.googleapis.com.example.org/a", false],
  ["https://fcm.googleapis.com@example.org/a", false],
  ["https://me:secret@fcm.googleapis.com/a", false],
  ["https://example.org\\.push.apple.com/a", false],
  ["https://example.org/#.push.apple.com", false],
  ["https://notpush.apple.com/a", false],
  ["no address", false],
])("%s is a push service: %s", ([endpoint, isKnown]) => {
  expect(isPushService(hall.app.services.settings, endpoint)).toBe(isKnown);
});

test("another address, or a key that is none, is refused at its field", async () => {
  const ada = await hall.player();
  const outcomeWith = (fields) => ada.outcome(SUBSCRIBE, { input: { ...service.newDevice(), ...fields } });
  expect(await outcomeWith({ endpoint: `${elsewhere}/a` })).toBe("BAD_USER_INPUT endpoint");
  expect(await outcomeWith({ endpoint: `${service.url}/${"é".repeat(1900)}` })).toBe("BAD_USER_INPUT endpoint");
  expect(await outcomeWith({ p256dh: Buffer.alloc(65, 4).toString("base64url") })).toBe("BAD_USER_INPUT p256dh");
  expect(await outcomeWith({ auth: "short" })).toBe("BAD_USER_INPUT auth");
});

test("a redirect is not followed, a failure is tried again, and a subscription that is gone is dropped", async () => {
  const { ada, session } = await subscriber();
  service.answers.push([307, { location: `${elsewhere}/stolen` }], [503], [410]);
  await ada.ok(op.PostComment, session);
  for (const subscriptions of [1, 1, 0]) {
    expect([await kindsPushed(), await hall.db.pushSubscription.count()]).toEqual([["COMMENT"], subscriptions]);
    hall.advance(MINUTE);
  }
  expect([await kindsPushed(), strayRequests]).toEqual([[], []]);
});

test("only the chosen kinds are pushed, and nothing minor or read already", async () => {
  const { ada, bob, session } = await subscriber();
  expect(await bob.ok(CHOOSE, { kinds: ["SESSION_CHANGED"] })).toEqual({ pushKinds: ["SESSION_CHANGED"] });
  const update = (input) => ada.ok(op.UpdateSession, { id: session.id, input });
  await update({ location: "Upstairs" });
  await bob.ok(op.MarkRead);
  await ada.ok(op.PostComment, session);
  await update({ description: "Bring pens." });
  expect(await kindsPushed()).toEqual([]);
  await update({ location: "Downstairs" });
  expect(await kindsPushed()).toEqual(["SESSION_CHANGED"]);
});

test("the last hour's reminder is pushed, and is kept for a phone only until the start", async () => {
  await subscriber({ startsAt: hall.in(2 * HOUR) });
  hall.advance(HOUR);
  expect(await service.take(hall)).toMatchObject([{ message: { kind: "REMINDER" }, ttl: 3600 }]);
});

test("the longest text fits a push", async () => {
  const { ada, session } = await subscriber({ title: "🎲".repeat(200) });
  await ada.ok(op.UpdateSession, { id: session.id, input: { title: "🃏".repeat(200), location: "🏰".repeat(500) } });
  const [{ message, bytes }] = await service.take(hall);
  expect([message.body.endsWith("🏰…"), bytes <= 4096]).toEqual([true, true]);
});

test.for([
  "logs out",
  "is suspended",
  "is deleted",
  "removes it",
  "stays away until the login ends",
  "hands the device on",
])("what waits for a device is not sent once its member %s", async (what) => {
  const { ada, bob, session, device } = await subscriber({ startsAt: hall.in(90 * DAY) });
  await ada.ok(op.PostComment, session);
  await {
    "logs out": () => bob.ok(op.LogOut),
    "is suspended": async () => (await hall.admin()).ok(op.SetSuspended, bob),
    "is deleted": () => bob.ok(op.DeleteAccount, { password: PASSWORD }),
    "removes it": async () =>
      expect([await ada.ok(REMOVE, device), await bob.ok(REMOVE, device)]).toEqual([false, true]),
    "stays away until the login ends": () =>
      hall.db.token.updateMany({ where: { playerId: Number(bob.id) }, data: { expiresAt: hall.time.now } }),
    "hands the device on": () => service.subscribe(ada, device),
  }[what]();
  expect(await kindsPushed()).toEqual([]);
});

test("logging out ends only that login's device, and a member keeps their latest twenty", async () => {
  const { ada, bob, session, device } = await subscriber();
  const laptop = new Client(hall, (await hall.guest.ok(op.LogIn, { login: bob.username, password: PASSWORD })).token);
  await service.subscribe(laptop);
  await laptop.ok(op.LogOut);
  await ada.ok(op.PostComment, session);
  expect(await service.take(hall)).toMatchObject([{ endpoint: device.endpoint }]);

  for (let added = 0; added < 20; added++) await service.subscribe(bob);
  const { pushDevices } = JSON.parse(await bob.ok("{ myData }"));
  expect(pushDevices).toHaveLength(20);
  expect(JSON.stringify(pushDevices)).not.toMatch(new RegExp(`${device.endpoint}"|auth|p256dh`));
});
