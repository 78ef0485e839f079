import { expect, test } from "vitest";
import * as op from "../support/generated/operations.ts";
import { DAY } from "../../src/common/clock.ts";
import { announcementsFeature } from "../../src/api/announcements/announcements.feature.ts";
import { mailFeature } from "../../src/connections/mail/mail.feature.ts";
import { pluck } from "../support/client.ts";
import { kindsOf, newsOf, openNight, openSeries } from "../support/club.ts";
import { startDiscord } from "../support/discord.ts";
import { startHall } from "../support/hall.ts";
import { serveOnLoopback } from "../support/loopback.ts";
import { startPushService } from "../support/push.ts";
import { SITE, startSmtp, verifiedPlayers } from "../support/smtp.ts";

const [smtp, push, discord] = [await startSmtp(), await startPushService(), await startDiscord()];
const posted = [];
const webhook = await serveOnLoopback(async (request, response) => {
  posted.push(JSON.parse(Buffer.concat(await request.toArray())));
  response.end();
});

const titlesFor = async (reader, filter = {}) => pluck(await reader.ok(op.Announcements, filter), "title");

test("the club hears by the ways that the audience named, once, and an edit sends nothing", async () => {
  const hall = await startHall({ ...smtp.settings, ...push.settings, GUILDHALL_DISCORD_WEBHOOK_URL: webhook });
  const [admin, [mailed, both, muted, suspended], [pushed, quiet]] = [
    await hall.admin(),
    await verifiedPlayers(hall, 4),
    await hall.players(2),
  ];
  for (const member of [both, pushed, pushed, muted]) await push.subscribe(member);
  await muted.ok(op.SetEmailKinds, { kinds: ["SEATED"] });
  await muted.ok("mutation { setPushKinds(kinds: [SEATED]) { pushKinds } }");
  await admin.ok(op.SetSuspended, suspended);
  expect(await admin.ok(op.GetAudience)).toEqual({
    members: 5,
    byEmail: 2,
    byPush: 2,
    onlyInApp: 2,
    isSentToDiscord: true,
  });
  for (const operation of [op.GetAudience, op.Announce]) expect(await quiet.outcome(operation)).toBe("FORBIDDEN");

  const { id } = await admin.ok(op.Announce, { title: "New hall", text: "We **move**.\n<b>Soon</b> @everyone" });
  const mails = await smtp.take(hall);
  expect(mails.flatMap(({ recipients }) => recipients)).toEqual(
    [mailed, both].map(({ username }) => `${username}@example.org`),
  );
  expect(mails[0].subject).toBe("New hall");
  expect(mails[0].html).toContain("We <strong>move</strong>.<br>\n&lt;b&gt;Soon");
  expect((await push.take(hall)).map(({ message }) => message.path)).toEqual(Array(3).fill(`/announcements/${id}`));
  expect(posted.splice(0)).toMatchObject([
    {
      content: `**New hall**\nWe \\*\\*move\\*\\*.\n\\<b\\>Soon\\</b\\> \\@everyone\n${SITE}/announcements/${id}`,
      allowed_mentions: { parse: [] },
    },
  ]);
  expect([await newsOf(quiet), await newsOf(admin)]).toEqual([["ANNOUNCEMENT Announcement: New hall"], []]);

  expect(await quiet.outcome(op.UpdateAnnouncement, { id, input: { text: "No" } })).toBe("FORBIDDEN");
  await admin.ok(op.UpdateAnnouncement, { id, input: { title: "Newer hall" } });
  expect([await smtp.take(hall), await push.take(hall), posted, await newsOf(quiet)]).toEqual([[], [], [], []]);
  expect(await titlesFor(quiet)).toEqual(["Newer hall"]);
});

test("the Discord app posts only what is for the whole club", async () => {
  const hall = await startHall({ ...discord.settings, GUILDHALL_PUBLIC_URL: SITE });
  const admin = await hall.admin();
  await admin.ok(op.Announce, { title: "Only us", sessionId: (await openNight(admin, { visibility: "PRIVATE" })).id });
  await admin.ok(op.Announce, { title: "Everyone" });
  await hall.runWorkers();
  expect([...discord.messages.values()].map(({ content }) => content.split("\n")[0])).toEqual(["**Everyone**"]);
});

test("an announcement's link stops announcements, and leaves news of seats", async () => {
  const hall = await startHall(smtp.settings);
  const [admin, [ada]] = [await hall.admin(), await verifiedPlayers(hall, 1)];
  await admin.ok(op.Announce);
  const [{ raw }] = await smtp.take(hall);
  const path = new RegExp(`List-Unsubscribe: <${SITE}(.*)>`).exec(raw)[1];
  expect((await hall.guest.fetch(path, { method: "POST", body: "List-Unsubscribe=One-Click" })).status).toBe(200);
  await admin.ok(op.Announce);
  await admin.ok(op.AddPlayer, { id: (await openNight(admin)).id, playerId: ada.id });
  expect((await smtp.take(hall)).map(({ subject }) => subject)).toEqual([expect.stringMatching(/^You have a seat/)]);
});

