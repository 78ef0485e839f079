import { setFlagsFromString } from "node:v8";

export function tuneHeapForServing(): void {
  // On a machine with memory to spare, V8 lets garbage grow to several times the live data before it collects.
  setFlagsFromString("--heap-growing-percent=50");
  // Rows that wait for a batch outlive a collection, and V8 would then place all later ones among the old objects.
  setFlagsFromString("--no-allocation-site-pretenuring");
}

export function tuneHeapForImport(): void {
  setFlagsFromString("--heap-growing-percent=10");
  // Nearly all that an import makes lives to its end, so a larger young space would only add 100 MB.
  setFlagsFromString("--semi-space-growth-factor=1");
}
