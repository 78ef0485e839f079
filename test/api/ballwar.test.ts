import { beforeAll, describe, expect, test } from "vitest";
import { roundRunnerOf } from "../../src/domain/ballwar/round-runner.ts";
import { API_BUDGETS } from "../../src/domain/core/rate-limits.ts";
import { builtInGameId } from "../support/arcade.ts";
import { steer } from "../support/ballwar-bot.ts";
import { Client, tally } from "../support/client.ts";
import { postgresUrl } from "../support/databases.ts";
import * as op from "../support/generated/operations.ts";
import { openSession, PASSWORD, postQuest, startHall, useHall } from "../support/hall.ts";
import { connect } from "../support/socket.ts";

const FOOD = { behaviors: ["STRAIGHT"], count: 60, radius: 6 };

const hall = useHall();
let admin;
beforeAll(async () => (admin = await hall.admin()));

async function table(count = 2, fields = {}, where = hall) {
  const players = await where.players(count);
  const session = await openSession(players[0], { capacity: 10, ...fields });
  for (const player of players.slice(1)) await players[0].ok(op.AddPlayer, { id: session.id, playerId: player.id });
  return { players, session, start: (input?) => players[0].ok(op.StartBallWar, { id: session.id, input }) };
}

const framesOf = (stream) => stream.results.flatMap(({ data }) => data?.ballWarFrames ?? []);

/** Watches and steers over one socket until the round is over. */
async function play(client, playerId, { id }) {
  const socket = connect(client);
  const stream = socket.subscribe(op.Frames, { id });
  const timer = setInterval(() => {
    const frame = framesOf(stream).at(-1);
    if (frame) socket.subscribe(op.Steer, { id, ...steer(frame, playerId) });
  }, 50);
  await stream.ended().finally(() => clearInterval(timer));
  return framesOf(stream);
}

describe.each([
  ["one server", true, async () => hall],
  ["two servers", !!postgresUrl, () => hall.twin()],
])("on %s", (_, isPossible, otherServer) => {
  test.runIf(isPossible)("two sockets play a round to its end, and what they saw is what replays", async () => {
    const other = await otherServer();
    const {
      players: [ada, bob],
      start,
    } = await table();
    const match = await start({ seconds: 7, recipes: [FOOD] });
    const seen = await Promise.all([play(ada, ada.id, match), play(new Client(other, bob.token), bob.id, match)]);

    const { status, winners, view, turn } = await admin.ok(op.FrameAt, match);
    expect([status, turn]).toEqual(["FINISHED", view.tick]);
    const left = view.scores.filter(({ isOut }) => !isOut);
    const best = Math.max(...left.map(({ score }) => score));
    expect(winners.map(({ id }) => id)).toEqual(
      left.filter(({ score }) => score === best).map(({ playerId }) => playerId),
    );
    for (const frames of seen) {
      expect(frames.at(-1)).toEqual(view);
      const ticks = frames.map(({ tick }) => tick);
      expect(ticks).toEqual([...new Set(ticks)].sort((a, b) => a - b));
      for (const frame of frames.filter((_, index) => index % 10 === 0)) {
        expect((await admin.ok(op.FrameAt, { ...match, turn: frame.tick })).view).toEqual(frame);
      }
    }
    const moves = await hall.db.move.findMany({ where: { matchId: Number(match.id) } });
    expect(new Set(moves.flatMap(({ move }) => move.map(({ playerId }) => String(playerId))))).toEqual(
      new Set([ada.id, bob.id]),
    );
    expect(await ada.outcome(op.Steer, { ...match, x: 0, y: 0 })).toBe("CONFLICT");
    expect(await connect(ada).subscribe(op.Frames, match).value()).toEqual(view);
  });

  test.runIf(isPossible)("the owner drops balls in, flips the switcher and calls the round off", async () => {
    const other = await otherServer();
    const { players, start } = await table();
    const [ada, bob] = players.map(({ token }) => new Client(other, token));
    const match = await start({ recipes: [] });
    const stream = connect(bob).subscribe(op.Frames, match);
    const recipe = { behaviors: ["SWITCHER"], paint: "FISH", count: 300, radius: 5 };
    for (const [operation, variables] of [
      [op.AddBalls, { recipe }],
      [op.Switch, { behaviors: ["CURVE", "COLOR"] }],
    ]) {
      expect(await bob.outcome(operation, { ...match, ...variables })).toBe("FORBIDDEN");
      await ada.ok(operation, { ...match, ...variables });
    }
    await expect.poll(() => framesOf(stream).at(-1)?.switcher).toEqual(["CURVE", "COLOR"]);
    const { balls } = framesOf(stream).at(-1);
    expect(balls.filter(({ paint }) => paint === "FISH").length).toBeGreaterThan(200);
    expect(balls.length).toBeLessThanOrEqual(300);

    expect(await bob.outcome(op.AbandonMatch, match)).toBe("FORBIDDEN");
    await ada.ok(op.AbandonMatch, match);
    await stream.ended();
    await expect.poll(() => roundRunnerOf(hall.app.services).rounds.has(Number(match.id))).toBe(false);
  });
});

