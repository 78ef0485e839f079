import { readdirSync, readFileSync } from "node:fs";
import { sum } from "es-toolkit";

/** A process may end at any moment, and then has no files. */
function unlessGone<Value>(read: () => Value[]): Value[] {
  try {
    return read();
  } catch {
    return [];
  }
}

/** Lists a process and its descendants, parents first. */
export function familyOf(pid: number): number[] {
  const children = unlessGone(() =>
    readdirSync(`/proc/${pid}/task`).flatMap(
      (thread) => readFileSync(`/proc/${pid}/task/${thread}/children`, "utf8").match(/\d+/g) ?? [],
    ),
  );
  return [pid, ...children.map(Number).flatMap(familyOf)];
}

/**
 * Returns a function that gives the peak resident memory of a process and its descendants together, in MB, on Linux.
 * Each counts with its own peak so far, so no spike falls between two samples.
 */
export function watchMemory(pid: number) {
  let peak = 0;
  const sample = () => {
    const kilobytes = familyOf(pid).flatMap((each) =>
      unlessGone(() => [Number(/VmHWM:\s+(\d+)/.exec(readFileSync(`/proc/${each}/status`, "utf8"))[1])]),
    );
    if (kilobytes.length === 0) clearInterval(timer);
    return (peak = Math.max(peak, Math.round(sum(kilobytes) / 1024)));
  };
  const timer = setInterval(sample, 200).unref();
  return sample;
}
