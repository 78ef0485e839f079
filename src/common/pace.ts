import { setImmediate as nextLoop } from "node:timers/promises";

const SLICE_MILLISECONDS = 5;

/** All long tasks share one queue, so that each turn of the event loop runs one slice, however many tasks there are. */
let line: Promise<void> = Promise.resolve();

/** Returns a function for a long task to await before each step, so that requests can run in between. */
export function pace(): () => Promise<void> {
  let since = -Infinity;
  return async () => {
    if (performance.now() - since < SLICE_MILLISECONDS) return;
    await (line = line.then(() => nextLoop()));
    since = performance.now();
  };
}
