import { omit } from "es-toolkit";
import { beforeEach, expect, test } from "vitest";
import { DAY, HOUR, MINUTE, SECOND } from "../../src/common/clock.ts";
import { upload } from "../import/support.ts";
import { openNight, openSeries } from "../support/club.ts";
import { postgresUrl } from "../support/databases.ts";
import { CHANNEL_ID, discordUser } from "../support/discord-payloads.ts";
import { HISTORY, SEND, startDiscord, VIEW } from "../support/discord.ts";
import * as op from "../support/generated/operations.ts";
import { PASSWORD, startHall, useHall } from "../support/hall.ts";

const discord = await startDiscord();
const settings = { ...discord.settings, GUILDHALL_PUBLIC_URL: "https://club.example.org" };
const hall = useHall(settings);
beforeEach(async () => {
  for (const table of ["session", "discordPost", "job"]) await hall.db[table].deleteMany();
  discord.reset();
  discord.time = hall.time;
});

/** Returns the methods of the requests that Discord gets in that time. */
async function callsAfter(milliseconds = 2 * SECOND, on = hall) {
  on.advance(milliseconds);
  await on.runWorkers();
  return discord.calls.splice(0);
}

const makePrivate = (owner, { id }) => owner.ok(op.UpdateSession, { id, input: { visibility: "PRIVATE" } });
const shown = () => [...discord.messages.values()].map(({ content }) => content.split("\n")[0].replaceAll("*", ""));
const takeAway = (lacks: number, channelId = CHANNEL_ID) => discord.channels.set(channelId, { lacks });

const labelsOf = (session) => discord.postOf(session).components[0].components.map(({ label }) => label);

test("a public session is one message, which follows it to its end, and quick changes are one edit", async () => {
  const [ada, bob, cy, dee] = await hall.players(4);
  const session = await openNight(ada, { title: "Quiz", capacity: 3, guestsPerPlayer: 1, location: "The hall" });
  await openNight(ada, { title: "Secret", visibility: "PRIVATE" });
  expect(await callsAfter()).toEqual(["POST"]);
  expect(labelsOf(session)).toEqual(["Join", "Join waitlist", "Leave", "Maybe", "Details"]);

  await bob.ok(op.Join, session);
  await bob.ok(op.AddGuest, session);
  await cy.ok(op.Wait, session);
  await dee.ok(`mutation { setReply(sessionId: "${session.id}", reply: MAYBE) { id } }`);
  expect(await callsAfter()).toEqual(["PATCH"]);
  expect(discord.postOf(session).content.split("\n")).toEqual([
    "**Quiz**",
    `<t:${Date.parse(session.startsAt) / 1000}:F> · The hall`,
    "0 of 3 seats free",
    `Playing: ${ada.username}, ${bob.username} +1`,
    `Waiting: ${cy.username}`,
    `Maybe: ${dee.username}`,
  ]);
  await ada.ok(op.UpdateSession, { id: session.id, input: { description: "This is not shown." } });
  expect(await callsAfter()).toEqual([]);

  const steps = [
    [() => cy.ok(op.UpdateProfile, { input: { name: "Cyrus" } }), /Waiting: Cyrus/],
    [() => bob.ok(op.DeleteAccount, { password: PASSWORD }), new RegExp(`Playing: ${ada.username}, Cyrus\n`)],
    [() => ada.ok(op.Cancel, { id: session.id, reason: "Snow" }), /The hall\n\*\*Cancelled\.\*\* Snow$/],
    [() => ada.ok(op.Reinstate, session), /1 of 3 seats free/],
    [() => hall.advance(2 * DAY + 3 * HOUR), /The hall\nEnded\.$/],
  ];
  for (const [act, content] of steps) {
    await act();
    expect([await callsAfter(), discord.postOf(session).content]).toEqual([["PATCH"], expect.stringMatching(content)]);
  }
  expect([labelsOf(session), discord.messages.size]).toEqual([["Details"], 1]);
});

