import fc from "fast-check";
import { Webhook } from "standardwebhooks";
import { expect, test } from "vitest";
import { readConfig } from "../../src/app/config.ts";

test("with nothing set, or only blanks, it serves on loopback from an embedded database", () => {
  expect(readConfig({ PORT: " ", DATABASE_URL: "" })).toMatchObject({
    host: "127.0.0.1",
    port: 4000,
    limitsRates: true,
    database: { directory: expect.stringMatching(/guildhall-data$/) },
    http: { corsOrigins: [], trustProxy: 0 },
    settings: { isExposed: false },
  });
});

test.each([
  ["PORT", "eighty"],
  ["PORT", "65536"],
  ["HOST", "http://x"],
  ["DATABASE_URL", "mysql://u:hunter2@h/d"],
  ["GUILDHALL_PUBLIC_URL", "example.com"],
  ["GUILDHALL_PUBLIC_URL", "https://example.com/path"],
  ["GUILDHALL_CORS_ORIGINS", "https://a.org, b"],
  ["GUILDHALL_TRUST_PROXY", "maybe"],
  ["GUILDHALL_TRUST_PROXY", "0.0.0.0/0"],
  ["GUILDHALL_TRUST_PROXY", "10.0.0.1, ::/0"],
  ["GUILDHALL_RATE_LIMIT", "42"],
  ["GUILDHALL_CONTACT_EMAIL", "nobody"],
  ["GUILDHALL_QUEST_REWARDS", "1,2,3"],
  ["GUILDHALL_WEBHOOK_SECRET", "whsec_short"],
  ["GUILDHALL_DISCORD_WEBHOOK_URL", "https://user:pass@example.com"],
  ["GUILDHALL_SMTP_URL", "mail.example.org:587"],
  ["GUILDHALL_SMTP_URL", "smtp://user:123#word@mail.example.org"],
  ["GUILDHALL_SMTP_URL", "smtp://user:50%off%40home@mail.example.org"],
  ["GUILDHALL_MAIL_FROM", "Only A Name"],
  ["GUILDHALL_OIDC_ISSUER", "id.example.net"],
  ["GUILDHALL_DISCORD_PUBLIC_KEY", "abc123"],
  ["GUILDHALL_DISCORD_CHANNEL_ID", "#games"],
  ["GUILDHALL_LINKS", "X=javascript:alert(1)"],
  ["GUILDHALL_LINKS", "https://example.com/?a=b"],
])("%s=%s is refused by name, without its value", (name, value) => {
  expect(() => readConfig({ [name]: value })).toThrow(new RegExp(`^${name} must`));
  expect(() => readConfig({ [name]: value })).not.toThrow(value);
});

test.each([
  ["localhost", false],
  ["::1", false],
  ["127.0.0.2", false],
  ["0.0.0.0", true],
  ["::", true],
  ["club.example.org", true],
])("HOST=%s is exposed: %s", (HOST, isExposed) => expect(readConfig({ HOST }).settings.isExposed).toBe(isExposed));

test("a server behind a proxy is exposed", () =>
  expect(readConfig({ GUILDHALL_TRUST_PROXY: "true" }).settings.isExposed).toBe(true));

test.each([
  ["true", 1],
  ["2", 2],
  ["off", 0],
  ["10.0.0.0/8, ::1", ["10.0.0.0/8", "::1"]],
])("GUILDHALL_TRUST_PROXY=%s", (value, trusted) => {
  expect(readConfig({ GUILDHALL_TRUST_PROXY: value }).http.trustProxy).toEqual(trusted);
});

test("a webhook secret is accepted exactly if the Standard Webhooks library can read it", () => {
  const works = (run) =>
    Promise.resolve()
      .then(run)
      .then(Boolean, () => false);
  return fc.assert(
    fc.asyncProperty(fc.stringMatching(/^whsec_[AQg+/z9]{32,40}={0,2}$/), async (secret) => {
      const read = () => readConfig({ GUILDHALL_WEBHOOK_SECRET: secret });
      expect(await works(read)).toBe(await works(() => new Webhook(secret)));
    }),
    { seed: 1, numRuns: 300 },
  );
});

test.each([
  ["GUILDHALL_SMTP_URL", "smtp://mail.example.org", "GUILDHALL_MAIL_FROM and GUILDHALL_PUBLIC_URL"],
  ["GUILDHALL_OIDC_CLIENT_ID", "club", "GUILDHALL_OIDC_ISSUER and GUILDHALL_PUBLIC_URL"],
  ["GUILDHALL_DISCORD_CLIENT_ID", "1", "GUILDHALL_DISCORD_CLIENT_SECRET and GUILDHALL_PUBLIC_URL"],
])("%s names the settings that it needs", (name, value, missing) => {
  expect(() => readConfig({ [name]: value })).toThrow(`${missing} must be set along with ${name}.`);
});
