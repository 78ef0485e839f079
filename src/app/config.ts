import { resolve } from "node:path";
import ipaddr from "ipaddr.js";
import { z } from "zod";
import { normalizeTimeZone } from "../common/calendar.ts";
import { SetupError } from "../common/errors.ts";
import type { DatabaseLocation } from "../db/open-database.ts";
import type { Settings } from "../domain/core/services.ts";
import { email } from "../domain/players/player-fields.ts";
import { MAX_POINTS } from "../domain/scores/ledger.ts";
import type { HttpSettings } from "../server/create-server.ts";

export type Environment = Record<string, string | undefined>;

export interface Config {
  host: string;
  port: number;
  database: DatabaseLocation;
  logLevel: string;
  limitsRates: boolean;
  http: HttpSettings;
  settings: Settings;
}

function wholeNumber(min: number, max: number): z.ZodType<number, string> {
  const isInRange = (text: string): boolean => /^\d+$/.test(text) && Number(text) >= min && Number(text) <= max;
  return z.string().refine(isInRange, `must be a whole number from ${min} to ${max}`).transform(Number);
}

function choice<const Option extends string>(...options: [Option, ...Option[]]): z.ZodType<Option, string> {
  return z
    .string()
    .toLowerCase()
    .pipe(z.enum(options, `must be one of: ${options.join(", ")}`));
}

function commaList<Item>(item: z.ZodType<Item, string>, separator: RegExp = /,/): z.ZodType<Item[], string> {
  const split = (text: string): string[] =>
    text
      .split(separator)
      .map((part) => part.trim())
      .filter(Boolean);
  return z.string().transform(split).pipe(z.array(item));
}

const webAddress = z.url({
  protocol: /^https?$/,
  error: "must be an http or https address, such as https://club.example.org",
});

const origin = webAddress
  .transform((text) => new URL(text))
  .refine((url) => url.href === `${url.origin}/`, "must be an origin with no path, such as https://club.example.org")
  .transform((url) => url.origin);

const link = z
  .string()
  .regex(/^[^=:]+=/, "must be a list such as Chat=https://chat.example.org, Rules=https://example.org/rules")
  .transform((text) => ({
    label: text.slice(0, text.indexOf("=")).trim(),
    url: text.slice(text.indexOf("=") + 1).trim(),
  }))
  .pipe(z.object({ label: z.string(), url: webAddress }));

const receiver = webAddress.refine((text) => !/^\w+:\/\/[^/]*@/.test(text), "must not hold a user name or password");

const webhookKey = z
  .string()
  .regex(/^whsec_[A-Za-z0-9+/]{32,86}={0,2}$/, "must be whsec_ and then 24 to 64 random bytes in base64")
  .transform((text) => text.slice("whsec_".length))
  // Node forgives wrong padding, but the libraries that receivers verify with do not.
  .refine(
    (text) => Buffer.from(text, "base64").toString("base64") === text,
    "must be exact base64, with the = signs at its end, or receivers cannot read it",
  )
  .transform((text) => Buffer.from(text, "base64"));

const timeZone = z.string().transform(normalizeTimeZone).pipe(z.string("must be a zone such as Europe/Berlin"));

const PROXY_FORMS = "must be true, the number of proxies, or a list of their addresses or ranges";
const PROXY_WORDS: Record<string, number> = { false: 0, off: 0, true: 1, on: 1 };

const trustProxy = z
  .union(
    [
      choice("false", "off", "true", "on").transform((word) => PROXY_WORDS[word] ?? 0),
      wholeNumber(0, 10),
      commaList(z.union([z.ipv4(), z.ipv6(), z.cidrv4(), z.cidrv6()], PROXY_FORMS)),
    ],
    PROXY_FORMS,
  )
  .refine(
    (trusted) => typeof trusted === "number" || !trusted.some((range) => range.endsWith("/0")),
    "must not be a range of every address, since any visitor could then claim another's. Use true for one proxy",
  );

