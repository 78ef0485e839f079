import { beforeAll, expect, test } from "vitest";
import { seedDemo } from "../../src/cli/demo/seed-demo.ts";
import { DEMO_PASSWORD } from "../../src/cli/demo/demo-players.ts";
import * as op from "../support/generated/operations.ts";
import { useHall } from "../support/hall.ts";
import { runProgram, snippetsIn } from "../support/manual.ts";

const TITLE = "Sheep for wood, anyone?";
const OUTPUTS = {
  "@apollo/client/link/persisted-queries": "wren\n",
  "@apollo/client/link/batch-http": "wren Guildhall\n",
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
