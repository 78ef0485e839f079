import { spawn } from "node:child_process";
import { once } from "node:events";
import { resolve } from "node:path";
import { expect, inject, onTestFinished } from "vitest";
import { NODE_FLAGS } from "./node-flags.ts";

export const GUILDHALL = [process.execPath, ...NODE_FLAGS, resolve("dist/cli/main.js")];

/** Starts a real process with only the given settings, and kills it when the test ends. */
export function launch(
  [command, ...args]: string[],
  env: Record<string, string> = {},
  cwd = inject("workspace").directory,
) {
  const child = spawn(command, args, { cwd, env: { PATH: process.env.PATH, ...env } });
  const running = { child, output: "", url: "", exit: once(child, "close").then(([code]) => code) };
  for (const stream of [child.stdout, child.stderr])
    stream.setEncoding("utf8").on("data", (text) => (running.output += text));
  onTestFinished(async () => {
    child.kill("SIGKILL");
    await running.exit;
  });
  return running;
}

/** Runs the built command to its end. */
export async function guildhall(args: string[], env?: Record<string, string>, cwd?: string) {
  const running = launch([...GUILDHALL, ...args], env, cwd);
  return { code: await running.exit, output: running.output };
}

export async function serve(env: Record<string, string>, command = [...GUILDHALL, "serve"], cwd?: string) {
  const running = launch(command, { PORT: "0", ...env }, cwd);
  await expect.poll(() => running.output, { timeout: 100_000 }).toContain("Playground");
  running.url = /Guildhall is listening at (\S+)/.exec(running.output)?.[1] ?? "";
  return running;
}