test("the message goes when its session turns private or is deleted, and one that a moderator deleted stays gone", async () => {
  const ada = await hall.player();
  const session = await openNight(ada);
  const update = (input) => ada.ok(op.UpdateSession, { id: session.id, input });
  await callsAfter();
  await update({ visibility: "PRIVATE", title: "Secret" });
  expect(await callsAfter()).toEqual(["DELETE"]);
  await update({ visibility: "PUBLIC", title: "Open" });
  expect([await callsAfter(), discord.messages.size]).toEqual([["POST"], 1]);
  await ada.ok(op.DeleteSession, session);
  expect([await callsAfter(), discord.messages.size]).toEqual([["DELETE"], 0]);

  const unwanted = await openNight(ada);
  await callsAfter();
  discord.messages.clear();
  for (const [capacity, calls] of [
    [5, ["PATCH"]],
    [6, []],
  ]) {
    await ada.ok(op.UpdateSession, { id: unwanted.id, input: { capacity } });
    expect(await callsAfter()).toEqual(calls);
  }
});

test("a series shows its next date, and then the one after", async () => {
  const ada = await hall.player();
  const { dates } = await openSeries(ada, 12);
  const posted = () => dates.flatMap((date, index) => (discord.postOf(date) ? [index] : []));
  expect([await callsAfter(), posted()]).toEqual([["POST"], [0]]);
  await ada.ok(op.Cancel, dates[1]);
  expect([await callsAfter(3 * DAY), posted()]).toEqual([
    ["PATCH", "POST"],
    [0, 2],
  ]);
});

test("users' text pings no one and breaks no limit", async () => {
  const [ada, ...others] = await hall.players(45);
  const hostile = (length) => "@everyone <@1> [x](//evil) **".padEnd(length, "*");
  const session = await openNight(ada, { title: hostile(200), location: hostile(500), capacity: 15, gameId: "1" });
  for (const [index, player] of others.entries()) {
    await player.ok(op.UpdateProfile, { input: { name: hostile(100) } });
    await player.ok(
      index < 30 ? op.Wait : `mutation { setReply(sessionId: "${session.id}", reply: MAYBE) { id } }`,
      session,
    );
  }
  await callsAfter();
  const { content } = discord.postOf(session);
  expect(content).toContain(String.raw`\@everyone \<\@1\> \[x\]\(//evil\) \*\*`);
  expect(content).toMatch(/Playing: .*, and \d+ more\nWaiting: .*, and \d+ more\nMaybe: .*, and \d+ more$/);
});

test("rate limits are obeyed, and a failure or a lost reply posts nothing twice", async () => {
  const [ada, bob] = await hall.players(2);
  const [first] = [await openNight(ada), await openNight(ada)];
  const limited = { status: 429, headers: { "retry-after": "30" }, body: { retry_after: 29.5, global: false } };
  const spent = { headers: { "x-ratelimit-remaining": "0", "x-ratelimit-reset-after": "4.2" } };
  discord.script.push(limited, spent);
  expect([await callsAfter(), await callsAfter(29 * SECOND), await callsAfter(SECOND)]).toEqual([
    ["POST"],
    [],
    ["POST"],
  ]);
  expect([await callsAfter(4 * SECOND), await callsAfter(SECOND)]).toEqual([[], ["POST"]]);

  await bob.ok(op.Join, first);
  discord.script.push({ status: 502 }, { ...limited, body: { code: 30_046, message: "Maximum number of edits" } });
  for (const wait of [2, 5, 15]) expect(await callsAfter(wait * SECOND)).toEqual(["PATCH"]);
  expect(discord.postOf(first).content).toContain(bob.username);

  const lost = await openNight(ada);
  discord.script.push({ isLost: true });
  await callsAfter();
  await bob.ok(op.Join, lost);
  expect([await callsAfter(MINUTE), discord.messages.size]).toEqual([["POST", "PATCH"], 3]);
  expect(discord.postOf(lost).content).toContain(bob.username);

  const withdrawn = await openNight(ada);
  discord.script.push({ isLost: true });
  await callsAfter();
  await ada.ok(op.UpdateSession, { id: withdrawn.id, input: { visibility: "PRIVATE" } });
  expect([await callsAfter(MINUTE), discord.messages.size]).toEqual([["POST", "DELETE"], 3]);
});

