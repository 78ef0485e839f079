import type { Transaction } from "../../db/database.ts";
import type { Session } from "../../db/generated/client.ts";
import type { Services } from "../core/scope.ts";
import { playerIdsIn, setStatus } from "./participants.ts";
import { hasEnded, seatsLeft } from "./session-facts.ts";
import { tell } from "./session-news.ts";

/**
 * Gives each free seat to the next in line. Everything that can free a seat calls it under the
 * session's lock, so a newcomer never finds a free seat while someone waits.
 */
export async function fillSeats(tx: Transaction, services: Services, session: Session): Promise<Session> {
  if (seatsLeft(session) === 0 || hasEnded(session, services.clock())) return session;
  const next = (await playerIdsIn(tx, session.id, "WAITING")).slice(0, seatsLeft(session));
  for (const playerId of next) await setStatus(tx, session.id, playerId, "SEATED");
  await tell(tx, services, next, "SEATED", session);
  return { ...session, playerCount: session.playerCount + next.length };
}
