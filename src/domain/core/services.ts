import type { KeyObject } from "node:crypto";
import type { Logger } from "pino";
import type { Clock } from "../../common/clock.ts";
import { getOrCreate } from "../../common/get-or-create.ts";
import type { Database } from "../../db/database.ts";
import type { Transaction } from "../../db/transaction.ts";
import type { DomainEvents, EventType } from "./events.ts";
import type { Mailer } from "./mailer.ts";
import type { Player } from "./player.ts";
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

export interface Settings {
  name: string;
  contactEmail: string | null;
  links: { label: string; url: string }[];
  signUpCode: string | null;
  /** When strangers can reach the server, the first sign-up needs the setup code, since it makes an admin. */
  isExposed: boolean;
  /** Lists what a quest pays at each rank. */
  questRewards: number[];
  onlyAdminsPostQuests: boolean;
  /** This server runs at most this many rounds of BallWar at once. */
  maxRounds: number;
  publicUrl: string | null;
  /** New players and sessions that name no zone take this one. */
  timeZone: string | null;
  hasPublicSchedule: boolean;
  webhook: { url: string; key: Buffer; sendsSeatEvents: boolean } | null;
  discordWebhookUrl: string | null;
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
  features: Feature[];
  rateLimits: RateLimits;
  /** Holds what features keep in memory through `perApp`. */
  appState: Map<unknown, unknown>;
}

/** Declares what a feature does besides answering requests. `create-services.ts` lists the built-in ones. */
export interface Feature {
  /** These are awaited in the write's transaction. What they store commits with it, and what they throw undoes it. */
  listeners?: {
    [Type in EventType]?: (tx: Transaction, event: DomainEvents[Type], services: Services) => unknown;
  };
  /**
   * These run after the commit, on the server that made the write. A crash can lose one, so use a job for what must
   * happen.
   */
  afterCommit?: {
    [Type in EventType]?: (event: DomainEvents[Type], services: Services) => unknown;
  };
  workers?: Worker[];
  /** These take a suspended or deleted player out of what they may have thousands of. See `players/withdrawal.ts`. */
  withdrawalSteps?: WithdrawalStep[];
}

export interface Withdrawal {
  player: Player;
  /** This is false for a suspension. */
  isDeleting: boolean;
  /** A step may do this many units of work. One is about what passing on a session takes. */
  limit: number;
}

/** Returns how many units of work it did, and is called again until that is 0. */
export type WithdrawalStep = (tx: Transaction, withdrawal: Withdrawal, services: Services) => Promise<number>;

/** A worker runs in the background on every server, and no worker waits for another. */
export interface Worker {
  /** The worker waits this many milliseconds between runs. */
  interval: number;
  /** Does one piece of work. If it returns true, it runs again at once. */
  run: (services: Services) => Promise<unknown>;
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