test("steering counts in the next tick", async () => {
  const {
    players: [ada],
    start,
  } = await table(1);
  const match = await start({ recipes: [], seconds: 5 });
  const { arena } = roundRunnerOf(hall.app.services).rounds.get(Number(match.id));
  const before = arena.tick;
  await ada.ok(op.Steer, { ...match, x: 1, y: -0.5 });
  const after = arena.tick;
  const steered = () => hall.db.move.findFirst({ where: { matchId: Number(match.id), NOT: { move: { equals: [] } } } });
  await expect
    .poll(steered)
    .toMatchObject({ move: [{ x: 1, y: -0.5 }], turn: expect.toSatisfy((turn) => turn > before && turn <= after + 1) });
  await ada.ok(op.AbandonMatch, match);
});

test("bad intent, strangers and bad settings are refused", async () => {
  const {
    players: [ada, bob],
    session,
    start,
  } = await table();
  const outcomeOf = (input) => ada.outcome(op.StartBallWar, { id: session.id, input });
  expect(await bob.outcome(op.StartBallWar, session)).toBe("FORBIDDEN");
  expect(await outcomeOf({ seconds: 601 })).toBe("BAD_USER_INPUT seconds");
  expect(await outcomeOf({ ballsPerPlayer: 0 })).toBe("BAD_USER_INPUT ballsPerPlayer");
  expect(await outcomeOf({ recipes: [{ ...FOOD, count: 299 }] })).toBe("BAD_USER_INPUT recipes");
  expect(await outcomeOf({ recipes: [{ ...FOOD, radius: 0 }] })).toBe("BAD_USER_INPUT radius");
  expect(await outcomeOf({ recipes: [{ ...FOOD, radius: 200 }] })).toBe("BAD_USER_INPUT recipes");
  expect(await outcomeOf({ recipes: [{ ...FOOD, behaviors: ["EAT", "EAT"] }] })).toBe("BAD_USER_INPUT behaviors");
  const aliases = Array.from({ length: 20 }, (_, index) => `x${index}: x`).join(" ");
  const greedy = connect(ada).subscribe(`subscription { ballWarFrames(matchId: "1") { balls { ${aliases} } } }`);
  expect((await greedy.next()).errors[0].extensions.code).toBe("TOO_COMPLEX");
  const crowd = await table(9);
  expect(await admin.outcome(op.StartBallWar, crowd.session)).toBe("CONFLICT");
  expect(await ada.outcome(op.CreateScenario, { engine: "BALLWAR", source: "x" })).toBe("BAD_USER_INPUT engine");

  const match = await start({ recipes: [] });
  expect(await outcomeOf({})).toBe("CONFLICT");
  for (const x of [1.01, "NaN", null])
    expect(await ada.outcome(op.Steer, { ...match, x, y: 0 })).toBe("BAD_USER_INPUT x");
  expect(await ada.outcome(`mutation { steerInBallWar(matchId: "${match.id}", x: 0, y: 1e999) }`)).toBe(
    "BAD_USER_INPUT y",
  );
  expect(await admin.outcome(op.Steer, { ...match, x: 0, y: 0 })).toBe("FORBIDDEN");
  expect(await ada.outcome(op.Switch, { ...match, behaviors: ["SWITCHER"] })).toBe("BAD_USER_INPUT behaviors");
  expect(await ada.outcome(op.MoveInMaze, { ...match, turn: 0 })).toBe("CONFLICT");
  await ada.ok(op.AbandonMatch, match);
});

