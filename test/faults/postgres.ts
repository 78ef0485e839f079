import { execFile, execFileSync, spawn, spawnSync } from "node:child_process";
import { once } from "node:events";
import { existsSync, readdirSync } from "node:fs";
import { chown, mkdtemp, rm } from "node:fs/promises";
import { createServer } from "node:net";
import { tmpdir } from "node:os";
import { delimiter, join } from "node:path";
import { promisify } from "node:util";
import pg from "pg";
import { expect, onTestFinished } from "vitest";
import { onPostgres } from "../support/databases.ts";

export const SHUTDOWNS = { fast: "SIGINT", immediate: "SIGQUIT" };
const DEBIAN = "/usr/lib/postgresql";

function findBinaries() {
  const versions = existsSync(DEBIAN) ? readdirSync(DEBIAN).sort((a, b) => Number(b) - Number(a)) : [];
  const found = [
    ...process.env.PATH.split(delimiter),
    spawnSync("pg_config", ["--bindir"], { encoding: "utf8" }).stdout?.trim(),
    ...versions.map((version) => join(DEBIAN, version, "bin")),
  ].find((directory) => directory && ["initdb", "postgres"].every((name) => existsSync(join(directory, name))));
  if (found) return found;
  throw new Error(`Install PostgreSQL: initdb and postgres are not on PATH, in pg_config --bindir or in ${DEBIAN}.`);
}

/** PostgreSQL refuses to run as root. */
export function findOwner() {
  if (process.getuid() !== 0) return null;
  const id = (flag) => Number(execFileSync("id", [flag, "postgres"], { encoding: "utf8" }));
  return { uid: id("-u"), gid: id("-g") };
}

export async function freePort() {
  const server = createServer().listen(0, "127.0.0.1");
  await once(server, "listening");
  const { port } = server.address();
  await once(server.close(), "close");
  return port;
}

/** An empty PostgreSQL for the running test alone. It is a child rather than a daemon, so that Ctrl+C ends it too. */
export async function startPostgres() {
  const [binaries, owner, port] = [findBinaries(), findOwner(), await freePort()];
  const url = `postgresql://postgres@127.0.0.1:${port}/postgres`;
  const directory = await mkdtemp(join(tmpdir(), "guildhall-postgres-"));
  const options = { ...owner, cwd: directory, env: { LC_ALL: "C" } };
  const query = async (statement) => (await onPostgres(statement, url)).rows;
  let child, exit;

  async function start(flags = []) {
    let log = "";
    child = spawn(
      join(binaries, "postgres"),
      ["-D", directory, "-h", "127.0.0.1", "-p", port, "-k", directory, ...flags],
      options,
    );
    child.stderr.on("data", (text) => (log += text));
    exit = once(child, "close");
    await expect.poll(() => log, { timeout: 40_000 }).toContain("ready to accept connections");
  }

  async function stop(signal) {
    child?.kill(signal);
    await exit;
  }

  /** Runs a statement and keeps its locks until the returned function is called. */
  async function hold(statement) {
    const client = new pg.Client(url).on("error", () => {});
    await client.connect();
    await client.query(`BEGIN; ${statement}`);
    return () => client.end();
  }

  onTestFinished(async () => {
    await stop(SHUTDOWNS.immediate);
    await rm(directory, { recursive: true, force: true });
  });
  if (owner) await chown(directory, owner.uid, owner.gid);
  const settings = ["--auth=trust", "--username=postgres", "--encoding=UTF8", "--no-sync"];
  await promisify(execFile)(join(binaries, "initdb"), [...settings, directory], options);
  await start();
  return { env: { DATABASE_URL: url }, port, directory, start, stop, query, hold };
}