test("a host writes to a session's people, and a pin leads only their Home, until its date", async () => {
  const hall = await startHall();
  const [ada, seated, waiting, maybe, declined, stranger] = await hall.players(6);
  const { id: sessionId } = await openNight(ada, { capacity: 2 });
  for (const member of [seated, waiting]) await member.ok(op.Wait, { id: sessionId });
  await maybe.ok(op.SetReply, { id: sessionId, reply: "MAYBE" });
  await declined.ok(op.SetReply, { id: sessionId, reply: "CANNOT_COME" });
  expect(await seated.outcome(op.Announce, { sessionId })).toBe("FORBIDDEN");
  expect(await ada.outcome(op.Announce, { sessionId, seriesId: "1" })).toBe("BAD_USER_INPUT seriesId");
  expect(await ada.outcome(op.Announce, { sessionId, pinnedUntil: hall.in(-1) })).toBe("BAD_USER_INPUT pinnedUntil");
  expect(await ada.ok(op.GetAudience, { sessionId })).toMatchObject({ members: 3, onlyInApp: 3 });

  const { nodeId } = await ada.ok(op.Announce, { sessionId, pinnedUntil: hall.in(DAY) });
  for (const member of [seated, waiting, maybe])
    expect([await kindsOf(member), await titlesFor(member, { isPinned: true })]).toEqual([["ANNOUNCEMENT"], ["News"]]);
  for (const member of [declined, stranger])
    expect([await kindsOf(member), await titlesFor(member), await titlesFor(member, { sessionId })]).toEqual([
      [],
      [],
      ["News"],
    ]);
  hall.advance(DAY);
  expect([await titlesFor(seated, { isPinned: true }), await titlesFor(seated, { isPinned: false })]).toEqual([
    [],
    ["News"],
  ]);

  await ada.ok(op.UpdateSession, { id: sessionId, input: { visibility: "PRIVATE" } });
  await ada.ok(op.RemovePlayer, { id: sessionId, playerId: seated.id });
  for (const member of [seated, stranger])
    expect([
      await titlesFor(member, { sessionId }),
      await member.ok(`{ node(nodeId: "${nodeId}") { nodeId } }`),
    ]).toEqual([[], null]);
});

test("a private series' announcement is for its regulars and those with a coming date, and not for a past guest", async () => {
  const hall = await startHall();
  const [ada, regular, past, coming] = await hall.players(4);
  const { id: seriesId, dates } = await openSeries(ada, 2, { visibility: "PRIVATE" });
  await ada.ok(op.SetRegular, { id: seriesId, playerId: regular.id, isRegular: true });
  for (const [index, { id }] of [past, coming].entries())
    await ada.ok(op.AddPlayer, { id: dates[index].id, playerId: id });
  hall.advance(3 * DAY);
  await ada.ok(op.Announce, { seriesId });
  const told = async (member) => [
    (await kindsOf(member)).includes("ANNOUNCEMENT"),
    await titlesFor(member, { seriesId }),
  ];
  expect([await told(regular), await told(coming), await told(past)]).toEqual([
    [true, ["News"]],
    [true, ["News"]],
    [false, []],
  ]);
});

test("a large club is told in batches, a reset mail goes first, and deleting stops the rest", async () => {
  const hall = await startHall(smtp.settings);
  const [admin, [ada]] = [await hall.admin(), await verifiedPlayers(hall, 1)];
  await hall.db.$executeRaw`
    WITH made AS (
      INSERT INTO players (name, "nameSearch", username, "usernameKey", "usernameSearch", email, "showsEmail", role, "timeZone", "createdAt")
      SELECT n, n, n, n, n, n || '@example.org', false, 'MEMBER', 'UTC', now() FROM generate_series(1, 499) i, concat('m', i) n RETURNING id
    ) INSERT INTO mailboxes SELECT id, true, '{ANNOUNCEMENT}', id FROM made`;
  const announcement = await admin.ok(op.Announce);
  expect(await hall.db.notification.count()).toBe(200);
  await hall.restart();
  await hall.runWorkers([announcementsFeature]);
  expect(await hall.db.notification.groupBy({ by: "playerId" })).toHaveLength(500);
  expect(await hall.db.notification.count()).toBe(500);

  await hall.guest.ok(op.RequestReset, { login: ada.username });
  const { services } = hall.app;
  await mailFeature.configure(services).workers[0].run(services);
  await admin.ok(op.DeleteAnnouncement, announcement);
  expect((await smtp.take(hall)).map(({ subject }) => subject)).toEqual(["Reset your password for Guildhall"]);
  expect(await hall.db.notification.count()).toBe(0);
});
