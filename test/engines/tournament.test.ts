import { countBy, mean, range, sum } from "es-toolkit";
import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { cutBracket, seedBracket } from "../../src/engines/tournament/knockout.ts";
import { seatNextRound } from "../../src/engines/tournament/next-round.ts";
import { pointsAtTableOf, splitPoints } from "../../src/engines/tournament/place-points.ts";
import { activeIdsOf, countMeetings } from "../../src/engines/tournament/rounds.ts";
import { standingsOf } from "../../src/engines/tournament/standings.ts";
import { tableSizesFor } from "../../src/engines/tournament/swiss-tables.ts";
import { Random } from "../../src/engines/random.ts";
import { competitionOf, play, repeatsIn } from "../support/competitions.ts";

const sorted = (ids) => ids.toSorted((one, other) => one - other);
const dice = (seed) => new Random([seed, 0x9e3779b9, 0x243f6a88, 0xb7e15162]);
const forAll = (players, check, numRuns = 100) =>
  fc.assert(fc.property(fc.integer(players), fc.nat(), check), { seed: 33, numRuns });

/** Yields every way to pair these, where null is the bye. */
function* allPairings([first, ...rest]) {
  if (first === undefined) return yield [];
  for (const partner of rest)
    for (const others of allPairings(rest.filter((each) => each !== partner)))
      yield [[first, partner].filter(Boolean), ...others];
}

describe("a Swiss, head to head", () => {
  test("is as good as the best pairing that exhaustive search finds, with draws, drops and returns", () => {
    forAll({ min: 3, max: 10 }, (players, seed) => {
      const [swiss, random, byes] = [competitionOf(players, { seed }), dice(seed), new Set()];
      for (;;) {
        const ids = activeIdsOf(swiss);
        const points = Object.fromEntries(standingsOf(swiss).map((row) => [row.entrantId, row.points]));
        const timesMet = countMeetings(swiss.rounds);
        const isClean = (tables) => tables.every(([one, other]) => (other ? !timesMet(one, other) : !byes.has(one)));
        const costOf = (tables) =>
          sum(tables.map(([one, other]) => (other ? (points[one] - points[other]) ** 2 : 1e6 * points[one])));
        const clean = [...allPairings(ids.length % 2 ? [...ids, null] : ids)].filter(isClean);

        const seating = seatNextRound(swiss);
        if (clean.length === 0) return void expect(seating).toBeNull();
        expect([sorted(seating.flat()), isClean(seating), costOf(seating)]).toEqual([
          ids,
          true,
          Math.min(...clean.map(costOf)),
        ]);
        for (const [one, other] of seating) if (!other) byes.add(one);
        play(swiss, seating, () => random.below(4));
        const entrant = swiss.entrants[random.below(3 * players)];
        if (entrant && (entrant.hasDropped || ids.length > 2)) entrant.hasDropped = !entrant.hasDropped;
      }
    });
  });

  test("draws the same lots from one seed, and others from another", () => {
    const [one, same, other] = [1, 1, 2].map((seed) => seatNextRound(competitionOf(14, { seed })));
    expect(same).toEqual(one);
    expect(other).not.toEqual(one);
  });
});

describe("a Swiss at tables", () => {
  test.each([
    [21, 4, [4, 4, 4, 3, 3, 3]],
    [16, 4, [4, 4, 4, 4]],
    [5, 4, [3, 2]],
    [11, 6, [6, 5]],
  ])("seats %i players in %is as %j", (players, size, sizes) => expect(tableSizesFor(players, size)).toEqual(sizes));

  test("seats everyone once, and no one at two more short tables than another", () => {
    forAll(
      { min: 5, max: 23 },
      (players, seed) => {
        const [tableSize, random] = [3 + (seed % 4), dice(seed)];
        const swiss = competitionOf(players, { seed, tableSize, placePoints: range(tableSize).reverse() });
        const short = [];
        for (let round = 0; round < 4; round++) {
          const seating = seatNextRound(swiss);
          const sizes = tableSizesFor(players, tableSize);
          expect([sorted(seating.flat()), sorted(seating.map(({ length }) => length))]).toEqual([
            range(1, players + 1),
            sorted(sizes),
          ]);
          short.push(...seating.filter(({ length }) => length < sizes[0]).flat());
          const counts = swiss.entrants.map(({ id }) => countBy(short, String)[id] ?? 0);
          expect(Math.max(...counts) - Math.min(...counts)).toBeLessThanOrEqual(1);
          play(swiss, seating, () => random.below(20));
        }
      },
      20,
    );
  });

  test("gives 16 players three rounds with no repeated opponent", () => {
    forAll(
      { min: 16, max: 16 },
      (players, seed) => {
        const [swiss, random] = [competitionOf(players, { seed, tableSize: 4, placePoints: [3, 2, 1, 0] }), dice(seed)];
        for (let round = 0; round < 3; round++) play(swiss, seatNextRound(swiss), () => random.below(20));
        expect(repeatsIn(swiss)).toBe(0);
      },
      10,
    );
  });

  test("makes a seat at a short table worth as much, and splits ties", () => {
    expect(pointsAtTableOf(3, [3, 2, 1, 0])).toEqual([3, 1.5, 0]);
    expect(splitPoints([1, 1, 3, 4], [5, 3, 2, 1])).toEqual([4, 4, 2, 1]);
    fc.assert(
      fc.property(
        fc.array(fc.nat(20), { minLength: 3, maxLength: 6 }),
        fc.integer({ min: 2, max: 3 }),
        (given, size) => {
          const full = sorted(given).reverse();
          const short = pointsAtTableOf(size, full);
          expect(mean(short)).toBeCloseTo(mean(full));
          expect(short).toEqual(sorted(short).reverse());
        },
      ),
      { seed: 33 },
    );
  });
});

