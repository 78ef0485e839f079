import { Refusal } from "../../common/errors.ts";
import type { ParticipantStatus, Session } from "../../db/generated/client.ts";
import type { Transaction } from "../../db/transaction.ts";
import type { Player } from "../core/player.ts";
import { recordEvent } from "../core/record-event.ts";
import type { Services } from "../core/services.ts";
import { fillSeats } from "./fill-seats.ts";
import { isBooked, setStatus } from "./participants.ts";
import { seatsLeft } from "./session-facts.ts";

// A booking is a seat, or a position on the waitlist. These make and give up bookings in a session that is locked.

const MAX_WAITING = 1000;

export interface Booking {
  playerId: number;
  status: "SEATED" | "WAITING";
}

export function refuseFull(session: Session): void {
  if (seatsLeft(session) === 0)
    throw new Refusal("SESSION_FULL", "NO_FREE_SEAT", "Every seat is taken. The waitlist gets the next one.");
}

/** Gives the free seats to the first of these players, and puts the rest in line. */
export function bookingsFor(playerIds: number[], freeSeats: number): Booking[] {
  return playerIds.map((playerId, index) => ({ playerId, status: index < freeSeats ? "SEATED" : "WAITING" }));
}

/** With an `actor`, the other players are notified that the actor did this for them. */
export async function recordBookings(
  tx: Transaction,
  services: Services,
  session: Session,
  bookings: Booking[],
  actor?: Player,
): Promise<void> {
  for (const { playerId, status } of bookings) {
    await recordEvent(tx, services, "seat.joined", { session, playerId, status });
    if (actor && actor.id !== playerId)
      await recordEvent(tx, services, "seat.changedOnBehalf", { session, playerId, change: status });
  }
}

/** Seats or queues players who have no booking, in this order and behind everyone else. */
export async function book(
  tx: Transaction,
  services: Services,
  before: Session,
  playerIds: number[],
  actor?: Player,
): Promise<Session> {
  const free = seatsLeft(before);
  const [seated, queued] = [playerIds.slice(0, free), playerIds.slice(free)];
  let session = seated.length > 0 ? (await setStatus(tx, before, seated, "SEATED")).session : before;
  if (queued.length > 0) {
    const changed = await setStatus(tx, session, queued, "WAITING");
    if (changed.othersWaiting + queued.length > MAX_WAITING)
      throw new Refusal(
        "SESSION_FULL",
        "WAITLIST_FULL",
        `Every seat is taken, and at most ${MAX_WAITING} players may wait.`,
      );
    session = changed.session;
  }
  await recordBookings(tx, services, session, bookingsFor(playerIds, free), actor);
  return session;
}

/** Call this before a seat goes, while its holder's guests and seats at tables are still there. */
export async function vacate(
  tx: Transaction,
  services: Services,
  session: Session,
  { playerId, guestId = null }: { playerId: number; guestId?: number | null },
): Promise<void> {
  if (session.tableCount > 0 || session.hasTournament)
    await recordEvent(tx, services, "seat.ending", { session, playerId, guestId });
}

/** Moves a player to a status that is no booking. If they had one, each freed seat goes to the next in line. */
export async function withdraw(
  tx: Transaction,
  services: Services,
  before: Session,
  playerId: number,
  { from, to }: Record<"from" | "to", ParticipantStatus | null>,
): Promise<Session> {
  if (from === to) return before;
  if (from === "SEATED") await vacate(tx, services, before, { playerId });
  const { session, othersWaiting } = await setStatus(tx, before, [playerId], to);
  if (isBooked(from)) await recordEvent(tx, services, "seat.left", { session, playerId, hadSeat: from === "SEATED" });
  else await recordEvent(tx, services, "session.rosterChanged", { session, playerId });
  return othersWaiting > 0 ? fillSeats(tx, services, session) : session;
}
