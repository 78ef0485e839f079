import fc from "fast-check";
import { rate as rateBy, rating } from "openskill";
import { bradleyTerryFull } from "openskill/models";
import { beforeAll, expect, test } from "vitest";
import { DAY } from "../../src/common/clock.ts";
import { releasePlays } from "../../src/domain/plays/play-batches.ts";
import { replayRatings } from "../../src/domain/plays/ratings.ts";
import * as op from "../support/generated/operations.ts";
import { PASSWORD, useHall } from "../support/hall.ts";
import { addGame, copyPlay, logPlay, logWin, ranked, ratingsOf } from "../support/plays.ts";

const hall = useHall();
let players, ada, bob, carl, dora;
beforeAll(async () => {
  [ada, bob, carl, dora] = players = await hall.players(4);
});

const rate = (teams) => rateBy(teams, { model: bradleyTerryFull });
const logConfirmed = async (gameId, results) => bob.ok(op.ConfirmPlay, await logPlay(ada, { gameId, results }));

test("a rating is OpenSkill's, over confirmed plays in the order in which they were played", async () => {
  const gameId = await addGame(ada);
  await logWin(bob, ada, { gameId });
  await logWin(ada, bob, { gameId, playedAt: hall.in(-DAY) });
  await logPlay(ada, { gameId, results: ranked(ada, carl) });
  const [[adaAtFirst], [bobAtFirst]] = rate([[rating()], [rating()]]);
  const [[bobAtLast], [adaAtLast]] = rate([[bobAtFirst], [adaAtFirst]]);
  const shown = ({ id }, { mu, sigma }) => ({
    player: { id },
    mu: expect.closeTo(mu, 9),
    sigma: expect.closeTo(sigma, 9),
    rating: Math.round(1000 + 40 * (mu - 3 * sigma)),
    ratedPlays: 2,
  });
  expect(await ratingsOf(carl, gameId)).toEqual([shown(bob, bobAtLast), shown(ada, adaAtLast)]);
});

test("a team is rated together, and a tie as a tie", async () => {
  const [inTeams, tied] = [await addGame(ada), await addGame(ada)];
  await logConfirmed(
    inTeams,
    players.map(({ id }, index) => ({ playerId: id, team: `Team ${index % 2}`, isWinner: index % 2 === 1 })),
  );
  const [[winner], [loser]] = rate([
    [rating(), rating()],
    [rating(), rating()],
  ]);
  const muByPlayer = async (id) =>
    Object.fromEntries((await ratingsOf(ada, id)).map(({ player, mu }) => [player.id, mu]));
  expect(await muByPlayer(inTeams)).toEqual({
    [ada.id]: loser.mu,
    [bob.id]: winner.mu,
    [carl.id]: loser.mu,
    [dora.id]: winner.mu,
  });
  await logConfirmed(
    tied,
    [ada, bob].map(({ id }) => ({ playerId: id, place: 1 })),
  );
  expect(await muByPlayer(tied)).toEqual({ [ada.id]: 25, [bob.id]: 25 });
});

test("plain names and co-operative plays change no rating", async () => {
  const [plain, mixed] = [await addGame(ada), await addGame(ada)];
  await logConfirmed(plain, ranked(ada, bob));
  await logConfirmed(mixed, [...ranked(ada, bob), { name: "Guest", place: 1 }]);
  await logConfirmed(mixed, [
    { playerId: bob.id, place: 1 },
    { name: "Guest", place: 2 },
  ]);
  for (const shared of [{ isWinner: true }, { isWinner: false }, { team: "Us", place: 1 }])
    await logConfirmed(
      mixed,
      [ada, bob].map(({ id }) => ({ playerId: id, ...shared })),
    );
  expect(await ratingsOf(ada, plain)).toHaveLength(2);
  expect(await ratingsOf(ada, mixed)).toEqual(await ratingsOf(ada, plain));
});

test("the same history gives the same ratings, in whatever order and with whatever corrections it is entered", async () => {
  const duel = fc.record({
    pair: fc.shuffledSubarray([0, 1, 2, 3], { minLength: 2, maxLength: 2 }),
    daysAgo: fc.nat(2),
  });
  const histories = fc
    .array(duel, { minLength: 5, maxLength: 5 })
    .chain((history) => fc.tuple(fc.constant(history), fc.shuffledSubarray(history, { minLength: 5 })));
  const property = fc.asyncProperty(histories, async ([history, shuffled]) => {
    const [straight, gameId] = [await addGame(ada), await addGame(ada)];
    for (const { pair, daysAgo } of history)
      await logWin(players[pair[0]], players[pair[1]], { gameId: straight, playedAt: hall.in(-daysAgo * DAY) });
    const mistake = await logWin(ada, bob, { gameId });
    for (const { pair, daysAgo } of shuffled) {
      const [winner, loser] = pair.map((index) => players[index]);
      const { id } = await logWin(loser, winner, { gameId });
      await hall.runWorkers();
      await loser.ok(op.UpdatePlay, {
        id,
        input: { gameId, playedAt: hall.in(-daysAgo * DAY), results: ranked(winner, loser) },
      });
      await winner.ok(op.ConfirmPlay, { id });
    }
    await ada.ok(op.DeletePlay, mistake);
    expect(await ratingsOf(ada, straight)).not.toEqual([]);
    expect(await ratingsOf(ada, gameId)).toEqual(await ratingsOf(ada, straight));
  });
  await fc.assert(property, { seed: 20, numRuns: 3 });
});

