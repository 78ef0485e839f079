import { connect } from "node:net";
import { once } from "node:events";
import { text } from "node:stream/consumers";
import { describe, expect, test } from "vitest";
import { DAY, HOUR } from "../../src/common/clock.ts";
import { pluck } from "../support/client.ts";
import { idsOf, kindsOf, lineOf, newsOf, openNight, openSeries } from "../support/club.ts";
import * as op from "../support/generated/operations.ts";
import { openSession, useHall } from "../support/hall.ts";

const hall = useHall();
/** A night is two days ahead, so this opens in one and closes an hour before. */
const WINDOW = { signUpOpensMinutesBefore: 24 * 60, signUpClosesMinutesBefore: 60 };

describe("a sign-up window", () => {
  test("refuses every route with the time, but not a host", async () => {
    const [owner, ada, bob, bot] = [...(await hall.players(3)), await hall.player("bot", "BOT")];
    const night = await openNight(owner, { ...WINDOW, guestsPerPlayer: 1 });
    const table = await owner.ok(op.OpenTable, night);
    await owner.ok(op.AddPlayer, { id: night.id, playerId: bob.id });
    const [opensAt, closesAt] = [hall.in(DAY), hall.in(2 * DAY - HOUR)];
    const routes = [
      [ada, op.Join, night],
      [ada, op.Wait, night],
      [ada, op.JoinTable, table],
      [bob, op.AddGuest, night],
      [bot, op.JoinFor, { id: night.id, player: ada.id }],
    ];
    for (const [reason, at, wait] of [
      ["SIGN_UP_NOT_OPEN", opensAt, DAY - 1],
      ["SIGN_UP_CLOSED", closesAt, DAY - HOUR + 1],
    ]) {
      hall.advance(wait);
      for (const [sender, ...request] of routes)
        expect((await sender.send(...request)).errors).toMatchObject([
          {
            message: expect.stringMatching(/^Sign-up (opens|closed) on \w+.*\d\d:\d\d/),
            extensions: { code: "CONFLICT", reason, at },
          },
        ]);
    }
    expect(await bob.outcome(op.JoinTable, table)).toBe("OK");
  });

  test("lets players leave and the line move up after it has closed", async () => {
    const [owner, ada, bob] = await hall.players(3);
    const night = await openNight(owner, { ...WINDOW, capacity: 2 });
    hall.advance(DAY);
    for (const member of [ada, bob]) await member.ok(op.Wait, night);
    hall.advance(DAY - HOUR);
    await ada.ok(op.Leave, night);
    expect(await lineOf(owner, night)).toEqual([[owner.id, bob.id], []]);
  });

  test("seats regulars in new dates, and gives someone who makes themselves one no seat ahead of others", async () => {
    const [owner, ada, bob] = await hall.players(3);
    const series = await openSeries(owner, 1, WINDOW);
    await owner.ok(op.SetRegular, { id: series.id, playerId: ada.id, isRegular: true });
    await bob.ok(op.JoinSeries, series);
    expect(await lineOf(owner, series.dates[0])).toEqual([[owner.id, ada.id], []]);
    const [next] = await owner.ok(op.Extend, { id: series.id, count: 1 });
    expect(await lineOf(owner, next)).toEqual([[owner.id, ada.id, bob.id], []]);
    expect(await (await hall.player()).reason(op.Join, next)).toBe("SIGN_UP_NOT_OPEN");
  });

  test("must open before it closes", async () => {
    const owner = await hall.player();
    const { id } = await openNight(owner, WINDOW);
    expect(await owner.outcome(op.CreateSession, { input: { capacity: 2, signUpClosesMinutesBefore: 0 } })).toBe(
      "BAD_USER_INPUT signUpClosesMinutesBefore",
    );
    expect(await owner.outcome(op.UpdateSession, { id, input: { signUpOpensMinutesBefore: 60 } })).toBe(
      "BAD_USER_INPUT signUpClosesMinutesBefore",
    );
  });

  test("tells those who asked when it opens, once, and follows a move", async () => {
    const [owner, ada, bob] = await hall.players(3);
    const night = await openNight(owner, WINDOW);
    for (const member of [ada, ada, bob])
      expect(await member.ok(op.SetSignUpAlert, night)).toEqual({ viewerHasSignUpAlert: true });
    await bob.ok(op.SetSignUpAlert, { id: night.id, isOn: false });
    await owner.ok(op.UpdateSession, { id: night.id, input: { startsAt: hall.in(3 * DAY) } });
    for (const kinds of [[], ["SIGN_UP_OPEN"]]) {
      hall.advance(DAY);
      await hall.runWorkers();
      expect([await kindsOf(ada), await kindsOf(bob)]).toEqual([kinds, []]);
    }
  });

  test("gives 200 members who join at once their places in the order of arrival", async () => {
    const [owner, ...members] = await hall.players(201);
    const night = await openNight(owner, { ...WINDOW, capacity: 30, ownerTakesSeat: false });
    hall.advance(DAY);
    // Each has the page open.
    await Promise.all(members.map((member) => member.ok(op.Me)));
    // One connection has one order, which 200 would not.
    const body = JSON.stringify({ query: `mutation { joinWaitlist(id: ${night.id}) { id } }` });
    const { hostname, port } = new URL(hall.url);
    const socket = connect(Number(port), hostname);
    await once(socket, "connect");
    socket.cork();
    for (const member of members) {
      const connection = member === members.at(-1) ? "close" : "keep-alive";
      const headers = `Host: ${hostname}\r\nAuthorization: Bearer ${member.token}\r\nConnection: ${connection}`;
      socket.write(
        `POST /graphql HTTP/1.1\r\n${headers}\r\nContent-Type: application/json\r\nContent-Length: ${body.length}\r\n\r\n${body}`,
      );
    }
    socket.uncork();
    expect((await text(socket)).match(/{"data":{"joinWaitlist":{"id"/g)).toHaveLength(200);
    const rows = await hall.db.participant.findMany({
      where: { sessionId: Number(night.id) },
      orderBy: { position: "asc" },
    });
    expect(rows.map(({ playerId }) => String(playerId))).toEqual(idsOf(members));
    expect(rows.findIndex(({ status }) => status === "WAITING")).toBe(30);
  });
});

describe("the fewest players", () => {
  const neededIn = async (member, { id }) =>
    (await member.ok(`{ session(id: ${id}) { playersNeeded } }`)).playersNeeded;

  test("are counted, and those seated are told once when they are reached", async () => {
    const [owner, ada, bob] = await hall.players(3);
    const night = await openNight(owner, { minPlayers: 3 });
    await ada.ok(op.Join, night);
    expect([await neededIn(ada, night), await kindsOf(owner)]).toEqual([1, []]);
    for (const step of [op.Join, op.Leave, op.Join]) await bob.ok(step, night);
    expect([await neededIn(ada, night), await kindsOf(owner), await kindsOf(ada)]).toEqual([
      0,
      ["ENOUGH_PLAYERS"],
      ["ENOUGH_PLAYERS"],
    ]);
    expect(await owner.outcome(op.UpdateSession, { id: night.id, input: { minPlayers: 5 } })).toBe(
      "BAD_USER_INPUT minPlayers",
    );
  });

  test("are missed a day before, which hosts hear of and which cancels nothing", async () => {
    const [owner, ada] = await hall.players(2);
    const night = await openNight(owner, { minPlayers: 4 });
    await ada.ok(op.Join, night);
    hall.advance(DAY);
    await hall.runWorkers();
    expect(await newsOf(owner)).toContainEqual(expect.stringMatching(/^TOO_FEW_PLAYERS .* still needs 2 more players/));
    expect([await kindsOf(ada), (await ada.ok(op.GetNight, night)).isCancelled]).toEqual([["REMINDER"], false]);
  });
});

test("a session that starts now is listed while it is open, and tells everyone in it when it fills", async () => {
  const [owner, ada, bob] = await hall.players(3);
  const session = await openSession(owner, { capacity: 3 });
  await openNight(owner);
  const listed = async () => pluck(await bob.ok(op.Sessions, { filter: { isPlayNow: true, state: "OPEN" } }), "id");
  await ada.ok(op.Join, session);
  expect(await listed()).toEqual([session.id]);
  await bob.ok(op.Join, session);
  hall.advance(HOUR);
  await hall.runWorkers();
  expect([await listed(), await kindsOf(owner), await kindsOf(ada)]).toEqual([
    [],
    ["SESSION_FILLED"],
    ["SESSION_FILLED"],
  ]);
});

test("a session that starts now is also filled by taking its free seats away", async () => {
  const [owner, ada] = await hall.players(2);
  const session = await openSession(owner, { capacity: 4 });
  await ada.ok(op.Join, session);
  await owner.ok(op.UpdateSession, { id: session.id, input: { capacity: 2 } });
  expect([await kindsOf(owner), await kindsOf(ada)]).toEqual([[], ["SESSION_FILLED"]]);
});

test("a campaign shows its description and its regulars' answers to those inside it", async () => {
  const [owner, ada, bob, visitor] = await hall.players(4);
  const { id, dates } = await openSeries(owner, 2, { visibility: "PRIVATE", description: "A long road." });
  for (const { id: playerId } of [ada, bob]) await owner.ok(op.SetRegular, { id, playerId, isRegular: true });
  await ada.ok(op.Leave, dates[0]);
  await bob.ok(`mutation { setReply(sessionId: ${dates[1].id}, reply: MAYBE, giveUpSeat: true) { id } }`);
  await owner.ok(op.AddPlayer, { id: dates[0].id, playerId: visitor.id });
  async function gridFor(member) {
    const series = await member.ok(
      `{ series(id: "${id}") { description sessions { nodes { regularAnswers { answer } } } } }`,
    );
    return [
      series.description,
      ...series.sessions.nodes.map((date) => date.regularAnswers.map(({ answer }) => answer).join()),
    ];
  }
  expect(await gridFor(ada)).toEqual(["A long road.", "COMING,SKIPPING,COMING", "COMING,COMING,UNSURE"]);
  expect(await gridFor(visitor)).toEqual([null, ""]);
});
