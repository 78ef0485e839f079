import { mkdtemp, readdir, writeFile } from "node:fs/promises";
import { join, resolve } from "node:path";
import { expect, inject, test } from "vitest";
import { Client } from "../support/client.ts";
import * as op from "../support/generated/operations.ts";
import { account } from "../support/hall.ts";
import { snippetsIn } from "../support/manual.ts";
import { npm } from "../support/npm.ts";
import { launch, serve } from "../support/process.ts";
import { tryLifts } from "./lifts.ts";

const sources = {
  "npm pack": async (directory) => {
    await npm(".", "pack", "--pack-destination", directory);
    return `./${(await readdir(directory)).find((name) => name.endsWith(".tgz"))}`;
  },
  "a git URL": async () => `git+file://${resolve(".")}`,
};

const installed = {};

async function compile(directory, name, source) {
  await writeFile(join(directory, name), source);
  const options = ["--strict", "--experimentalDecorators", "--skipLibCheck", "--module", "nodenext", "--types", "node"];
  const compiler = launch([resolve("node_modules/.bin/tsc"), ...options, name], {}, directory);
  expect([await compiler.exit, compiler.output]).toEqual([0, ""]);
}

test.each(Object.keys(sources))(
  "installed from %s, it serves, as a command and as a library",
  { timeout: 900_000 },
  async (source) => {
    const directory = await mkdtemp(join(inject("workspace").directory, "install-"));
    await writeFile(join(directory, "package.json"), '{ "type": "module" }');
    await npm(directory, "install", await sources[source](directory));
    installed[source] = directory;

    const server = await serve({}, [join(directory, "node_modules/.bin/guildhall"), "serve"], directory);
    const { token } = await new Client(server).ok(op.SignUp, account());
    expect(await new Client(server, token).outcome(op.StartMaze)).toBe("OK");
    for (const path of ["/", "/playground"]) expect((await fetch(server.url + path)).status).toBe(200);

    await compile(directory, "club.ts", snippetsIn("docs/api/library.md", "ts")[0].replace('"4000"', '"0"'));
    const club = launch([process.execPath, "club.js"], {}, directory);
    await expect.poll(() => club.output, { timeout: 50_000 }).toContain("listening");
    const guest = new Client({ url: /listening at (\S+)/.exec(club.output)[1] });
    const login = await guest.ok(op.SignUp, account({ name: "Ada", username: "ada" }));
    expect(await new Client(guest.server, login.token).ok("{ greeting }")).toBe("Hello, Ada!");
    club.child.kill("SIGTERM");
    expect([await club.exit, club.output]).toEqual([0, expect.stringContaining("Welcome, ada.")]);
  },
);

test("the manual's plug-in works from outside the checkout", { timeout: 300_000 }, async () => {
  const directory = installed["npm pack"];
  await compile(directory, "lifts.ts", snippetsIn("docs/api/plugins.md", "ts")[0]);
  await tryLifts(directory, [join(directory, "node_modules/.bin/guildhall")]);
});
