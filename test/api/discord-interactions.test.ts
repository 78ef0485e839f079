import { expect, test } from "vitest";
import { DAY, MINUTE } from "../../src/common/clock.ts";
import { API_BUDGETS } from "../../src/domain/core/rate-limits.ts";
import { tally } from "../support/client.ts";
import { idsOf, lineOf, openNight } from "../support/club.ts";
import { discordUser } from "../support/discord-payloads.ts";
import { mismatchesWithDiscordTypes } from "../support/discord-types.ts";
import { startDiscord, ticketFor } from "../support/discord.ts";
import * as op from "../support/generated/operations.ts";
import { game, startHall, useHall } from "../support/hall.ts";

const SITE = "https://club.example.org";
const discord = await startDiscord();
const settings = { ...discord.settings, GUILDHALL_PUBLIC_URL: SITE, GUILDHALL_TIME_ZONE: "Europe/Berlin" };
let beforeJoining;
const hall = useHall(settings, { features: [{ listeners: { "seat.joined": () => beforeJoining } }] });

async function linkedPlayers(count, on = hall) {
  const players = await on.players(count);
  for (const player of players) {
    player.user = discordUser(player.username);
    await player.ok(op.LinkIdentity, { ticket: await ticketFor(on, discord, player.user) });
  }
  return players;
}

/** Every reply must be a private one. */
function textOf({ type, data }) {
  expect([type, data.flags & 64]).toEqual([4, 64]);
  return data.content.replaceAll("\\", "");
}

async function posted(owner, fields) {
  const session = await openNight(owner, fields);
  await hall.runWorkers();
  const message = discord.postOf(session);
  return { ...session, press: async ({ user }, label) => textOf(await discord.press(hall, user, message, label)) };
}

test("only a fresh request with a good signature is answered", async () => {
  const send = (options) => discord.send(hall, { type: 1 }, options);
  expect(await (await send()).json()).toEqual({ type: 1 });
  const refused = [
    await send({ tamper: (body) => `${body} ` }),
    await send({ time: new Date(hall.in(-6 * MINUTE)) }),
    await hall.guest.fetch("/discord/interactions", { method: "POST", body: '{"type":1}' }),
    await hall.guest.fetch("/discord/interactions", { method: "POST" }),
  ];
  expect(refused.map(({ status }) => status)).toEqual([401, 401, 401, 401]);
});

test("the check against Discord's types can fail", () => {
  const wrong = [{ type: 99 }, { type: 4, data: { content: 1 } }, { type: 4, data: { allowedMentions: {} } }];
  expect(mismatchesWithDiscordTypes(wrong.map((value) => ["APIInteractionResponse", value]))).toHaveLength(3);
});

test("the buttons join, queue, leave and say maybe, under each player's own rules", async () => {
  const [ada, bob, cy] = await linkedPlayers(3);
  const session = await posted(ada, { capacity: 2 });
  const { press } = session;
  expect(await press(bob, "Maybe")).toMatch(/maybe/);
  expect(await press(bob, "Leave")).toBe("You are not in this session.");
  expect(await press(bob, "Join")).toBe("You have a seat.");
  expect(await press(bob, "Maybe")).toMatch(/^You have a seat\. Give it up/);
  expect(await press(cy, "Join")).toMatch(/^Every seat is taken/);
  expect(await press(cy, "Join waitlist")).toBe("You are number 1 on the waitlist.");
  expect(await press(ada, "Leave")).toMatch(/^The owner cannot leave/);
  await press(bob, "Leave");
  expect(await lineOf(ada, session)).toEqual([idsOf([ada, cy]), []]);

  await ada.ok(op.RemovePlayer, { id: session.id, playerId: cy.id });
  expect(await press(cy, "Join")).toMatch(/^You were removed/);
  await ada.ok(op.UpdateSession, { id: session.id, input: { visibility: "PRIVATE" } });
  expect(await press(bob, "Join")).toBe("There is no such session.");
  await (await hall.admin()).ok(`mutation { setSuspended(playerId: "${bob.id}", suspended: true) { id } }`);
  expect(await press(bob, "Join")).toMatch(/suspended/);
});

test("a button before sign-up opens says when it does", async () => {
  const [ada, bob] = await linkedPlayers(2);
  const session = await posted(ada, { signUpOpensMinutesBefore: 60 });
  expect(await session.press(bob, "Join")).toMatch(/^Sign-up opens on \w+.*\d\d:\d\d/);
  expect(await lineOf(ada, session)).toEqual([[ada.id], []]);
});

test("buttons and the API race for the last seats, and none is overbooked", async () => {
  const [ada, ...others] = await linkedPlayers(13);
  const session = await posted(ada, { capacity: 4 });
  const viaButton = async (player) =>
    (await session.press(player, "Join")) === "You have a seat." ? "OK" : "SESSION_FULL";
  const outcomes = await Promise.all(
    others.map((player, index) => (index % 2 ? viaButton(player) : player.outcome(op.Join, session))),
  );
  expect(tally(outcomes)).toEqual({ OK: 3, SESSION_FULL: 9 });
});

test("someone who has not linked gets a private link, and no suggestions", async () => {
  const stranger = discordUser("stranger");
  const session = await posted(await hall.player());
  for (const answer of [
    await discord.press(hall, stranger, discord.postOf(session), "Join"),
    await discord.command(hall, stranger, "whats-on"),
  ]) {
    expect(textOf(answer)).toMatch(/^Link your Discord account/);
    expect(answer.data.components[0].components).toMatchObject([{ url: `${SITE}/auth/discord` }]);
  }
  expect(
    (await discord.command(hall, stranger, "open-session", { game: "" }, { typing: "game" })).data.choices,
  ).toEqual([]);
});

