import type { Logger } from "pino";
import type { Clock } from "../../common/clock.ts";
import { forbidden, Refusal } from "../../common/errors.ts";
import { remember } from "../../common/maps.ts";
import type { Database, Transaction } from "../../db/database.ts";
import type { Game, Session, Token } from "../../db/generated/client.ts";
import type { Player } from "./player.ts";
import type { RateLimits } from "./rate-limits.ts";

export interface Settings {
  name: string;
  contactEmail: string | null;
  links: { label: string; url: string }[];
  signUpCode: string | null;
  /** Strangers may reach the server, so the first sign-up, which makes an admin, needs the setup code. */
  isExposed: boolean;
  /** What a quest pays, by its rank. */
  questRewards: number[];
  onlyAdminsPostQuests: boolean;
  /** How many rounds of BallWar this server runs at once. */
  maxRounds: number;
  publicUrl: string | null;
  webhook: { url: string; key: Buffer } | null;
  discordWebhookUrl: string | null;
}

export type Hook<Subject> = (tx: Transaction, subject: Subject, services: Services) => Promise<void>;

/** How an earlier feature sets off a later one, inside its own transaction. Wired in `create-services.ts`. */
export interface Hooks {
  playerDeleted: Hook<Player>[];
  playerSuspended: Hook<Player>[];
  gameRenamed: Hook<Game>[];
  sessionDeleted: Hook<Session>[];
}

/** What lasts as long as the app. */
export interface Services {
  db: Database;
  clock: Clock;
  log: Logger;
  settings: Settings;
  hooks: Hooks;
  rateLimits: RateLimits;
  /** What features keep in memory, by way of `perApp`. */
  kept: Map<unknown, unknown>;
}

/** Who is asking, and with which token. Commands and the demo act without one. */
export interface Caller {
  player: Player;
  token: Pick<Token, "id" | "hash" | "isReadOnly"> | null;
}

/** The first argument of a domain function: the services, the caller, and what has been read for them so far. */
export interface Scope extends Services {
  caller: Caller | null;
  /** The client's network address, for rate limits. */
  address: string;
  memo: Map<unknown, Map<unknown, Promise<unknown>>>;
}

export function createScope(services: Services, caller: Caller | null, address = "local"): Scope {
  const db = services.db.chargedTo([caller ? playerSender(caller.player.id) : addressSender(address)]);
  return { ...services, db, caller, address, memo: new Map() };
}

/** Limits count against a sender: a player, or else the address of a guest. */
export function playerSender(id: number): string {
  return `player ${id}`;
}

export function addressSender(address: string): string {
  return `address ${address}`;
}

/** The services without the sender that a scope charges its statements to. */
export function uncharged(services: Services): Services {
  return { ...services, db: services.db.chargedTo([]) };
}

/** One value for each running app, made on first use. A module's own variable would be shared by all in the process. */
export function perApp<Value>(create: (services: Services) => Value): (services: Services) => Value {
  return (services) => remember(services.kept, create, () => create(uncharged(services))) as Value;
}

export function notSignedIn(): Refusal {
  return new Refusal("UNAUTHENTICATED", "Sign up or log in, then send the header `Authorization: Bearer <token>`.");
}

export function badToken(): Refusal {
  return new Refusal("UNAUTHENTICATED", "The token is wrong, expired or revoked. Log in again.");
}

export function actorOf({ caller }: Scope): Player {
  if (!caller) throw notSignedIn();
  return caller.player;
}

export function isAdmin(player: Player): boolean {
  return player.role === "ADMIN";
}

export function isOwnerOrAdmin(player: Player, ownerId: number | null): boolean {
  return player.id === ownerId || isAdmin(player);
}

export function requireAdmin(player: Player): void {
  if (!isAdmin(player)) throw forbidden("Only an admin may do that.");
}
