import { once } from "node:events";
import { existsSync } from "node:fs";
import { mkdtemp, readdir, writeFile } from "node:fs/promises";
import { request } from "node:http";
import { connect } from "node:net";
import { join } from "node:path";
import { json } from "node:stream/consumers";
import { expect, inject, test } from "vitest";
import { VERSION } from "../../src/common/package.ts";
import { Client, textOf } from "../support/client.ts";
import { createDatabase } from "../support/databases.ts";
import * as op from "../support/generated/operations.ts";
import { account, PASSWORD } from "../support/hall.ts";
import { GUILDHALL, guildhall, serve } from "../support/process.ts";

const workspace = inject("workspace");

test("--version, --help and a bad setting", async () => {
  expect(await guildhall(["--version"])).toEqual({ code: 0, output: `${VERSION}\n` });
  expect(await guildhall(["--help"])).toEqual({ code: 0, output: expect.stringContaining("serve") });
  expect(await guildhall(["serve"], { PORT: "x" })).toEqual({
    code: 1,
    output: "PORT must be a whole number from 0 to 65535.\n",
  });
});

test("SIGTERM lets a running request finish, and its work is there after a restart", async () => {
  const env = await createDatabase(workspace, { empty: true });
  const first = await serve(env);
  const signUp = account();
  // A connection that never sends anything must not hold the server up.
  await once(
    connect(Number(new URL(first.url).port), "127.0.0.1").on("error", () => {}),
    "connect",
  );
  const slow = request(`${first.url}/graphql`, {
    method: "POST",
    headers: { "content-type": "application/json", expect: "100-continue" },
  });
  await once(slow, "continue");
  first.child.kill("SIGTERM");
  await expect
    .poll(() =>
      fetch(`${first.url}/healthz`).then(
        ({ ok }) => ok,
        () => false,
      ),
    )
    .toBe(false);
  slow.end(JSON.stringify({ query: textOf(op.SignUp), variables: signUp }));
  const { data } = await json((await once(slow, "response"))[0]);
  expect(await first.exit).toBe(0);

  expect(await new Client(await serve(env), data.signUp.token).ok(op.Me)).toEqual(data.signUp.player);
});

test("a .env file is read as PowerShell saves it, under the real environment, and the setup code is printed", async () => {
  const directory = await mkdtemp(join(workspace.directory, "cwd-"));
  await writeFile(
    join(directory, ".env"),
    '\ufeffGUILDHALL_NAME="Café Club"\r\nPORT=bad\r\nGUILDHALL_PUBLIC_URL=https://example.org\r\n',
    "utf16le",
  );
  const server = await serve(await createDatabase(workspace), undefined, directory);
  const guest = new Client(server);
  expect((await guest.ok(op.About)).name).toBe("Café Club");
  await expect.poll(() => server.output).toContain(`"timeZoneData":"${process.versions.tz}"`);
  expect(
    await guest.outcome(op.SignUp, account({ code: /this code: (\S+)/.exec(server.output)[1], password: PASSWORD })),
  ).toBe("OK");
});

test("the demo prints a login that works, and touches no kept data", async () => {
  const directory = await mkdtemp(join(workspace.directory, "cwd-"));
  const demo = await serve(
    { DATABASE_URL: "postgresql://127.0.0.1:1/none", GUILDHALL_DATA_DIR: directory },
    [...GUILDHALL, "demo"],
    directory,
  );
  const [, login, password] = /Login +(\S+) \/ (\S+)/.exec(demo.output);
  const { token } = await new Client(demo).ok(op.LogIn, { login, password });
  expect((await new Client(demo, token).ok(op.Sessions)).totalCount).toBeGreaterThan(5);
  const caught = async () => (await new Client(demo).fetch("/mail")).text();
  await expect.poll(caught).toContain(`${demo.url}/signup#`);
  demo.child.kill("SIGINT");
  expect(await demo.exit).toBe(0);
  expect([await readdir(directory), existsSync(/Data +(\S+)/.exec(demo.output)[1])]).toEqual([[], false]);
});

test("a # that cuts a value in .env is pointed out, and a blank variable hides nothing there", async () => {
  const directory = await mkdtemp(join(workspace.directory, "cwd-"));
  const run = async (file, env) => {
    await writeFile(join(directory, ".env"), file);
    return (await guildhall(["serve"], env, directory)).output;
  };
  expect(await run("GUILDHALL_SIGNUP_CODE=#dice2027\nPORT=bad")).toMatch(/^[^\n]*SIGNUP_CODE.*Quote it.*\n$/);
  const file = `GUILDHALL_LINKS=App=https://example.org/#/home
    GUILDHALL_SIGNUP_CODE="#dice2027"
    GUILDHALL_NAME=The Club # a comment
    OTHER=a#b
    DATABASE_URL=bad`;
  expect((await run(file, { DATABASE_URL: "" })).trimEnd().split("\n")).toEqual([
    expect.stringMatching(/GUILDHALL_LINKS.*Quote it/),
    expect.stringMatching(/^DATABASE_URL must/),
  ]);
});
