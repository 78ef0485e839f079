import { mkdirSync, mkdtempSync, readFileSync, writeFileSync } from "node:fs";
import { join, resolve } from "node:path";
import { beforeAll, expect, inject, test } from "vitest";
import { seedDemo } from "../../src/cli/demo/seed-demo.ts";
import { DEMO_PASSWORD } from "../../src/cli/demo/demo-players.ts";
import * as op from "../support/generated/operations.ts";
import { openSession, useHall } from "../support/hall.ts";
import { runProgram, snippetsIn } from "../support/manual.ts";
import { launch } from "../support/process.ts";

const TITLE = "Sheep for wood, anyone?";
const OUTPUTS = {
  "@apollo/client/link/persisted-queries": "wren\n",
  "@apollo/client/link/batch-http": "wren The Sample Table\n",
  "@urql/core": `wren\n${TITLE}\n`,
  "graphql-request": "wren\n",
  "graphql-ws": `${TITLE}\n`,
  "graphql-sse": `${TITLE}\n`,
  "subscriptions-transport-ws": `${TITLE}\n`,
};

const hall = useHall();
let token;
beforeAll(async () => (token = (await seedDemo(hall.app.services)).secret));

test.each(Object.entries(OUTPUTS))("the manual's program for %s works", async (name, output) => {
  const code = snippetsIn("docs/api/clients.md", "js", hall.url).find((text) => text.includes(`from "${name}"`));
  const program = runProgram(code, token);
  expect([await program.exit, program.output]).toEqual([0, output]);
});

test("the manual's bot seats, queues and reports, and explains a refusal", async () => {
  const login = await hall.guest.ok(op.LogIn, { login: "usher", password: DEMO_PASSWORD });
  const bot = runProgram(snippetsIn("docs/api/bots.md", "js", hall.url)[0], login.token);
  await expect.poll(() => bot.output).toBe("Listening.\n");
  bot.child.stdin.write("join 1 moss\njoin 1 sova\njoin 1 pixel\nleave 1 moss\n");
  const events = ["SEATED: moss", "SEATED: sova", "WAITING: pixel", "LEFT: moss", "PROMOTED: pixel"];
  await expect.poll(() => bot.output.split("\n").slice(1, -1)).toEqual(events.map((text) => `${text} in ${TITLE}`));
  bot.child.stdin.write("leave 1 otter\njoin 1 nobody\n");
  await expect.poll(() => bot.output).toMatch(/The owner cannot leave.*\nNo one is called nobody/);
});

const scratch = (name) => join(mkdtempSync(join(inject("workspace").directory, "program-")), name);

test("the manual's sync catches up to what a first run reads, and starts afresh when it must", async () => {
  const [bot, ada, file] = [await hall.player(), await hall.player(), scratch("club.json")];
  async function sync(FILE) {
    const program = runProgram(snippetsIn("docs/api/programs.md", "js", hall.url)[0], bot.token, [], { FILE });
    expect([await program.exit, program.output]).toEqual([0, ""]);
    return JSON.parse(readFileSync(FILE, "utf8"));
  }
  const [off, gone, hidden] = [await openSession(ada), await openSession(ada), await openSession(ada)];
  const first = await sync(file);
  await ada.ok(op.Cancel, off);
  await ada.ok(op.DeleteSession, gone);
  await ada.ok(op.UpdateSession, { id: hidden.id, input: { visibility: "PRIVATE" } });
  await ada.fetch("/import?into=plays", {
    method: "POST",
    body: 'Date,Game,Players\n2026-05-01,Unheard of,"Sam, Kim"\n',
  });
  const second = await sync(file);
  const growth = (kind) => Object.keys(second[kind]).length - Object.keys(first[kind]).length;
  expect(["Session", "Game", "Play"].map(growth)).toEqual([-2, 1, 1]);
  expect(second).toEqual(await sync(scratch("club.json")));
  writeFileSync(file, JSON.stringify(first));
  await hall.db.community.updateMany({ data: { historyId: crypto.randomUUID() } });
  expect((await sync(file)).Session).toEqual(second.Session);
});

test("the manual's other bot tells each piece of news once, also that from while it was down", async () => {
  const [[ada, bo], FILE] = [await hall.players(2), scratch("cursor.txt")];
  const start = () => runProgram(snippetsIn("docs/api/programs.md", "js", hall.url)[1], bo.token, [], { FILE });
  const game = await ada.ok(op.CreateGame, { input: { name: "Go" } });
  const { id } = await openSession(ada, { gameId: game.id });
  const first = start();
  await expect.poll(() => first.output).toBe("Starting from now.\n");
  const began = readFileSync(FILE, "utf8");
  const poll = await ada.ok(op.CreatePoll, { input: { title: "What?", options: [{ gameId: game.id }] } });
  await expect.poll(() => first.output).toContain("Vote now: What?");
  await expect.poll(() => readFileSync(FILE, "utf8")).not.toBeOneOf([began, ""]);
  first.child.kill();
  await first.exit;
  await ada.ok(op.ClosePoll, { id: poll.id });
  await ada.ok(op.UpdateSession, { id, input: { title: "Renamed" } });
  const second = start();
  const play = await ada.ok(op.LogPlay, { input: { gameId: game.id, results: [{ playerId: bo.id }] } });
  await bo.ok(`mutation { confirmPlay(id: ${play.id}) { id } }`);
  await expect.poll(() => second.output).toBe("Closed: What?\nChanged: Renamed\nA play of Go is confirmed.\n");
});

test("the manual's set-up for code generation types the scalars", async () => {
  const source = scratch("src");
  const config = join(source, "../codegen.yml");
  mkdirSync(source);
  writeFileSync(join(source, "next.graphql"), "query Next { session(id: 1) { startsAt date timeZone } }");
  writeFileSync(config, snippetsIn("docs/api/clients.md", "yaml", hall.url)[0].replaceAll("src/", `${source}/`));
  const run = launch(
    [process.execPath, resolve("node_modules/.bin/graphql-codegen"), "--config", config],
    {},
    process.cwd(),
  );
  expect(await run.exit, run.output).toBe(0);
  expect(readFileSync(join(source, "api.ts"), "utf8")).toContain("startsAt: string, date: string, timeZone: string");
});
