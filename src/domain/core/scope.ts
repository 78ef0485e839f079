import { forbidden, Refusal } from "../../common/errors.ts";
import type { Token } from "../../db/generated/client.ts";
import type { Player } from "./player.ts";
import type { Services } from "./services.ts";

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
  /** Holds each loader's answers by key. */
  loaded: Map<unknown, Map<unknown, Promise<unknown>>>;
}

export function createScope(services: Services, caller: Caller | null, address = "local"): Scope {
  const db = services.db.chargedTo([caller ? playerSender(caller.player.id) : addressSender(address)]);
  return { ...services, db, caller, address, loaded: new Map() };
}

/** Limits count against a sender: a player, or else the address of a guest. */
export function playerSender(id: number): string {
  return `player ${id}`;
}

export function addressSender(address: string): string {
  return `address ${address}`;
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
