import { setFlagsFromString } from "node:v8";

export function tuneHeapForServing(): void {
  // On a machine with memory to spare, V8 lets garbage grow to several times the live data before it collects.
  setFlagsFromString("--heap-growing-percent=50");
  // Rows that wait for a batch survive a collection, after which V8 would allocate all later rows in the old space.
  setFlagsFromString("--no-allocation-site-pretenuring");
}

export function tuneHeapForImport(): void {
  setFlagsFromString("--heap-growing-percent=10");
  // Almost everything that an import allocates lives until its end, so a larger young space would only add 100 MB.
  setFlagsFromString("--semi-space-growth-factor=1");
}