const variables = z.object({
  PORT: wholeNumber(0, 65_535).default(4000),
  HOST: z.union([z.hostname(), z.ipv6()], "must be an IP address or a host name").default("127.0.0.1"),
  DATABASE_URL: z
    .string()
    .regex(/^postgres(ql)?:\/\//, "must look like postgresql://user:password@host:5432/database")
    .optional(),
  GUILDHALL_POOL_SIZE: wholeNumber(1, 200).default(10),
  GUILDHALL_DATA_DIR: z.string().default("./guildhall-data"),
  GUILDHALL_PUBLIC_URL: origin.optional(),
  GUILDHALL_CORS_ORIGINS: commaList(
    z.union([z.literal("*"), origin], "must be * or a list of origins, such as https://app.example.org"),
  ).default([]),
  GUILDHALL_TRUST_PROXY: trustProxy.default(0),
  GUILDHALL_RATE_LIMIT: choice("on", "off").default("on"),
  GUILDHALL_LOG_LEVEL: choice("debug", "info", "warn", "error", "silent").default("info"),
  GUILDHALL_METRICS_TOKEN: z.string().optional(),
  GUILDHALL_NAME: z.string().default("Guildhall"),
  GUILDHALL_TIME_ZONE: timeZone.optional(),
  GUILDHALL_PUBLIC_SCHEDULE: choice("on", "off").default("off"),
  GUILDHALL_CONTACT_EMAIL: email.optional(),
  // A comma inside an address does not start a new link.
  GUILDHALL_LINKS: commaList(link, /,(?=[^,=]+=\s*\w+:|\s*$)/).default([]),
  GUILDHALL_SIGNUP_CODE: z.string().optional(),
  GUILDHALL_QUEST_POSTERS: choice("everyone", "admins").default("everyone"),
  GUILDHALL_QUEST_REWARDS: commaList(wholeNumber(0, MAX_POINTS))
    .refine((rewards) => rewards.length === 5, "must be five numbers, one for each rank")
    .default([500, 1000, 1500, 2000, 2500]),
  GUILDHALL_MAX_ROUNDS: wholeNumber(0, 1000).default(50),
  GUILDHALL_WEBHOOK_URL: receiver.optional(),
  GUILDHALL_WEBHOOK_SECRET: webhookKey.optional(),
  GUILDHALL_WEBHOOK_SEAT_EVENTS: choice("on", "off").default("off"),
  GUILDHALL_DISCORD_WEBHOOK_URL: receiver.optional(),
});

export const SETTING_NAMES: string[] = Object.keys(variables.shape);

function webhookOf({
  GUILDHALL_WEBHOOK_URL: url,
  GUILDHALL_WEBHOOK_SECRET: key,
  GUILDHALL_WEBHOOK_SEAT_EVENTS: seatEvents,
}: z.output<typeof variables>): Settings["webhook"] {
  if (url && !key) throw new SetupError("GUILDHALL_WEBHOOK_SECRET must be set along with GUILDHALL_WEBHOOK_URL.");
  return url && key ? { url, key, sendsSeatEvents: seatEvents === "on" } : null;
}

function isLoopback(host: string): boolean {
  return host === "localhost" || (ipaddr.isValid(host) && ipaddr.process(host).range() === "loopback");
}

/** A message names each bad setting but never repeats its value, which may be a secret. */
export function readConfig(environment: Environment): Config {
  const given = SETTING_NAMES.map((name) => [name, environment[name]?.trim()]).filter(([, value]) => value);
  const { data: env, error } = variables.safeParse(Object.fromEntries(given));
  if (!env) throw new SetupError(error.issues.map(({ path, message }) => `${String(path[0])} ${message}.`).join("\n"));
  return {
    host: env.HOST,
    port: env.PORT,
    database: env.DATABASE_URL
      ? { url: env.DATABASE_URL, poolSize: env.GUILDHALL_POOL_SIZE }
      : { directory: resolve(env.GUILDHALL_DATA_DIR) },
    logLevel: env.GUILDHALL_LOG_LEVEL,
    limitsRates: env.GUILDHALL_RATE_LIMIT === "on",
    http: {
      corsOrigins: env.GUILDHALL_CORS_ORIGINS,
      trustProxy: env.GUILDHALL_TRUST_PROXY,
      metricsToken: env.GUILDHALL_METRICS_TOKEN ?? null,
    },
    settings: {
      name: env.GUILDHALL_NAME,
      contactEmail: env.GUILDHALL_CONTACT_EMAIL ?? null,
      links: env.GUILDHALL_LINKS,
      signUpCode: env.GUILDHALL_SIGNUP_CODE ?? null,
      isExposed: !isLoopback(env.HOST) || env.GUILDHALL_PUBLIC_URL !== undefined,
      questRewards: env.GUILDHALL_QUEST_REWARDS,
      onlyAdminsPostQuests: env.GUILDHALL_QUEST_POSTERS === "admins",
      maxRounds: env.GUILDHALL_MAX_ROUNDS,
      publicUrl: env.GUILDHALL_PUBLIC_URL ?? null,
      timeZone: env.GUILDHALL_TIME_ZONE ?? null,
      hasPublicSchedule: env.GUILDHALL_PUBLIC_SCHEDULE === "on",
      webhook: webhookOf(env),
      discordWebhookUrl: env.GUILDHALL_DISCORD_WEBHOOK_URL ?? null,
    },
  };
}
