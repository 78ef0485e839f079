import type { Player } from "./player.ts";

/** Names a `Node`. The id 0 stands for all of its type. */
export interface Subject {
  type: string;
  id: number;
}

/**
 * An event whose name begins with a `Node` type joins the log of changes by itself: `poll.closed` is about the `poll`,
 * `after` or `pollId` of its payload. These options are for the others. `false` keeps an event out.
 */
export interface Logging<Event> {
  subjects?(event: Event): Subject[];
  /** The entry has this type instead of the event's. */
  as?: string;
  /** Says whether every member may see what changed, for an event that can alter that, or is about a hidden part. */
  isShared?(event: Event): { before: boolean; after: boolean };
}

export const ABOUT_ACTOR: Logging<{ actor: Player }> = { subjects: ({ actor }) => [{ type: "Player", id: actor.id }] };

/** `types` is never set. It carries the payload's type and the actor's. */
export interface EventRule<Payload = object, Actor = Player | null> {
  needsActor: boolean;
  log: Logging<never> | false;
  types?: { payload: Payload; actor: Actor };
}

/** Declares an event that only a player's action causes. */
export function byPlayer<Payload = object>(
  log: Logging<Payload & { actor: Player }> | false = {},
): EventRule<Payload, Player> {
  return { needsActor: true, log };
}

/** Declares an event whose actor is null when a guest, the operator or the server itself causes it. */
export function byAnyone<Payload = object>(log: Logging<Payload> | false = {}): EventRule<Payload> {
  return { needsActor: false, log };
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
