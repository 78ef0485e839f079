import { expect, onTestFinished, test } from "vitest";
import { APPLICATION_ID, CHANNEL_ID, GUILD_ID } from "../support/discord-payloads.ts";
import { BOT_ROLE, HISTORY, SEND, startDiscord, VIEW } from "../support/discord.ts";
import { guildhall } from "../support/process.ts";
import { SITE, startSmtp } from "../support/smtp.ts";

const discord = await startDiscord();
const smtp = await startSmtp({
  authOptional: false,
  onAuth: ({ password }, _session, done) =>
    password === "p@ss/word" ? done(null, { user: 1 }) : done(new Error("No")),
});

const testMail = (url) => guildhall(["mail", "test", "ada@example.org"], { ...smtp.settings, GUILDHALL_SMTP_URL: url });
const withLogin = (password) => smtp.url.replace("//", `//club:${encodeURIComponent(password)}@`);

test("mail test sends a message", async () => {
  expect(await testMail(withLogin("p@ss/word"))).toEqual({
    code: 0,
    output: expect.stringContaining("took a message"),
  });
  expect(smtp.received).toMatchObject([{ recipients: ["ada@example.org"], text: expect.stringContaining(SITE) }]);
});

test.each([
  ["refused the login", withLogin("guess")],
  ["refused the sender", smtp.url],
  ["Encryption failed", `${withLogin("guess")}?requireTLS=true`],
  ["Encryption failed", smtp.url.replace("smtp:", "smtps:")],
])("mail test explains a failure: %s", async (advice, url) => {
  const { code, output } = await testMail(url);
  expect([code, output.includes("guess")]).toEqual([1, false]);
  expect(output).toContain(advice);
});

const register = (env?) =>
  guildhall(["discord", "register"], { ...discord.settings, GUILDHALL_PUBLIC_URL: SITE, ...env });

test("discord register puts the commands, and names the setting that is wrong", async () => {
  const { code, output } = await register();
  expect([code, discord.commands.map(({ name }) => name)]).toEqual([0, ["whats-on", "my-sessions", "open-session"]]);
  expect(output).toMatch(/permissions=68608\n.*\/discord\/interactions\n.*\/auth\/discord\/callback\n.*#game-night/);
  for (const name of ["GUILDHALL_DISCORD_BOT_TOKEN", "GUILDHALL_DISCORD_CHANNEL_ID"])
    expect(await register({ [name]: "1" })).toEqual({ code: 1, output: expect.stringContaining(name) });
});

const overwrites = (...rows) => ({
  permission_overwrites: rows.map(([id, allow, deny]) => ({ id, allow: String(allow), deny: String(deny) })),
});

test.each([
  ["a forum", { type: 15 }, 1, /is a forum.*text channel/],
  [
    "a members-only channel",
    { lacks: VIEW },
    1,
    /is in The Club.*\n.*members only.*add the bot, and allow it View Channel/,
  ],
  [
    "a channel that is closed to posts",
    { lacks: SEND + HISTORY },
    1,
    /allow it Send Messages and Read Message History\./,
  ],
  ["a role that is let in", overwrites([BOT_ROLE, SEND, 0], [GUILD_ID, 0, SEND]), 0, /can post in #game-night/],
  ["a bot that is kept out", overwrites([APPLICATION_ID, 0, SEND], [BOT_ROLE, SEND, 0]), 1, /allow it Send Messages\./],
  ["a thread", { type: 11, parent_id: CHANNEL_ID }, 1, /allow it Send Messages in Threads\./],
])("discord register judges %s", async (_what, channel, code, advice) => {
  discord.channels.set("7", channel);
  expect(await register({ GUILDHALL_DISCORD_CHANNEL_ID: "7" })).toEqual({
    code,
    output: expect.stringMatching(advice),
  });
});

test("discord register says when the bot has not been added", async () => {
  onTestFinished(() => discord.reset());
  discord.isInServer = false;
  expect(await register()).toEqual({ code: 1, output: expect.stringContaining("in no server yet") });
});
