import { Refusal } from "../../common/errors.ts";
import type { Transaction } from "../../db/database.ts";
import type { ParticipantStatus, Session } from "../../db/generated/client.ts";
import type { Player } from "../core/player.ts";
import { recordEvent } from "../core/record-event.ts";
import type { Services } from "../core/services.ts";
import { fillSeats } from "./fill-seats.ts";
import { holdsPlace, setStatus } from "./participants.ts";
import { seatsLeft } from "./session-facts.ts";

// A place is a seat or a place in line. These take and give up places in a session that is locked.

const MAX_WAITING = 1000;

export interface Place {
  playerId: number;
  status: "SEATED" | "WAITING";
}

export function refuseFull(session: Session): void {
  if (seatsLeft(session) === 0)
    throw new Refusal("SESSION_FULL", "Every seat is taken. The waitlist gets the next one.");
}

/** Gives the free seats to the first of these players, and puts the rest in line. */
export function placesFor(playerIds: number[], freeSeats: number): Place[] {
  return playerIds.map((playerId, index) => ({ playerId, status: index < freeSeats ? "SEATED" : "WAITING" }));
}

/** With an `actor`, the other players are notified that the actor did this for them. */
export async function recordPlaces(
  tx: Transaction,
  services: Services,
  session: Session,
  places: Place[],
  actor?: Player,
): Promise<void> {
  for (const { playerId, status } of places) {
    await recordEvent(tx, services, "seat.joined", { session, playerId, status });
    if (actor && actor.id !== playerId)
      await recordEvent(tx, services, "seat.changedOnBehalf", { session, playerId, actor, change: status });
  }
}

/** Seats or queues players who hold no place, in this order and behind everyone else. */
export async function takePlaces(
  tx: Transaction,
  services: Services,
  before: Session,
  playerIds: number[],
  actor?: Player,
): Promise<Session> {
  const free = seatsLeft(before);
  const [seated, queued] = [playerIds.slice(0, free), playerIds.slice(free)];
  let session = seated.length > 0 ? await setStatus(tx, before, seated, "SEATED") : before;
  if (queued.length > 0) {
    const waiting = await tx.participant.count({ where: { sessionId: session.id, status: "WAITING" } });
    if (waiting + queued.length > MAX_WAITING)
      throw new Refusal("SESSION_FULL", `Every seat is taken, and at most ${MAX_WAITING} players may wait.`);
    session = await setStatus(tx, session, queued, "WAITING");
  }
  await recordPlaces(tx, services, session, placesFor(playerIds, free), actor);
  return session;
}

/** Moves a player to a status that holds no place. If they held one, each freed seat goes to the next in line. */
export async function withdraw(
  tx: Transaction,
  services: Services,
  before: Session,
  playerId: number,
  { from, to }: Record<"from" | "to", ParticipantStatus | null>,
): Promise<Session> {
  if (from === to) return before;
  const session = await setStatus(tx, before, [playerId], to);
  await recordEvent(tx, services, holdsPlace(from) ? "seat.left" : "session.rosterChanged", { session, playerId });
  return fillSeats(tx, services, session);
}
