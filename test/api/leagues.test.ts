import { describe, expect, test } from "vitest";
import { DAY } from "../../src/common/clock.ts";
import { openNight, openSeries } from "../support/club.ts";
import * as op from "../support/generated/operations.ts";
import { PASSWORD, useHall } from "../support/hall.ts";
import { addGame, copyPlay, logPlay, ranked } from "../support/plays.ts";

const hall = useHall();

async function setUp(fields = {}) {
  const players = await hall.players(4);
  const [ada, bob] = players;
  const gameId = await addGame(ada);
  const season = { name: "Season", startsAt: hall.in(-DAY), endsAt: hall.in(DAY), placePoints: [5, 3, 1] };
  const league = await ada.ok(op.CreateLeague, { input: { ...season, gameIds: [gameId], ...fields } });
  async function log(results, more = {}) {
    const play = await logPlay(ada, { gameId, results, ...more });
    await bob.ok(op.ConfirmPlay, play);
    return play;
  }
  /** Gives each player's points, which are the same before the table is stored and after. */
  async function points() {
    const early = await bob.ok(op.GetLeague, league);
    await hall.runWorkers();
    expect(await bob.ok(op.GetLeague, league)).toEqual(early);
    return players.map(({ id }) => early.standings.nodes.find(({ player }) => player.id === id)?.points);
  }
  return { players, league, gameId, log, points };
}

describe("a play gives", () => {
  const none = [undefined, undefined, undefined, undefined];
  test.each([
    ["points by place", [{ place: 2 }, { place: 1 }, { place: 3 }, { place: 4 }], [3, 5, 1, 0]],
    ["tied players a split", [{ place: 1 }, { place: 1 }, { place: 3 }, { place: 3 }], [4, 4, 0.5, 0.5]],
    ["winners the first places", [{}, { isWinner: true }, {}], [2, 5, 2, undefined]],
    ["a team one place", [{ team: "A" }, { team: "B", isWinner: true }, { team: "A" }], [3, 5, 3, undefined]],
    ["nothing if all win together", [{ isWinner: true }, { isWinner: true }, { isWinner: true }], none],
    ["nothing if all are one team", Array(3).fill({ team: "A", place: 1 }), none],
    ["nothing with too few players", [{ place: 1 }, { place: 2 }], none],
  ])("%s", async (_name, results, expected) => {
    const { players, log, points } = await setUp({ minPlayers: 3 });
    await log(results.map((result, index) => ({ ...result, playerId: players[index].id })));
    expect(await points()).toEqual(expected);
  });
});

test("only confirmed, public plays of its dates, games and series count", async () => {
  const {
    players: [ada, bob],
    league,
    gameId,
    log,
    points,
  } = await setUp();
  const results = ranked(ada, bob);
  const [series, secret] = [await openSeries(ada, 1), await openNight(ada, { visibility: "PRIVATE" })];
  await logPlay(ada, { gameId, results });
  for (const more of [
    {},
    { sessionId: series.dates[0].id },
    { sessionId: secret.id },
    { playedAt: hall.in(-DAY - 1) },
    { gameId: "1" },
  ])
    await log(results, more);
  expect((await points())[0]).toBe(10);
  await ada.ok(op.UpdateLeague, { id: league.id, input: { seriesId: series.id } });
  expect((await points())[0]).toBe(5);
  await ada.ok(op.DeleteSession, series.dates[0]);
  expect((await points())[0]).toBeUndefined();
  expect(await bob.reason(op.UpdateLeague, { id: league.id, input: { name: "Mine" } })).toBe("NOT_OWNER");
});

test("a league whose series is hidden or deleted still says that it has one", async () => {
  const {
    players: [ada, bob],
    league,
  } = await setUp();
  expect(await bob.ok(op.GetLeague, league)).toMatchObject({ hasSeries: false, series: null });
  const { id, dates } = await openSeries(ada, 2);
  await ada.ok(op.UpdateLeague, { id: league.id, input: { seriesId: id } });
  await ada.ok(op.UpdateSeries, { id: dates[0].id, input: { visibility: "PRIVATE" } });
  expect(await ada.ok(op.GetLeague, league)).toMatchObject({ hasSeries: true, series: { id } });
  expect(await bob.ok(op.GetLeague, league)).toMatchObject({ hasSeries: true, series: null });
  await ada.ok(op.DeleteSeries, dates[0]);
  expect(await ada.ok(op.GetLeague, league)).toMatchObject({ hasSeries: true, series: null });
});

test("it follows corrections, disownings, merges and deletions", async () => {
  const {
    players: [ada, bob, cy, di],
    gameId,
    log,
    points,
  } = await setUp();
  const [admin, twin] = [await hall.admin(), await addGame(ada)];
  const play = await log(ranked(ada, bob, cy));
  await log(ranked(di, bob), { gameId: twin });
  expect(await points()).toEqual([5, 3, 1, undefined]);
  await ada.ok(op.UpdatePlay, { id: play.id, input: { gameId, results: ranked(cy, bob, ada) } });
  await bob.ok(op.ConfirmPlay, play);
  expect(await points()).toEqual([1, 3, 5, undefined]);
  await admin.ok(op.MergeGames, { keepId: twin, dropId: gameId });
  expect(await points()).toEqual([1, 6, 5, 5]);
  await di.ok(op.DeleteAccount, { password: PASSWORD });
  await cy.ok(`mutation { disownPlay(id: ${play.id}) { id } }`);
  expect(await points()).toEqual([undefined, 3, undefined, undefined]);
});

test("with bestOf only the best count, and a player sees which", async () => {
  const {
    players: [ada, bob],
    league,
    log,
    points,
  } = await setUp({ bestOf: 2 });
  const plays = [await log(ranked(bob, ada)), await log(ranked(ada, bob)), await log(ranked(bob, ada))];
  expect((await points()).slice(0, 2)).toEqual([8, 10]);
  expect(
    (await bob.ok(`{ league(id: ${league.id}) { playsOf(playerId: ${ada.id}) { points isCounted play { id } } } }`))
      .playsOf,
  ).toEqual([
    { points: 5, isCounted: true, play: { id: plays[1].id } },
    { points: 3, isCounted: true, play: { id: plays[0].id } },
    { points: 3, isCounted: false, play: { id: plays[2].id } },
  ]);
});

test("a large league says that it is behind until it has been worked out", async () => {
  const {
    players: [ada, bob],
    league,
    log,
  } = await setUp();
  await copyPlay(hall, await log(ranked(ada, bob)), 2100);
  expect((await bob.ok(op.GetLeague, league)).isUpdating).toBe(true);
  await hall.runWorkers();
  expect(await bob.ok(op.GetLeague, league)).toMatchObject({
    isUpdating: false,
    standings: { nodes: [{ plays: 2101, wins: 2101 }, { place: 2 }] },
  });
});
