import fc from "fast-check";
import { rate, rating } from "openskill";
import { beforeAll, expect, test } from "vitest";
import { DAY } from "../../src/common/clock.ts";
import * as op from "../support/generated/operations.ts";
import { PASSWORD, useHall } from "../support/hall.ts";
import { addGame, logPlay, logWin, ranked, ratingsOf } from "../support/plays.ts";

const hall = useHall();
let players, ada, bob, carl, dora;
beforeAll(async () => {
  [ada, bob, carl, dora] = players = await hall.players(4);
});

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
