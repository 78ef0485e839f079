import type { Player } from "./player.ts";

/** `types` is never set. It carries the payload's type and the actor's. */
export interface EventRule<Payload = object, Actor = Player | null> {
  needsActor: boolean;
  types?: { payload: Payload; actor: Actor };
}

/** Declares an event that only a player's action causes. */
export function byPlayer<Payload = object>(): EventRule<Payload, Player> {
  return { needsActor: true };
}

/** Declares an event whose actor is null when a guest, the operator or the server itself causes it. */
export function byAnyone<Payload = object>(): EventRule<Payload> {
  return { needsActor: false };
}

/**
 * Each feature adds its events to this, in its `*.events.ts`. Rows are as they are after the write. A deletion is
 * recorded just before it happens, so that listeners can still read what belongs to the row.
 */
export interface DomainEvents {}

export type EventType = keyof DomainEvents;

type TypesOf<Type extends EventType> = NonNullable<DomainEvents[Type]["types"]>;

export type PayloadOf<Type extends EventType> = TypesOf<Type>["payload"];

/** A listener gets the payload, with who caused it and when. */
export type EventOf<Type extends EventType> = PayloadOf<Type> & { actor: TypesOf<Type>["actor"]; at: Date };
