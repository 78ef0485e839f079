import { PerformanceObserver } from "node:perf_hooks";
import { getHeapSpaceStatistics, setFlagsFromString } from "node:v8";

/** The space grows by doubling, so it stops at 64 MB. */
const GROWS_BELOW_BYTES = 48 * 1024 * 1024;

/**
 * Node 24 lets the space for young objects reach 128 MB, which serves no faster than half of that.
 * V8 reads its flag for a limit only at start-up, so this pauses the growth instead.
 */
export function capYoungSpace(): void {
  let growthFactor = 2;
  new PerformanceObserver(() => {
    const bytes = getHeapSpaceStatistics().find((space) => space.space_name === "new_space")?.space_size ?? 0;
    const wanted = bytes < GROWS_BELOW_BYTES ? 2 : 1;
    if (wanted !== growthFactor) setFlagsFromString(`--semi-space-growth-factor=${(growthFactor = wanted)}`);
  }).observe({ type: "gc" });
}
