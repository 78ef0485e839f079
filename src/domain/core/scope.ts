import { forbidden, Refusal } from "../../common/errors.ts";
import type { Token } from "../../db/generated/client.ts";
import type { Transaction } from "../../db/transaction.ts";
import type { Player } from "./player.ts";
import type { Services } from "./services.ts";

/** Identifies who is asking. Commands and the demo act without a token. */
export interface Caller {
  player: Player;
  token: Pick<Token, "id" | "hash" | "isReadOnly"> | null;
}

/** Every domain function takes a scope first. It holds the services, the caller, and the loaders' answers so far. */
export interface Scope extends Services {
  caller: Caller | null;
  /** Rate limits use this network address of the client. */
  address: string;
  /** Holds each loader's answers by key. */
  loaded: Map<unknown, Map<unknown, Promise<unknown>>>;
  /** `inPlayerTransaction` ends with this, so that an idempotency key's record commits with the change. */
  beforeCommit: ((tx: Transaction, result: unknown) => void) | null;
}

export function createScope(services: Services, caller: Caller | null, address = "local"): Scope {
  const db = services.db.chargedTo([caller ? playerSender(caller.player.id) : addressSender(address)]);
  return { ...services, db, caller, address, loaded: new Map(), beforeCommit: null };
}

/** A sender is whom limits count against: a player, or else a guest's address. */
export function playerSender(id: number): string {
  return `player ${id}`;
}

export function playerIdOfSender(sender: string | null): number | null {
  return sender?.startsWith("player ") ? Number(sender.slice("player ".length)) : null;
}

export function addressSender(address: string): string {
  return `address ${address}`;
}

export function notSignedIn(): Refusal {
  return new Refusal(
    "UNAUTHENTICATED",
    "NO_TOKEN",
    "Sign up or log in, then send the header `Authorization: Bearer <token>`.",
  );
}

export function badToken(): Refusal {
  return new Refusal("UNAUTHENTICATED", "BAD_TOKEN", "The token is wrong, expired or revoked. Log in again.");
}

export function actorOf({ caller }: Scope): Player {
  if (!caller) throw notSignedIn();
  return caller.player;
}

export function refuseApplicant({ awaitsApproval }: Player): void {
  if (awaitsApproval) throw forbidden("AWAITS_APPROVAL", "An admin has yet to approve your account.");
}

export function isAdmin(player: Player): boolean {
  return player.role === "ADMIN";
}

export function isOwnerOrAdmin(player: Player, ownerId: number | null): boolean {
  return player.id === ownerId || isAdmin(player);
}

export function requireAdmin(player: Player): void {
  if (!isAdmin(player)) throw forbidden("NOT_ADMIN", "Only an admin may do that.");
}