test("frames stop for a watcher who loses the session or their token", async () => {
  const {
    players: [ada, bob],
    session,
    start,
  } = await table();
  const stranger = await hall.player();
  const match = await start({ recipes: [] });
  const streams = [stranger, bob].map((watcher) => connect(watcher).subscribe(op.Frames, match));
  for (const stream of streams) await stream.value();
  await ada.ok(op.UpdateSession, { id: session.id, input: { visibility: "PRIVATE" } });
  await bob.ok("mutation { logOut }");
  for (const stream of streams) await stream.ended();
  expect(streams.map(({ results }) => results.at(-1).errors[0].extensions.code)).toEqual([
    "NOT_FOUND",
    "UNAUTHENTICATED",
  ]);
  expect(await stranger.outcome(op.Steer, { ...match, x: 0, y: 0 })).toBe("NOT_FOUND");
  await ada.ok(op.AbandonMatch, match);
});

test.each([
  ["the defaults", undefined, false, 500],
  ["the defaults spelled out", { seconds: 90 }, false, 500],
  ["other settings", { seconds: 91 }, false, 0],
  ["a flipped switcher", undefined, true, 0],
])("the last player left wins, and with %s their quest pays what it should", async (_, input, isTouched, score) => {
  const {
    players: [ada, bob],
    start,
  } = await table();
  await ada.ok(op.Take, await postQuest(admin, { proof: "MATCH_WIN", gameId: await builtInGameId(ada, "BALLWAR") }));
  const match = await start(input);
  if (isTouched) await ada.ok(op.Switch, { ...match, behaviors: ["STRAIGHT"] });
  await bob.ok(op.DeleteAccount, { password: PASSWORD });
  await expect.poll(() => ada.ok(op.FrameAt, match)).toMatchObject({ status: "FINISHED", winners: [{ id: ada.id }] });
  expect(await ada.ok("{ me { score } }")).toEqual({ score });
});

test("a round still has a winner once they have deleted their account", async () => {
  const {
    players: [ada, bob, cy],
    start,
  } = await table(3);
  const { id } = await start({ seconds: 5, recipes: [{ ...FOOD, count: 1 }] });
  const outcome = () => admin.ok(`{ match(id: ${id}) { status winnerCount winners { id } } }`);
  expect((await outcome()).winnerCount).toBe(0);
  await expect.poll(outcome, { timeout: 30_000 }).toMatchObject({ status: "FINISHED" });
  const { winners, winnerCount } = await outcome();
  expect(winners).toHaveLength(winnerCount);
  await [ada, bob, cy].find(({ id }) => id === winners[0].id).ok(op.DeleteAccount, { password: PASSWORD });
  expect(await outcome()).toMatchObject({ winnerCount, winners: winners.slice(1) });
});

test("a round whose lease has run out is abandoned, and its watchers are told", async () => {
  const {
    players: [ada],
    start,
  } = await table();
  const match = await start({ recipes: [] });
  const socket = connect(ada);
  const [frames, changes] = [socket.subscribe(op.Frames, match), socket.subscribe(op.MatchChanged, match)];
  await frames.value();
  await hall.runWorkers();
  expect((await ada.ok(op.FrameAt, match)).status).toBe("RUNNING");

  roundRunnerOf(hall.app.services).rounds.delete(Number(match.id));
  await expect
    .poll(async () => {
      await hall.db.match.update({ where: { id: Number(match.id) }, data: { leaseUntil: new Date(0) } });
      await hall.runWorkers();
      return changes.results.at(-1).data.matchChanged.status;
    })
    .toBe("ABANDONED");
  await frames.ended();
});

