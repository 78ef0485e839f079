import type { Session } from "../../db/generated/client.ts";
import type { Transaction } from "../../db/transaction.ts";
import { recordEvent } from "../core/record-event.ts";
import type { Services } from "../core/services.ts";
import { playerIdsIn, setStatus } from "./participants.ts";
import { seatsLeft, stateOf } from "./session-facts.ts";

/**
 * Gives each free seat to the next in line. Everything that can free a seat calls it under the
 * session's lock, so a newcomer never finds a free seat while someone waits.
 */
export async function fillSeats(tx: Transaction, services: Services, session: Session): Promise<Session> {
  if (stateOf(session, services.clock()) === "CLOSED") return session;
  const playerIds = (await playerIdsIn(tx, session.id, "WAITING")).slice(0, seatsLeft(session));
  if (playerIds.length === 0) return session;
  const { session: filled } = await setStatus(tx, session, playerIds, "SEATED");
  await recordEvent(tx, services, "seat.promoted", { session: filled, playerIds });
  return filled;
}