describe("a round robin", () => {
  test.each(range(2, 14))("of %i has everyone meet once, in the fewest rounds", (players) => {
    const robin = competitionOf(players, { format: "ROUND_ROBIN" });
    for (let seating; (seating = seatNextRound(robin));) play(robin, seating);
    expect([robin.rounds.length, repeatsIn(robin)]).toEqual([players - 1 + (players % 2), 0]);
    expect(standingsOf(robin).map(({ wins }) => wins)).toEqual(range(players).reverse());
  });

  test("takes a late entry and a drop", () => {
    forAll({ min: 3, max: 10 }, (players, seed) => {
      const robin = competitionOf(players, { format: "ROUND_ROBIN" });
      play(robin, seatNextRound(robin));
      robin.entrants[seed % players].hasDropped = true;
      robin.entrants.push({ id: 99, hasDropped: false });
      for (let seating; (seating = seatNextRound(robin));) play(robin, seating);
      const [ids, timesMet] = [activeIdsOf(robin), countMeetings(robin.rounds)];
      expect(ids.map((one) => ids.map((other) => timesMet(one, other)))).toEqual(
        ids.map((one) => ids.map((other) => Number(one !== other))),
      );
    });
  });

  test("puts first the one of two tied who won their game", () => {
    const robin = competitionOf(4, { format: "ROUND_ROBIN" });
    for (const seating of [
      [
        [2, 1],
        [4, 3],
      ],
      [
        [1, 3],
        [2, 4],
      ],
      [
        [1, 4],
        [3, 2],
      ],
    ])
      play(robin, seating, (id) => seating.flat().indexOf(id));
    expect(standingsOf(robin).map(({ entrantId, place }) => [place, entrantId])).toEqual([
      [1, 2],
      [2, 1],
      [3, 4],
      [4, 3],
    ]);
  });
});

describe("a knockout", () => {
  test("has the standard seeding, with byes for the top seeds", () => {
    expect(seedBracket(range(1, 9))).toEqual([
      [1, 8],
      [4, 5],
      [2, 7],
      [3, 6],
    ]);
    expect(seedBracket(range(1, 7))).toEqual([[1], [4, 5], [2], [3, 6]]);
  });

  test("keeps the top two apart until the final, and gives those who went out together one place", () => {
    forAll({ min: 4, max: 70 }, (players) => {
      const cup = competitionOf(players, { format: "KNOCKOUT" });
      while (cup.rounds.length < Math.log2(players)) play(cup, seatNextRound(cup), undefined, true);
      expect(
        standingsOf(cup)
          .slice(0, 4)
          .map(({ entrantId, place }) => [place, entrantId]),
      ).toEqual([
        [1, 1],
        [2, 2],
        [3, 3],
        [3, 4],
      ]);
    });
  });

  test("after a cut ranks before the Swiss, and a winner's drop gives a bye", () => {
    const swiss = competitionOf(5);
    for (let round = 0; round < 3; round++) play(swiss, seatNextRound(swiss));
    const [[first, fourth], [second, third]] = cutBracket(swiss, 4);
    play(
      swiss,
      [
        [first, fourth],
        [second, third],
      ],
      (id) => Number(id === first || id === third),
      true,
    );
    swiss.entrants[second - 1].hasDropped = true;
    expect(seatNextRound(swiss)).toEqual([[fourth]]);
    expect(
      sorted(
        standingsOf(swiss)
          .slice(0, 2)
          .map(({ entrantId }) => entrantId),
      ),
    ).toEqual(sorted([second, fourth]));
  });
});