test("while posting is refused, messages are still edited and deleted, and posting resumes by itself", async () => {
  const [ada, bob] = await hall.players(2);
  const [secret, kept] = [await openNight(ada, { title: "Secret" }), await openNight(ada, { title: "Kept" })];
  await callsAfter();
  takeAway(SEND);
  const [never] = [await openNight(ada, { title: "Never" }), await openNight(ada, { title: "Late" })];
  // Each refusal is followed by a second's rest.
  expect([await callsAfter(), await callsAfter(0), await callsAfter(SECOND)]).toEqual([["POST"], [], ["POST"]]);
  expect(hall.logs).toContainEqual(expect.objectContaining({ reason: "status 403, Missing Permissions (50013)" }));

  for (const session of [secret, never]) await makePrivate(ada, session);
  await bob.ok(op.Join, kept);
  expect([await callsAfter(), shown()]).toEqual([["DELETE", "PATCH"], ["Kept"]]);
  takeAway(0);
  expect([await callsAfter(9 * MINUTE), await callsAfter(MINUTE), shown()]).toEqual([[], ["POST"], ["Kept", "Late"]]);
});

test.each([
  ["is refused", { status: 403, body: { code: 50_001, message: "Missing Access" } }],
  ["fails", { status: 500 }],
])("a deletion that %s is never given up", async (_how, answer) => {
  const ada = await hall.player();
  const session = await openNight(ada);
  await callsAfter();
  await makePrivate(ada, session);
  discord.script = Array(10_000).fill(answer);
  for (let hour = 0; hour < 35; hour++) await callsAfter(HOUR);
  expect(discord.messages.size).toBe(1);
  discord.script = [];
  expect([await callsAfter(HOUR), discord.messages.size]).toEqual([["DELETE"], 0]);
});

test("a lost edit or deletion is put right when the session changes back", async () => {
  const ada = await hall.player();
  const session = await openNight(ada, { title: "Quiz" });
  await callsAfter();
  const { content } = discord.postOf(session);
  const setVisibility = (visibility) => ada.ok(op.UpdateSession, { id: session.id, input: { visibility } });
  for (const [act, undo] of [
    [() => ada.ok(op.Cancel, session), () => ada.ok(op.Reinstate, session)],
    [() => setVisibility("PRIVATE"), () => setVisibility("PUBLIC")],
  ]) {
    await act();
    discord.script.push({ isLost: true });
    await callsAfter();
    expect(discord.postOf(session)?.content).not.toBe(content);
    await undo();
    await callsAfter(MINUTE);
    await callsAfter();
    expect([...discord.messages.values()]).toMatchObject([{ content }]);
  }
});

test("a message whose reply was lost is found after its nonce has expired, among others' messages", async () => {
  const [ada, bob] = await hall.players(2);
  const author = discordUser("chatty");
  for (let count = 0; count < 150; count++) discord.addMessage({ author, content: "Hello" });
  const session = await openNight(ada);
  const link = { type: 2, style: 5, label: "Details", url: `${settings.GUILDHALL_PUBLIC_URL}/sessions/${session.id}` };
  const lookalike = discord.addMessage({ author, content: "Mine", components: [{ type: 1, components: [link] }] });
  discord.script.push({ isLost: true });
  await callsAfter();
  await bob.ok(op.Join, session);
  expect([await callsAfter(HOUR), lookalike.content]).toEqual([["GET", "GET", "PATCH"], "Mine"]);
  expect([...discord.messages.values()].slice(151)).toMatchObject([{ content: expect.stringContaining(bob.username) }]);
});

test("a message that never arrived is sent afresh after its nonce has expired", async () => {
  await openNight(await hall.player(), { title: "Quiz" });
  discord.script.push({ status: 502 });
  await callsAfter();
  await callsAfter(HOUR);
  expect(shown()).toEqual(["Quiz"]);
});

test("a lost message of a session that turned private is deleted as soon as the bot may read the history", async () => {
  const ada = await hall.player();
  const session = await openNight(ada, { title: "Secret" });
  takeAway(HISTORY);
  discord.script.push({ isLost: true });
  await callsAfter();
  await makePrivate(ada, session);
  expect([new Set(await callsAfter(HOUR)), shown()]).toEqual([new Set(["GET"]), ["Secret"]]);
  expect(hall.logs).toContainEqual(expect.objectContaining({ reason: "status 403, No Read Message History" }));
  takeAway(0);
  expect([await callsAfter(HOUR), shown()]).toEqual([["GET", "DELETE"], []]);
});