test.each([
  ["disowned", (play, loser) => loser.ok(op.DisownPlay, play)],
  ["deleted", (play) => ada.ok(op.DeletePlay, play)],
  [
    "moved to another game",
    ({ id }, loser) => ada.ok(op.UpdatePlay, { id, input: { gameId: "1", results: ranked(ada, loser) } }),
  ],
  ["left with one member", (_, loser) => loser.ok(op.DeleteAccount, { password: PASSWORD })],
])("a play that is %s stops counting", async (_, change) => {
  const [gameId, loser] = [await addGame(ada), await hall.player()];
  const play = await logWin(ada, loser, { gameId });
  expect(await ratingsOf(ada, gameId)).toHaveLength(2);
  await change(play, loser);
  expect(await ratingsOf(ada, gameId)).toEqual([]);
});

test("two who tie for first place are rated above the third", async () => {
  const gameId = await addGame(ada);
  await logConfirmed(
    gameId,
    [1, 1, 3, 4].map((place, index) => ({ playerId: players[index].id, place })),
  );
  const board = await ratingsOf(ada, gameId);
  expect(board.slice(2).map(({ player }) => player.id)).toEqual([carl.id, dora.id]);
  expect(board.map(({ rating }) => rating)).toEqual([1311, 1311, 994, 784]);
});

/** Replays plays that each list their sides' places. Every side has `size` members. */
async function ratingsAfter(history: number[][], size = 1) {
  const plays = history.map((places, id) => ({
    id,
    playedAt: new Date(id),
    results: places.flatMap((place, side) =>
      Array.from({ length: size }, (_, n) => ({
        playerId: side * size + n,
        team: `${side}`,
        place,
        isWinner: place === 1,
      })),
    ),
  }));
  return (await replayRatings(1, plays)).sort((one, other) => one.playerId - other.playerId);
}

test("among equals, a better place never gives a lower rating, and the same place gives the same", async () => {
  const places = fc.array(fc.integer({ min: 1, max: 12 }), { minLength: 2, maxLength: 30, size: "max" });
  const property = fc.asyncProperty(places, fc.integer({ min: 1, max: 3 }), fc.nat(5), async (places, size, ties) => {
    // Plays in which everyone ties leave them equal, but no longer new.
    const ratings = await ratingsAfter([...Array(ties).fill(places.map(() => 1)), places], size);
    const standings = ratings.map(({ rating }, index) => ({ rating, place: places[Math.floor(index / size)] }));
    const wrong = standings.filter((one) =>
      standings.some((other) => one.place <= other.place && one.rating < other.rating),
    );
    expect([standings.length, wrong]).toEqual([places.length * size, []]);
  });
  await fc.assert(property, { seed: 26, numRuns: 200 });
});

test("a play of a hundred weighs no more than one of eight", async () => {
  const [eight, hundred] = await Promise.all(
    [8, 100].map((length) => ratingsAfter([Array.from({ length }, (_, n) => n + 1)])),
  );
  for (const index of [0, -1]) expect(hundred.at(index).rating).toBe(eight.at(index).rating);
});

test("places with no winner are not rated, and places behind a guest are", async () => {
  const gameId = await addGame(ada);
  const behind = [
    { playerId: ada.id, place: 2 },
    { playerId: bob.id, place: 3 },
  ];
  await logConfirmed(gameId, behind);
  expect(await ratingsOf(ada, gameId)).toEqual([]);
  await logConfirmed(gameId, [...behind, { name: "Guest", place: 1 }]);
  expect(await ratingsOf(ada, gameId)).toMatchObject([{ player: { id: ada.id }, ratedPlays: 1 }, { ratedPlays: 1 }]);
});

test("a suspended player is off the board, and what they alone confirmed stops counting until they are back", async () => {
  const [admin, cheat, gameId] = [await hall.admin(), await hall.player(), await addGame(ada)];
  const [alone, seconded] = [
    await cheat.ok(op.ConfirmPlay, await logPlay(ada, { gameId, results: ranked(ada, cheat, bob) })),
    await cheat.ok(op.ConfirmPlay, await logPlay(ada, { gameId, results: ranked(ada, cheat, carl) })),
  ];
  await carl.ok(op.ConfirmPlay, seconded);
  await copyPlay(hall, alone, 450);
  const before = await ratingsOf(ada, gameId);
  expect(before.find(({ player }) => player.id === ada.id).ratedPlays).toBe(452);

  await admin.ok(op.SetSuspended, cheat);
  expect(await bob.ok(op.GetPlay, alone)).toMatchObject({ isConfirmed: false, viewerCanConfirm: true });
  expect(await ratingsOf(ada, gameId)).toMatchObject([
    { player: { id: ada.id }, ratedPlays: 1 },
    { player: { id: carl.id }, ratedPlays: 1 },
  ]);
  await admin.ok(op.SetSuspended, { id: cheat.id, suspended: false });
  expect(await ratingsOf(ada, gameId)).toEqual(before);

  await admin.ok(op.SetSuspended, cheat);
  await admin.ok(op.DeletePlayer, cheat);
  expect((await ratingsOf(ada, gameId)).map(({ ratedPlays }) => ratedPlays)).toEqual([1, 1]);
});

test("an account is released from its plays in batches, as deleting it would do at once", async () => {
  const [leaver, gameId] = [await hall.player(), await addGame(ada)];
  await copyPlay(hall, await logWin(leaver, ada, { gameId }), 149);
  expect(await ratingsOf(ada, gameId)).toHaveLength(2);
  const { services } = hall.app;
  const step = () => services.db.transaction((tx) => releasePlays(tx, services, Number(leaver.id)));
  expect([await step(), await step(), await step()]).toEqual([true, true, false]);
  const countOf = async (filter) => (await ada.ok(op.Plays, { filter })).totalCount;
  const filters = [{ gameId }, { playerId: leaver.id }, { loggedById: leaver.id }];
  expect([await Promise.all(filters.map(countOf)), await ratingsOf(ada, gameId)]).toEqual([[150, 0, 0], []]);
});
