/**
 * V8 would spend longer optimising PGlite's WebAssembly than a test spends running it. The test workers keep every core
 * busy, so the garbage collector gains nothing from threads, and it runs less often in a larger young space.
 */
export const NODE_FLAGS = [
  "--liftoff-only",
  "--single-threaded-gc",
  "--min-semi-space-size=32",
  "--max-semi-space-size=64",
];
