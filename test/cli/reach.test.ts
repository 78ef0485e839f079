import { expect, test } from "vitest";
import { startDiscord } from "../support/discord.ts";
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

test("discord register puts the commands, and names the setting that is wrong", async () => {
  const register = (env) =>
    guildhall(["discord", "register"], { ...discord.settings, GUILDHALL_PUBLIC_URL: SITE, ...env });
  const { code, output } = await register();
  expect([code, discord.commands.map(({ name }) => name)]).toEqual([0, ["whats-on", "my-sessions", "open-session"]]);
  expect(output).toMatch(/permissions=3072\n.*\/discord\/interactions\n.*\/auth\/discord\/callback\n.*#game-night/);
  for (const name of ["GUILDHALL_DISCORD_BOT_TOKEN", "GUILDHALL_DISCORD_CHANNEL_ID"])
    expect(await register({ [name]: "1" })).toEqual({ code: 1, output: expect.stringContaining(name) });
});
