import type { Guest, Session } from "../../db/generated/client.ts";
import { byPlayer, type Logging } from "../core/events.ts";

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

const ABOUT_SESSION: Logging<{ session: Session }> = {
  subjects: ({ session }) => [{ type: "Session", id: session.id }],
};

export const sessionEvents = {
  "session.created": byPlayer<SessionWrite & { session: Session }>(),
  "session.changed": byPlayer<SessionWrite & { before: Session; after: Session }>({
    isShared: ({ before, after }) => ({ before: before.visibility === "PUBLIC", after: after.visibility === "PUBLIC" }),
  }),
  "session.deleted": byPlayer<SessionWrite & { session: Session }>(),
  "session.cancelled": byPlayer<{ session: Session }>(),
  "session.reinstated": byPlayer<{ session: Session }>(),
  /** The player may not join, vote or comment. If they had a booking, `seat.removed` comes first. */
  "session.playerRemoved": byPlayer<SeatChange & { couldSee: boolean }>(),
  "session.cohostChanged": byPlayer<SeatChange & { isCohost: boolean }>(),
  /** A reply or a mark of attendance changed, or a player with no seat was given sight of the session or lost it. */
  "session.rosterChanged": byPlayer<SeatChange>(),
  /** The session moved to another day, so these players' "cannot come" no longer holds. */
  "session.repliesLapsed": byPlayer<{ before: Session; session: Session; playerIds: number[] }>(false),
  "session.transferred": byPlayer<{ session: Session; formerOwnerId: number | null; ownerId: number }>(),
  "session.inviteCodeReset": byPlayer<{ session: Session }>(),
  /** A player took a seat or joined the waitlist. The owner's seat in a new session has no event. */
  "seat.joined": byPlayer<SeatChange & { status: "SEATED" | "WAITING" }>(ABOUT_SESSION),
  /** A player with their guests, or one guest, is about to lose a seat in a session that has tables or a tournament. */
  "seat.ending": byPlayer<SeatChange & { guestId: number | null }>(false),
  /** A player gave up their booking, or lost it with their account. */
  "seat.left": byPlayer<SeatChange & { hadSeat: boolean }>(ABOUT_SESSION),
  /** A bot, a host or an admin made this change for the player. It follows the `seat.joined` or `seat.left`. */
  "seat.changedOnBehalf": byPlayer<SeatChange & { change: "SEATED" | "WAITING" | "LEFT" }>(),
  /** A host or an admin seated a player. */
  "seat.added": byPlayer<SeatChange>(ABOUT_SESSION),
  "seat.removed": byPlayer<SeatChange>(ABOUT_SESSION),
  /** These players moved from the waitlist into free seats. */
  "seat.promoted": byPlayer<{ session: Session; playerIds: number[] }>(ABOUT_SESSION),
  "guest.added": byPlayer<{ session: Session; guest: Guest }>(ABOUT_SESSION),
  /** A guest who leaves with their member has no event. */
  "guest.removed": byPlayer<{ session: Session; guest: Guest }>(ABOUT_SESSION),
};

declare module "../core/events.ts" {
  interface DomainEvents extends Readonly<typeof sessionEvents> {}
}
