import { execFileSync, spawn } from "node:child_process";
import { randomBytes } from "node:crypto";
import { once } from "node:events";
import { existsSync, mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";
import { onPostgres, urlOf } from "../support/databases.ts";
import { familyOf, watchMemory } from "../support/peak-memory.ts";

const MAIN = "dist/cli/main.js";

export const COMMAND = resolve(MAIN);

const undos: (() => unknown)[] = [];

export async function cleanUp() {
  while (undos.length > 0) await undos.pop()();
}

export function scratchDirectory() {
  const directory = mkdtempSync(join(tmpdir(), "guildhall-bench-"));
  undos.push(() => rmSync(directory, { recursive: true, force: true }));
  return directory;
}

/** Given the address of another database, it copies that one. */
export async function newDatabase(original?: string) {
  const name = `guildhall_bench_${randomBytes(4).toString("hex")}`;
  await onPostgres(`CREATE DATABASE ${name} ${original ? `TEMPLATE ${new URL(original).pathname.slice(1)}` : ""}`);
  undos.push(() => onPostgres(`DROP DATABASE ${name} WITH (FORCE)`));
  return urlOf(name);
}

export function megabytesOf(pid: number) {
  return Math.round(Number(execFileSync("ps", ["-o", "rss=", "-p", String(pid)], { encoding: "utf8" })) / 1024);
}

/** Runs a program, and waits until it prints its address. */
export async function startProgram(command: string, args: string[], env: Record<string, string>, cwd: string) {
  const child = spawn(command, args, {
    cwd,
    env: { NODE_ENV: "production", PORT: "0", ...env },
    stdio: ["ignore", "pipe", "inherit"],
  });
  const peak = watchMemory(child.pid);
  const exit = once(child, "close");
  // npm starts the server through a shell, which passes no signal on.
  const stop = (signal?: string) => {
    if (child.exitCode === null && child.signalCode === null) process.kill(familyOf(child.pid).at(-1), signal);
    return exit;
  };
  undos.push(stop);
  const [greeting, url] = await new Promise<string[]>((resolve, reject) => {
    child.stdout.on("data", function find(chunk) {
      const [, address] = / is listening at (\S+)/.exec(String(chunk)) ?? [];
      if (!address) return;
      child.stdout.off("data", find).resume();
      resolve([String(chunk), address]);
    });
    exit.then(() => reject(new Error(`${args[0]} stopped before it served.`)));
  });
  return { url, greeting, stop, peak, megabytes: () => megabytesOf(child.pid) };
}

/** Runs a script on this same Node. */
export function startServer(args: string[], env: Record<string, string>) {
  return startProgram(process.execPath, args, env, scratchDirectory());
}

/** Returns a new directory with the files of that commit. */
export function checkOut(commit: string) {
  const directory = scratchDirectory();
  const archive = execFileSync("git", ["archive", "--end-of-options", commit], { maxBuffer: 2 ** 28 });
  execFileSync("tar", ["-x", "-C", directory], { input: archive });
  return directory;
}

/** Builds another commit of this repository, and returns its command. The directory of a built copy will do too. */
export function buildCommit(commit: string) {
  if (existsSync(join(commit, MAIN))) return resolve(commit, MAIN);
  console.error(`Building ${commit}…`);
  const directory = checkOut(commit);
  execFileSync(process.execPath, ["scripts/build.js"], { cwd: directory });
  return join(directory, MAIN);
}

export function startGuildhall(env: Record<string, string>, command = COMMAND) {
  return startServer([command, "serve"], env);
}

/** Any error ends the benchmark. */
export async function ask(url: string, token: string, query: string, variables?: object) {
  const response = await fetch(`${url}/graphql`, {
    method: "POST",
    headers: { "content-type": "application/json", authorization: `Bearer ${token}` },
    body: JSON.stringify({ query, variables }),
  });
  const { data, errors } = await response.json();
  if (errors) throw new Error(`${query} failed: ${JSON.stringify(errors)}`);
  return Object.values(data)[0];
}
