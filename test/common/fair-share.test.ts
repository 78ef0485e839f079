import { afterEach, beforeEach, expect, test, vi } from "vitest";
import { FairShare } from "../../src/common/fair-share.ts";

beforeEach(() => void vi.useFakeTimers());
afterEach(() => void vi.useRealTimers());

/** When each piece of a second starts, to the nearest tenth of a second, or its refusal. */
async function starts(rules, pieces: [sender: string, weight: number][]) {
  const share = new FairShare({ what: "things", capacity: 2, fullWeight: 1, allowance: Infinity, ...rules }, true);
  const zero = performance.now();
  const work = () => {
    const start = Math.round((performance.now() - zero) / 100) / 10;
    return new Promise((resolve) => setTimeout(resolve, 1000, start));
  };
  const results = pieces.map(([sender, weight]) => share.run(sender, weight, work).catch(({ code }) => code));
  await vi.runAllTimersAsync();
  return Promise.all(results);
}

const many = (count) => Array(count).fill(["ada", 1]);

test("a sender's work waits in order beyond the capacity, and another's does not", async () => {
  expect(
    await starts({}, [
      ["ada", 1],
      ["ada", 5],
      ["ada", 1],
      ["ada", 1],
      ["bob", 1],
    ]),
  ).toEqual([0, 1, 2, 2, 0]);
});

test("over the allowance, it goes one at a time and rests as long as it worked", async () => {
  expect(await starts({ allowance: 900, reducedCapacity: 1 }, many(5))).toEqual([0, 0, 2, 4, 6]);
});

test("work that has waited too long is refused", async () => {
  expect(await starts({ capacity: 1, maxWait: 1500 }, many(3))).toEqual([0, 1, "RATE_LIMITED"]);
});
