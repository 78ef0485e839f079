import type { KeyObject } from "node:crypto";
import type { Logger } from "pino";
import type { Clock } from "../../common/clock.ts";
import { getOrCreate } from "../../common/get-or-create.ts";
import type { Database } from "../../db/database.ts";
import type { ClubPart, ClubSettings } from "./club-settings.ts";
import type { DomainFeature } from "./feature.ts";
import type { Mailer } from "./mailer.ts";
import type { RateLimits } from "./rate-limits.ts";

export interface OpenIdSettings {
  issuer: string;
  clientId: string;
  clientSecret: string | null;
  label: string;
}

/** These are enough for signing in with Discord. */
export interface DiscordSettings {
  url: string;
  clientId: string;
  clientSecret: string;
}

export interface DiscordApp extends DiscordSettings {
  publicKey: KeyObject;
  botToken: string;
  channelId: string;
  /** Only the sessions of admins are posted. */
  onlyAdmins: boolean;
}

/** The club's part is replaced in place whenever an admin changes it, so read it at each use. */
export interface Settings extends ClubSettings {
  /** The environment has set these. */
  locked: Partial<ClubSettings>;
  /** When strangers can reach the server, the first sign-up needs the setup code, since it makes an admin. */
  isExposed: boolean;
  /** This server runs at most this many rounds of BallWar at once. */
  maxRounds: number;
  publicUrl: string | null;
  /** Daily backups go here, in place of the data directory. */
  backupDirectory: string | null;
  webhook: { url: string; key: Buffer; sendsSeatEvents: boolean; changeTypes: string[] } | null;
  discordWebhookUrl: string | null;
  /** Pushes go to the browsers' known services, and to these. */
  push: { otherOrigins: string[] } | null;
  openId: OpenIdSettings | null;
  discord: DiscordSettings | null;
  discordApp: DiscordApp | null;
}

/** Holds everything that lives as long as the app. */
export interface Services {
  db: Database;
  clock: Clock;
  log: Logger;
  settings: Settings;
  /** This is null where e-mail is off. */
  mailer: Mailer | null;
  features: DomainFeature[];
  rateLimits: RateLimits;
  /** Holds what features keep in memory through `perApp`. */
  appState: Map<unknown, unknown>;
}

/** Returns services whose statements are charged to no one, as the server's own work is. */
export function withoutSender(services: Services): Services {
  return { ...services, db: services.db.chargedTo([]) };
}

/**
 * Keeps one value for each running app, created on first use. A module variable would be shared by all apps in the
 * process.
 */
export function perApp<Value>(create: (services: Services) => Value): (services: Services) => Value {
  return (services) => getOrCreate(services.appState, create, () => create(withoutSender(services))) as Value;
}

export const notificationKindsOf = perApp(
  ({ features }) =>
    new Map(features.flatMap(({ notificationKinds = [] }) => notificationKinds).map((kind) => [kind.name, kind])),
);

export function isPartShown({ settings }: Services, part: ClubPart | undefined): boolean {
  return !part || !settings.hiddenParts.includes(part);
}