test("after a change of channel the coming sessions move, and the old channel keeps nothing private", async () => {
  const [club, NEW_CHANNEL] = [await startHall(settings), "1200000000000000009"];
  discord.time = club.time;
  const ada = await club.player();
  const past = await openNight(ada, { title: "Past", startsAt: club.in(HOUR) });
  await openNight(ada, { title: "Coming" });
  await callsAfter(0, club);
  await callsAfter(DAY, club);
  const channels = () => [...discord.messages.values()].map(({ channel_id }) => channel_id);

  takeAway(VIEW);
  takeAway(0, NEW_CHANNEL);
  club.env.GUILDHALL_DISCORD_CHANNEL_ID = NEW_CHANNEL;
  await club.restart();
  await callsAfter(0, club);
  expect(channels()).toEqual([CHANNEL_ID, CHANNEL_ID, NEW_CHANNEL]);
  takeAway(0);
  await callsAfter(HOUR, club);
  expect([shown(), channels()]).toEqual([
    ["Past", "Coming"],
    [CHANNEL_ID, NEW_CHANNEL],
  ]);
  await ada.ok(op.DeleteSession, past);
  await callsAfter(MINUTE, club);
  expect(channels()).toEqual([NEW_CHANNEL]);
});

test("a channel that was deleted is not asked again", async () => {
  const ada = await hall.player();
  const session = await openNight(ada);
  await callsAfter();
  discord.channels.clear();
  await makePrivate(ada, session);
  expect([await callsAfter(), await callsAfter(DAY)]).toEqual([["DELETE"], []]);
});

test("a start deletes the messages of sessions that went while the app was off", async () => {
  const ada = await hall.player();
  const session = await openNight(ada);
  await callsAfter();
  await callsAfter(3 * DAY);
  const { env } = hall;
  hall.env = omit(env, Object.keys(discord.settings));
  await hall.restart();
  await ada.ok(op.DeleteSession, session);
  hall.env = env;
  await hall.restart();
  expect([await callsAfter(), shown()]).toEqual([["DELETE"], []]);
});

test("the posts that 0.2.0 left wrong are put right", async () => {
  const ada = await hall.player();
  const [stale, lost] = [await openNight(ada, { title: "Stale" }), await openNight(ada, { title: "Lost" })];
  await callsAfter();
  discord.postOf(stale).content = "Cancelled.";
  const { pool } = hall.app.services.db.connection;
  await pool.query(`
    DROP INDEX "discord_posts_sessionId_idx";
    ALTER TABLE discord_posts DROP "unconfirmedAt", DROP "retryAt", DROP "isWithdrawn";
    UPDATE discord_posts SET "messageId" = NULL, "contentHash" = '' WHERE "sessionId" = ${lost.id};
    DELETE FROM _prisma_migrations WHERE migration_name = '0019_discord_posts'`);
  await hall.restart();
  await callsAfter(HOUR);
  expect(shown()).toEqual(["Stale", "Lost"]);
});

test.runIf(postgresUrl)("two servers post each session once", async () => {
  const [ada, twin] = [await hall.player(), await hall.twin()];
  for (let count = 0; count < 25; count++) await openNight(ada);
  await Promise.all([hall.runWorkers(), twin.runWorkers()]);
  expect([(await callsAfter()).length, discord.messages.size]).toEqual([25, 25]);
});

test("a setting limits the posts to the sessions of admins", async () => {
  const strict = await startHall({ ...settings, GUILDHALL_DISCORD_ANNOUNCE: "admins" });
  await openNight(await strict.player());
  const official = await openNight(await strict.admin());
  expect([await callsAfter(0, strict), discord.postOf(official)]).toEqual([["POST"], expect.anything()]);
});

test("an imported calendar is not posted at once, but date by date as each draws near", async () => {
  const event = (days) =>
    `BEGIN:VEVENT\nUID:${days}\nSUMMARY:In ${days}\nDTSTART:${hall.in(days * DAY).replace(/[-:]|\.\d+/g, "")}\nEND:VEVENT`;
  await upload(await hall.admin(), `BEGIN:VCALENDAR\n${event(3)}\n${event(20)}\nEND:VCALENDAR`, "into=sessions");
  expect(await callsAfter()).toEqual([]);
  await callsAfter(DAY);
  expect(shown()).toEqual(["In 3"]);
});
