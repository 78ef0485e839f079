import { PerformanceObserver } from "node:perf_hooks";
import { getHeapSpaceStatistics, setFlagsFromString } from "node:v8";

/** The young space grows by doubling, so it stops at 64 MB. */
const YOUNG_GROWS_BELOW_BYTES = 48 * 1024 * 1024;

export function tuneHeapForServing(): void {
  // On a machine with memory to spare, V8 lets garbage grow to several times the live data before it collects.
  setFlagsFromString("--heap-growing-percent=50");
  // Rows that wait for a batch outlive a collection, and V8 would then place all later ones among the old objects.
  setFlagsFromString("--no-allocation-site-pretenuring");

  // Node 24 gives young objects 128 MB. The flag for a limit is read only at start-up, so their growth is paused instead.
  let growthFactor = 2;
  new PerformanceObserver(() => {
    const bytes = getHeapSpaceStatistics().find((space) => space.space_name === "new_space")?.space_size ?? 0;
    const wanted = bytes < YOUNG_GROWS_BELOW_BYTES ? 2 : 1;
    if (wanted !== growthFactor) setFlagsFromString(`--semi-space-growth-factor=${(growthFactor = wanted)}`);
  }).observe({ type: "gc" });
}

export function tuneHeapForImport(): void {
  setFlagsFromString("--heap-growing-percent=10");
  // Nearly all that an import makes lives to its end, so a larger young space would only add 100 MB.
  setFlagsFromString("--semi-space-growth-factor=1");
}
