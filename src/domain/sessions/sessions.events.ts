import type { Guest, Session } from "../../db/generated/client.ts";
import { byPlayer } from "../core/events.ts";

export interface SessionWrite {
  /** This is true when one action changes several dates of a series. Each date has its own event. */
  isSeriesAction: boolean;
  /** The session comes from a calendar that the club had already, so it is no news. */
  isImported?: boolean;
}

export const ONE_SESSION: SessionWrite = { isSeriesAction: false };
export const SERIES_ACTION: SessionWrite = { isSeriesAction: true };

interface SeatChange {
  session: Session;
  playerId: number;
}

export const sessionEvents = {
  "session.created": byPlayer<SessionWrite & { session: Session }>(),
  "session.changed": byPlayer<SessionWrite & { before: Session; after: Session }>(),
  "session.deleted": byPlayer<SessionWrite & { session: Session }>(),
  "session.cancelled": byPlayer<{ session: Session }>(),
  "session.reinstated": byPlayer<{ session: Session }>(),
  /** The player may not join, vote or comment. If they had a booking, `seat.removed` comes first. */
  "session.playerRemoved": byPlayer<SeatChange & { couldSee: boolean }>(),
  "session.cohostChanged": byPlayer<SeatChange & { isCohost: boolean }>(),
  /** A reply or a mark of attendance changed, or a player with no seat was given sight of the session or lost it. */
  "session.rosterChanged": byPlayer<SeatChange>(),
  /** The session moved to another day, so these players' "cannot come" no longer holds. */
  "session.repliesLapsed": byPlayer<{ before: Session; session: Session; playerIds: number[] }>(),
  "session.transferred": byPlayer<{ session: Session; formerOwnerId: number | null; ownerId: number }>(),
  "session.inviteCodeReset": byPlayer<{ session: Session }>(),
  /** A player took a seat or joined the waitlist. The owner's seat in a new session has no event. */
  "seat.joined": byPlayer<SeatChange & { status: "SEATED" | "WAITING" }>(),
  /** A player gave up their booking, or lost it with their account. */
  "seat.left": byPlayer<SeatChange & { hadSeat: boolean }>(),
  /** A bot, a host or an admin made this change for the player. It follows the `seat.joined` or `seat.left`. */
  "seat.changedOnBehalf": byPlayer<SeatChange & { change: "SEATED" | "WAITING" | "LEFT" }>(),
  /** A host or an admin seated a player. */
  "seat.added": byPlayer<SeatChange>(),
  "seat.removed": byPlayer<SeatChange>(),
  /** These players moved from the waitlist into free seats. */
  "seat.promoted": byPlayer<{ session: Session; playerIds: number[] }>(),
  "guest.added": byPlayer<{ session: Session; guest: Guest }>(),
  /** A guest who leaves with their member has no event. */
  "guest.removed": byPlayer<{ session: Session; guest: Guest }>(),
};

declare module "../core/events.ts" {
  interface DomainEvents extends Readonly<typeof sessionEvents> {}
}
