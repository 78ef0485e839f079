import { setFlagsFromString } from "node:v8";
import type { DatabaseLocation } from "../db/open-database.ts";

// Only commands call these. The library leaves its host program's flags alone.

/** This is the size up to Node 22. Node 24 lets it grow to 64 MB, twice over, and gains a tenth in rate. */
const YOUNG_SPACE = "--max-semi-space-size=16";

/** By default, glibc keeps the freed memory of each of V8's threads apart. */
const ALLOCATOR = { MALLOC_ARENA_MAX: "2" };

/** Both settings are read only at the start, so the process replaces itself with one that has them, under the same id. */
function restartSmaller(): void {
  const { execve } = process as { execve?: (file: string, args: string[], env: NodeJS.ProcessEnv) => never };
  const isChosen = [...process.execArgv, process.env.NODE_OPTIONS].some((flag) => /semi.space.size/.test(flag ?? ""));
  // A channel to a process manager would not survive, and Node's permission model may forbid the call.
  const isPossible = process.platform !== "win32" && !process.channel && !("permission" in process);
  if (!execve || isChosen || !isPossible) return;
  const args = [process.argv0, YOUNG_SPACE, ...process.execArgv, ...process.argv.slice(1)];
  execve(process.execPath, args, { ...ALLOCATOR, ...process.env });
}

/** The program may start again from its beginning, so call this before anything else is done. */
export function tuneHeapForServing({ isEmbedded }: { isEmbedded: boolean }): void {
  if (isEmbedded) restartSmaller();
  // On a machine with memory to spare, V8 lets garbage grow to several times the live data before it collects.
  setFlagsFromString(`--heap-growing-percent=${isEmbedded ? 15 : 50}`);
}

/** The reading thread holds every game of a file at once. */
export function tuneHeapForReading(): void {
  setFlagsFromString("--heap-growing-percent=10");
  // A larger young space would add 100 MB, and save no time.
  setFlagsFromString("--semi-space-growth-factor=1");
}

/** Storing holds few games at a time, so it has room to collect less often. */
export function tuneHeapForStoring(): void {
  setFlagsFromString("--heap-growing-percent=50");
}

/** Optimising PGlite's WebAssembly takes up to 500 MB. Call this before the database is opened. */
export function tuneHeapForDatabase(location: DatabaseLocation): void {
  if ("url" in location) return;
  // These two make up `--liftoff-only`, which has no effect once V8 has started.
  setFlagsFromString("--no-wasm-dynamic-tiering");
  setFlagsFromString("--no-wasm-tier-up");
}
