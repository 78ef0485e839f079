import { setImmediate as nextLoop } from "node:timers/promises";

const SLICE_MILLISECONDS = 5;

/** All long work stands in one line, so that a turn of the event loop holds one slice however many are waiting. */
let line: Promise<void> = Promise.resolve();

/** For long work: await the returned function before each step, and requests get their turn in between. */
export function pace(): () => Promise<void> {
  let since = -Infinity;
  return async () => {
    if (performance.now() - since < SLICE_MILLISECONDS) return;
    await (line = line.then(() => nextLoop()));
    since = performance.now();
  };
}