test("a server runs a stated number of rounds, gives moves their own budget, and abandons its rounds as it stops", async () => {
  const small = await startHall({ GUILDHALL_MAX_ROUNDS: "1", GUILDHALL_RATE_LIMIT: "on" });
  const tables = [await table(1, {}, small), await table(1, {}, small)];
  const input = { recipes: [] };
  const outcomes = await Promise.all(
    tables.map(({ players, session }) => players[0].outcome(op.StartBallWar, { id: session.id, input })),
  );
  expect(tally(outcomes)).toEqual({ OK: 1, UNAVAILABLE: 1 });

  const [ada] = tables[outcomes.indexOf("OK")].players;
  await small.app.services.rateLimits.spend(API_BUDGETS.requests, `player ${ada.id}`, 2_000_000).catch(() => {});
  expect(await ada.outcome(op.Match, { id: "1" })).toBe("RATE_LIMITED");
  expect(await ada.outcome(op.Steer, { id: "1", x: 1, y: 0 })).toBe("OK");
  await small.restart();
  expect((await ada.ok(op.FrameAt, { id: "1" })).status).toBe("ABANDONED");
});

test("one player runs five rounds, even by deleting their sessions, and added balls stop when the arena is full", async () => {
  const ada = await hall.player();
  const outcomes = [];
  while (outcomes.length < 6) {
    const session = await openSession(ada);
    outcomes.push(await ada.outcome(op.StartBallWar, { id: session.id, input: { recipes: [] } }));
    await ada.ok(op.DeleteSession, session);
  }
  expect(tally(outcomes)).toEqual({ OK: 5, CONFLICT: 1 });
  const [match] = (await ada.ok(op.Matches, { filter: { playerId: ada.id } })).nodes;
  const stream = connect(ada).subscribe(op.Frames, match);
  await admin.ok(op.AddBalls, { ...match, recipe: { ...FOOD, radius: 200 } });
  await expect.poll(() => framesOf(stream).at(-1)?.balls.length).toBe(1 + 7);
});

test("a countdown holds the first tick back, calls the players, and costs no quest", async () => {
  const { players, session, start } = await table();
  const calls = connect(players[1]).subscribe("subscription { currentRound { id } }");
  const heard = () => expect.poll(() => calls.results.map(({ data }) => data.currentRound?.id ?? null));
  await heard().toEqual([null]);
  const { id } = await start({ countdownSeconds: 30 });
  await heard().toEqual([null, id]);
  const held = await players[1].ok(`{ match(id: ${id}) { secondsToStart startedAt countsForQuests } }`);
  expect(held).toEqual({ secondsToStart: 30, startedAt: hall.in(30_000), countsForQuests: true });

  // A round with no countdown, started later, shows that the ticks are running.
  const other = await (await table()).start();
  const tickOf = (match) => roundRunnerOf(hall.app.services).rounds.get(Number(match.id)).arena.tick;
  await expect.poll(() => tickOf(other)).toBeGreaterThan(5);
  expect(tickOf({ id })).toBe(0);
  for (const match of [{ id }, other]) await admin.ok(op.AbandonMatch, match);
  await heard().toEqual([null, id, null]);
  const tooLong = { ...session, input: { countdownSeconds: 31 } };
  expect(await players[0].outcome(op.StartBallWar, tooLong)).toBe("BAD_USER_INPUT countdownSeconds");
});

test("a round alone needs no session, keeps its settings, and takes balls only from its player", async () => {
  const [ada, bob] = await hall.players(2);
  const sessions = await hall.db.session.count();
  const round = await ada.ok(`mutation {
    startBallWarAlone(input: { seconds: 600, recipes: [{ behaviors: [CURVE], count: 2 }] }) {
      id session { id } countsForQuests ballWarSettings { seconds ballsPerPlayer recipes { behaviors count radius } }
    }
  }`);
  const recipes = [{ behaviors: ["CURVE"], count: 2, radius: null }];
  expect(round).toMatchObject({
    session: null,
    countsForQuests: false,
    ballWarSettings: { seconds: 600, ballsPerPlayer: 1, recipes },
  });
  expect(await hall.db.session.count()).toBe(sessions);
  const adding = { id: round.id, recipe: FOOD };
  expect(await bob.outcome(op.AddBalls, adding)).toBe("FORBIDDEN");
  expect(await ada.ok(op.AddBalls, adding)).toBe(true);
  await ada.ok(op.AbandonMatch, round);
});
