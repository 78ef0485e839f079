import { setFlagsFromString } from "node:v8";

export function tuneHeapForServing(): void {
  // On a machine with memory to spare, V8 lets garbage grow to several times the live data before it collects.
  setFlagsFromString("--heap-growing-percent=50");
  // Rows that wait for a batch survive a collection, after which V8 would allocate all later rows in the old space.
  setFlagsFromString("--no-allocation-site-pretenuring");
}

export function tuneHeapForImport(): void {
  setFlagsFromString("--heap-growing-percent=10");
  // A larger young space would add 100 MB, and save no time.
  setFlagsFromString("--semi-space-growth-factor=1");
  // Optimising Prisma's WebAssembly would take 40 MB, for a few hundred statements. PGlite's busy code still gets there.
  setFlagsFromString("--wasm-tiering-budget=1000000000");
}
