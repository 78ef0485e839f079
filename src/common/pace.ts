import { setImmediate as yieldTurn } from "node:timers/promises";

const SLICE_MILLISECONDS = 5;

/** For long work: await the returned function at each step, and other requests get their turn in between. */
export function pace(): () => Promise<void> {
  let since = performance.now();
  return async () => {
    if (performance.now() - since < SLICE_MILLISECONDS) return;
    await yieldTurn();
    since = performance.now();
  };
}
