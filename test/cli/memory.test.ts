import { execFileSync, spawnSync } from "node:child_process";
import { appendFileSync, mkdtempSync, readFileSync } from "node:fs";
import { join, resolve } from "node:path";
import { describe, expect, inject, test } from "vitest";
import { openDatabase } from "../../src/db/open-database.ts";
import { Client } from "../support/client.ts";
import { postgresUrl } from "../support/databases.ts";
import * as op from "../support/generated/operations.ts";
import { NODE_FLAGS } from "../support/node-flags.ts";
import { watchMemory } from "../support/peak-memory.ts";
import { launch, serve } from "../support/process.ts";

/** The other tests give Node flags of their own, which would hide what the command does. */
const AS_INSTALLED = [process.execPath, resolve("dist/cli/main.js")];

const newDirectory = () => mkdtempSync(join(inject("workspace").directory, "data-"));

/** This flag only makes V8 report what it compiles. */
const TRACED = AS_INSTALLED.toSpliced(1, 0, "--trace-wasm-compilation-times");

/** Runs a script in a server that stops at its settings, and returns the first line of the output. */
function firstLineWith(script: string, env = {}) {
  const preloading = AS_INSTALLED.toSpliced(1, 0, "--import", `data:text/javascript,${encodeURIComponent(script)}`);
  const { stdout } = spawnSync(preloading[0], [...preloading.slice(1), "serve"], {
    env: { PORT: "x", ...env },
    cwd: newDirectory(),
  });
  return String(stdout).split("\n")[0];
}

const compilersIn = (output: string) => new Set(output.match(/(?<=Compiled function \S+ using )(Liftoff|TurboFan)/g));

describe.runIf(process.platform === "linux" && !postgresUrl)("with no setting", () => {
  test("a first start and the demo's club stay under 400 MB, with PGlite unoptimised", async () => {
    const demo = await serve({}, [...TRACED, "demo"]);
    const wren = new Client(demo, /Token +(\S+)/.exec(demo.output)[1]);
    for (let count = 0; count < 20; count++) await wren.ok(op.Sessions);
    expect(watchMemory(demo.child.pid)()).toSatisfy((peak) => peak > 100 && peak < 400);
    demo.child.kill("SIGINT");
    expect([await demo.exit, compilersIn(demo.output)]).toEqual([0, new Set(["Liftoff"])]);
  });

  test("the other commands leave PGlite unoptimised too", async () => {
    const command = launch([...TRACED, "admin", "grant", "nobody"], { GUILDHALL_DATA_DIR: newDirectory() });
    await command.exit;
    expect(compilersIn(command.output)).toEqual(new Set(["Liftoff"]));
  });

  test("the embedded database keeps few buffers, whatever its files say", async () => {
    const directory = newDirectory();
    await (await openDatabase({ directory })).close();
    appendFileSync(join(directory, "database/postgresql.conf"), "shared_buffers = 128MB\n");
    const db = await openDatabase({ directory });
    expect(await db.client.$queryRaw`SHOW shared_buffers`.finally(() => db.close())).toEqual([
      { shared_buffers: "16MB" },
    ]);
  });

  test.runIf("execve" in process)("the server runs with a limited young space", async () => {
    const { child } = await serve({ GUILDHALL_DATA_DIR: newDirectory() }, [...AS_INSTALLED, "serve"]);
    expect(readFileSync(`/proc/${child.pid}/cmdline`, "utf8")).toContain("--max-semi-space-size=16");
    expect(readFileSync(`/proc/${child.pid}/environ`, "utf8")).toContain("MALLOC_ARENA_MAX=2");
  });

  test("a server restarts itself for that on any Node that can, unless the operator has chosen a size", () => {
    const spy = "process.execve = (file, words) => console.log(words[1])";
    expect(firstLineWith(spy)).toBe("--max-semi-space-size=16");
    expect(firstLineWith(spy, { NODE_OPTIONS: "--max-semi-space-size=4" })).toBe("");
    expect(firstLineWith(spy, { DATABASE_URL: "postgresql://127.0.0.1/unused" })).toBe("");
  });

  test("a server's heap grows slowly", () => {
    const isSetAlready = `
      import { cachedDataVersionTag as tagOfFlags, setFlagsFromString } from "node:v8";
      process.on("exit", () => {
        const before = tagOfFlags();
        setFlagsFromString("--heap-growing-percent=15");
        console.log(tagOfFlags() === before);
      });`;
    expect(firstLineWith(isSetAlready)).toBe("true");
  });

  test("the library changes no flag of its host program", () => {
    const program = `
      import { cachedDataVersionTag as tagOfFlags } from "node:v8";
      const before = tagOfFlags();
      const { createGuildhall } = await import(${JSON.stringify(resolve("dist/index.js"))});
      const app = await createGuildhall({ settings: { GUILDHALL_DATA_DIR: ${JSON.stringify(newDirectory())} } });
      await app.stop();
      console.log(tagOfFlags() === before);`;
    const output = execFileSync(process.execPath, [...NODE_FLAGS, "--input-type=module", "--eval", program]);
    expect(String(output)).toBe("true\n");
  });
});
