import { resolve } from "node:path";
import { z } from "zod";
import { SetupError } from "../common/errors.ts";
import { withoutUndefined } from "../common/input.ts";
import { isLoopback } from "../common/loopback.ts";
import type { SmtpSettings } from "../connections/mail/smtp.ts";
import type { DatabaseLocation } from "../db/open-database.ts";
import { clubSettingsOf, type ClubSettings } from "../domain/core/club-settings.ts";
import type { Settings } from "../domain/core/services.ts";
import { email } from "../domain/players/player-fields.ts";
import { MAX_POINTS } from "../domain/scores/ledger.ts";
import type { HttpSettings } from "../server/create-server.ts";
import {
  choice,
  commaList,
  discordId,
  discordKey,
  link,
  mailSender,
  origin,
  receiver,
  smtpUrl,
  timeZone,
  trustProxy,
  webAddress,
  webhookKey,
  wholeNumber,
} from "./setting-forms.ts";

export type Environment = Record<string, string | undefined>;

export interface Config {
  host: string;
  port: number;
  database: DatabaseLocation;
  logLevel: string;
  limitsRates: boolean;
  http: HttpSettings;
  smtp: SmtpSettings | null;
  settings: Settings;
}

const variables = z.object({
  PORT: wholeNumber(0, 65_535).default(4000),
  HOST: z.union([z.hostname(), z.ipv6()], "must be an IP address or a host name").default("127.0.0.1"),
  DATABASE_URL: z
    .string()
    .regex(/^postgres(ql)?:\/\//, "must look like postgresql://user:password@host:5432/database")
    .optional(),
  GUILDHALL_POOL_SIZE: wholeNumber(1, 200).default(10),
  GUILDHALL_DATA_DIR: z.string().default("./guildhall-data"),
  GUILDHALL_BACKUP_DIR: z.string().optional(),
  GUILDHALL_PUBLIC_URL: origin.optional(),
  GUILDHALL_CORS_ORIGINS: commaList(
    z.union([z.literal("*"), origin], "must be * or a list of origins, such as https://app.example.org"),
  ).default([]),
  GUILDHALL_TRUST_PROXY: trustProxy.default(0),
  GUILDHALL_RATE_LIMIT: choice("on", "off").default("on"),
  GUILDHALL_LOG_LEVEL: choice("debug", "info", "warn", "error", "silent").default("info"),
  GUILDHALL_METRICS_TOKEN: z.string().optional(),
  GUILDHALL_NAME: z.string().optional(),
  GUILDHALL_TIME_ZONE: timeZone.optional(),
  GUILDHALL_PUBLIC_SCHEDULE: choice("on", "off").optional(),
  GUILDHALL_CONTACT_EMAIL: email.optional(),
  // A comma inside an address does not start a new link.
  GUILDHALL_LINKS: commaList(link, /,(?=[^,=]+=\s*\w+:|\s*$)/).optional(),
  GUILDHALL_SIGNUP_CODE: z.string().optional(),
  GUILDHALL_QUEST_POSTERS: choice("everyone", "admins").optional(),
  GUILDHALL_QUEST_REWARDS: commaList(wholeNumber(0, MAX_POINTS))
    .refine((rewards) => rewards.length === 5, "must be five numbers, one for each rank")
    .optional(),
  GUILDHALL_MAX_ROUNDS: wholeNumber(0, 1000).default(50),
  GUILDHALL_WEBHOOK_URL: receiver.optional(),
  GUILDHALL_WEBHOOK_SECRET: webhookKey.optional(),
  GUILDHALL_WEBHOOK_SEAT_EVENTS: choice("on", "off").default("off"),
  GUILDHALL_WEBHOOK_CHANGES: commaList(z.string()).default([]),
  GUILDHALL_DISCORD_WEBHOOK_URL: receiver.optional(),
  GUILDHALL_SMTP_URL: smtpUrl.optional(),
  GUILDHALL_MAIL_FROM: mailSender.optional(),
  GUILDHALL_PUSH: choice("on", "off").default("on"),
  GUILDHALL_PUSH_ORIGINS: commaList(origin).default([]),
  GUILDHALL_OIDC_ISSUER: webAddress.transform((text) => new URL(text).href).optional(),
  GUILDHALL_OIDC_CLIENT_ID: z.string().optional(),
  GUILDHALL_OIDC_CLIENT_SECRET: z.string().optional(),
  GUILDHALL_OIDC_LABEL: z.string().optional(),
  GUILDHALL_DISCORD_CLIENT_ID: discordId.optional(),
  GUILDHALL_DISCORD_CLIENT_SECRET: z.string().optional(),
  GUILDHALL_DISCORD_PUBLIC_KEY: discordKey.optional(),
  GUILDHALL_DISCORD_BOT_TOKEN: z
    .string()
    .regex(/^[\w.-]+$/, "must be the token alone, with no word before it")
    .optional(),
  GUILDHALL_DISCORD_CHANNEL_ID: discordId.optional(),
  GUILDHALL_DISCORD_ANNOUNCE: choice("everyone", "admins").default("everyone"),
  GUILDHALL_DISCORD_URL: origin.default("https://discord.com"),
});

export const SETTING_NAMES: string[] = Object.keys(variables.shape);

type Variables = z.output<typeof variables>;

type With<Name extends keyof Variables> = Variables & { [Given in Name]-?: NonNullable<Variables[Given]> };

/** Returns null if none of `names` is set. If one is, the others must be too, and so must what they `need`. */
function partOf<Name extends keyof Variables, Need extends keyof Variables = never>(
  env: Variables,
  names: Name[],
  needs: Need[] = [],
): With<Name | Need> | null {
  const given = names.find((name) => env[name] !== undefined);
  if (!given) return null;
  const missing = [...names, ...needs].filter((name) => env[name] === undefined);
  if (missing.length > 0) throw new SetupError(`${missing.join(" and ")} must be set along with ${given}.`);
  return env as With<Name | Need>;
}

function lockedSettingsOf(env: Variables): Partial<ClubSettings> {
  return withoutUndefined<Partial<ClubSettings>>({
    name: env.GUILDHALL_NAME,
    timeZone: env.GUILDHALL_TIME_ZONE,
    contactEmail: env.GUILDHALL_CONTACT_EMAIL,
    links: env.GUILDHALL_LINKS,
    joinPolicy: env.GUILDHALL_SIGNUP_CODE === undefined ? undefined : "CODE",
    signUpCode: env.GUILDHALL_SIGNUP_CODE,
    hasPublicSchedule: env.GUILDHALL_PUBLIC_SCHEDULE && env.GUILDHALL_PUBLIC_SCHEDULE === "on",
    onlyAdminsPostQuests: env.GUILDHALL_QUEST_POSTERS && env.GUILDHALL_QUEST_POSTERS === "admins",
    questRewards: env.GUILDHALL_QUEST_REWARDS,
  });
}

function webhookOf(all: Variables): Settings["webhook"] {
  const env = partOf(all, ["GUILDHALL_WEBHOOK_URL"], ["GUILDHALL_WEBHOOK_SECRET"]);
  const sendsSeatEvents = all.GUILDHALL_WEBHOOK_SEAT_EVENTS === "on";
  return (
    env && {
      url: env.GUILDHALL_WEBHOOK_URL,
      key: env.GUILDHALL_WEBHOOK_SECRET,
      sendsSeatEvents,
      changeTypes: env.GUILDHALL_WEBHOOK_CHANGES,
    }
  );
}

function smtpOf(all: Variables): Config["smtp"] {
  const env = partOf(all, ["GUILDHALL_SMTP_URL", "GUILDHALL_MAIL_FROM"], ["GUILDHALL_PUBLIC_URL"]);
  if (!env) return null;
  return {
    url: env.GUILDHALL_SMTP_URL,
    from: env.GUILDHALL_MAIL_FROM,
    publicUrl: env.GUILDHALL_PUBLIC_URL,
  };
}

function openIdOf(all: Variables): Settings["openId"] {
  const env = partOf(all, ["GUILDHALL_OIDC_ISSUER", "GUILDHALL_OIDC_CLIENT_ID"], ["GUILDHALL_PUBLIC_URL"]);
  if (!env) return null;
  return {
    issuer: env.GUILDHALL_OIDC_ISSUER,
    clientId: env.GUILDHALL_OIDC_CLIENT_ID,
    clientSecret: env.GUILDHALL_OIDC_CLIENT_SECRET ?? null,
    label: env.GUILDHALL_OIDC_LABEL ?? new URL(env.GUILDHALL_OIDC_ISSUER).hostname,
  };
}

/** The app needs the sign-in, which is how a member links their Discord account. */
function discordOf(all: Variables): Pick<Settings, "discord" | "discordApp"> {
  const client = ["GUILDHALL_DISCORD_CLIENT_ID", "GUILDHALL_DISCORD_CLIENT_SECRET"] as const;
  const app = partOf(
    all,
    ["GUILDHALL_DISCORD_PUBLIC_KEY", "GUILDHALL_DISCORD_BOT_TOKEN", "GUILDHALL_DISCORD_CHANNEL_ID"],
    [...client],
  );
  const env = partOf(all, [...client], ["GUILDHALL_PUBLIC_URL"]);
  if (!env) return { discord: null, discordApp: null };
  const discord = {
    url: env.GUILDHALL_DISCORD_URL,
    clientId: env.GUILDHALL_DISCORD_CLIENT_ID,
    clientSecret: env.GUILDHALL_DISCORD_CLIENT_SECRET,
  };
  return {
    discord,
    discordApp: app && {
      ...discord,
      publicKey: app.GUILDHALL_DISCORD_PUBLIC_KEY,
      botToken: app.GUILDHALL_DISCORD_BOT_TOKEN,
      channelId: app.GUILDHALL_DISCORD_CHANNEL_ID,
      onlyAdmins: app.GUILDHALL_DISCORD_ANNOUNCE === "admins",
    },
  };
}

/** A message names each bad setting but never repeats its value, which may be a secret. */
export function readConfig(environment: Environment): Config {
  const given = SETTING_NAMES.map((name) => [name, environment[name]?.trim()]).filter(([, value]) => value);
  const { data: env, error } = variables.safeParse(Object.fromEntries(given));
  if (!env) throw new SetupError(error.issues.map(({ path, message }) => `${String(path[0])} ${message}.`).join("\n"));
  const locked = lockedSettingsOf(env);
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
    smtp: smtpOf(env),
    settings: {
      ...clubSettingsOf(locked),
      locked,
      isExposed: !isLoopback(env.HOST) || env.GUILDHALL_PUBLIC_URL !== undefined || env.GUILDHALL_TRUST_PROXY !== 0,
      maxRounds: env.GUILDHALL_MAX_ROUNDS,
      publicUrl: env.GUILDHALL_PUBLIC_URL ?? null,
      backupDirectory: env.GUILDHALL_BACKUP_DIR ? resolve(env.GUILDHALL_BACKUP_DIR) : null,
      webhook: webhookOf(env),
      discordWebhookUrl: env.GUILDHALL_DISCORD_WEBHOOK_URL ?? null,
      push: env.GUILDHALL_PUSH === "on" ? { otherOrigins: env.GUILDHALL_PUSH_ORIGINS } : null,
      openId: openIdOf(env),
      ...discordOf(env),
    },
  };
}
