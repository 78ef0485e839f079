import { execFile } from "node:child_process";
import { mkdtemp, readdir, writeFile } from "node:fs/promises";
import { join, resolve } from "node:path";
import { promisify } from "node:util";
import { expect, inject, test } from "vitest";
import { Client } from "../support/client.ts";
import * as op from "../support/generated/operations.ts";
import { account } from "../support/hall.ts";
import { serve } from "../support/process.ts";

const npm = (cwd, ...args) => promisify(execFile)("npm", args, { cwd, maxBuffer: 2 ** 26 });

const sources = {
  "npm pack": async (directory) => {
    await npm(".", "pack", "--pack-destination", directory);
    return `./${(await readdir(directory)).find((name) => name.endsWith(".tgz"))}`;
  },
  "a git URL": async () => `git+file://${resolve(".")}`,
};

test.each(Object.keys(sources))("installed from %s, it serves", { timeout: 900_000 }, async (source) => {
  const directory = await mkdtemp(join(inject("workspace").directory, "install-"));
  await writeFile(join(directory, "package.json"), "{}");
  await npm(directory, "install", await sources[source](directory));

  const server = await serve({}, [join(directory, "node_modules/.bin/guildhall"), "serve"], directory);
  const { token } = await new Client(server).ok(op.SignUp, account());
  expect(await new Client(server, token).outcome(op.StartMaze)).toBe("OK");
  for (const path of ["/", "/playground"]) expect((await fetch(server.url + path)).status).toBe(200);
});