test("a slow action is deferred, and its reply follows", async () => {
  const [ada, bob] = await linkedPlayers(2);
  const session = await posted(ada);
  let proceed;
  beforeJoining = new Promise((resolve) => (proceed = resolve));
  expect(await discord.press(hall, bob.user, discord.postOf(session), "Join")).toEqual({
    type: 5,
    data: { flags: 64 },
  });
  proceed();
  await expect.poll(() => discord.lateReplies).toMatchObject([{ content: "You have a seat." }]);
});

test("the lists show what is public, or the asker's own, also in a direct message, and count against their limits", async () => {
  const club = await startHall({ ...settings, GUILDHALL_RATE_LIMIT: "on" });
  const [ada, bob] = await linkedPlayers(2, club);
  const list = async ({ user }, name, options) => textOf(await discord.command(club, user, name, {}, options));
  expect(await list(bob, "whats-on")).toBe("Nothing is planned.");
  await openNight(ada, { title: "Secret", visibility: "PRIVATE", startsAt: club.in(DAY) });
  const open = await openNight(ada, { title: "Quiz" });
  expect(await list(ada, "whats-on")).toMatch(
    new RegExp(
      `^- \\*\\*Quiz\\*\\* · <t:\\d+:F> · 3 of 4 seats free · you have a seat · \\[Details\\]\\(${SITE}/sessions/${open.id}\\)$`,
    ),
  );
  expect(await list(ada, "my-sessions", { isDirect: true })).toMatch(/Secret.*private.*\n.*Quiz/);
  expect(await list(bob, "my-sessions")).toBe("You have nothing planned.");
  for (let count = 0; count < 11; count++) await openNight(ada, { title: "*".repeat(200) });
  expect(await list(bob, "whats-on")).toMatch(/\nand \d more$/);

  await club.app.services.rateLimits.spend(API_BUDGETS.requests, `player ${bob.id}`, 2_000_000).catch(() => undefined);
  expect(await list(bob, "whats-on")).toMatch(/^Too many requests/);
});

test("a command opens a session, in the club's zone, with a suggested game and day", async () => {
  const [ada] = await linkedPlayers(1);
  const { id: gameId } = await ada.ok(op.CreateGame, game({ name: "1830", year: 1986 }));
  const suggest = async (typing, text) =>
    (await discord.command(hall, ada.user, "open-session", { [typing]: text }, { typing })).data.choices;
  expect(await suggest("game", "183")).toEqual([{ name: "1830 (1986)", value: `id:${gameId}` }]);
  expect(await suggest("date", "")).toHaveLength(25);
  for (const text of ["5 March 2027", "2027-03-05"])
    expect(await suggest("date", text)).toMatchObject([{ value: "2027-03-05" }]);
  expect(await suggest("date", "thu 18 mar")).toEqual([
    { name: expect.stringMatching(/^Thursday,? 18 March 2027$/), value: "2027-03-18" },
  ]);

  const open = async (values) =>
    textOf(
      await discord.command(hall, ada.user, "open-session", { date: "2027-03-18", time: "9.30", seats: 5, ...values }),
    );
  for (const picked of [`id:${gameId}`, "1830"])
    expect(await open({ game: picked, title: "Trains" })).toMatch(/^Your session is open/);
  const stored = {
    gameId: Number(gameId),
    capacity: 5,
    ownerId: Number(ada.id),
    startsAt: new Date("2027-03-18T08:30:00Z"),
  };
  expect(await hall.db.session.findMany({ where: { title: "Trains" } })).toMatchObject([stored, stored]);
  expect(await open({ game: "18" })).toBe("game must be picked from the suggestions.");
  expect(await open({ date: "2027-02-30" })).toMatch(/^date must/);
  for (const time of ["7pm", "7", "25:00"]) expect(await open({ time })).toMatch(/^time must/);
  expect(await open({ date: "2026-01-01" })).toBe("The start must not be in the past.");
});

test("a list keeps users' text out of its links", async () => {
  const [ada] = await linkedPlayers(1);
  await openNight(ada, { title: "Brass: Birmingham (co-op) 🎲" });
  const { content } = (await discord.command(hall, ada.user, "my-sessions")).data;
  expect(content).toContain(String.raw`**Brass\: Birmingham \(co\-op\) 🎲**`);
  expect(content.match(/\[.*\](?=\()/g)).toEqual(["[Details]"]);
});

test("every suggestion is accepted by its name, as Discord sends it after a paste", async () => {
  const [ada] = await linkedPlayers(1);
  const games = [
    { name: "Zork" },
    { name: "Zork", year: 1980 },
    { name: "Zork", year: 1980, developer: "Another" },
    { name: "Zork (1977)" },
    { name: "Zork #2" },
    { name: "id:Zork" },
    { name: `Zork: ${"the long one ".repeat(15)}`, year: 1997 },
  ];
  for (const fields of games) await ada.ok(op.CreateGame, game(fields));
  const suggest = async (typing, text) =>
    (await discord.command(hall, ada.user, "open-session", { [typing]: text }, { typing })).data.choices;
  const [choices, days] = [await suggest("game", "zork"), await suggest("date", "")];
  expect(choices).toHaveLength(games.length);
  for (const [index, { name, value }] of choices.entries()) {
    const day = days[index + 1];
    await discord.command(hall, ada.user, "open-session", { date: day.name, time: "12:00", seats: 2, game: name });
    const { gameId, startsAt } = await hall.db.session.findFirst({ orderBy: { id: "desc" } });
    expect([`id:${gameId}`, startsAt.toISOString().slice(0, 10)]).toEqual([value, day.value]);
    expect(name.length).toBeLessThanOrEqual(100);
    expect(await suggest("game", name)).toContainEqual({ name, value });
  }
});
