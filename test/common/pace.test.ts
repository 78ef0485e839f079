import { expect, test } from "vitest";
import { pace } from "../../src/common/pace.ts";

test("each piece of long work gets a turn of the event loop to itself", async () => {
  let turn = 0;
  let timer = setImmediate(function count() {
    turn++;
    timer = setImmediate(count);
  });
  const turns = await Promise.all(Array.from({ length: 20 }, () => pace()().then(() => turn)));
  clearImmediate(timer);
  expect(new Set(turns).size).toBe(20);
});
