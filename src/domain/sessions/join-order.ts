import { setTimeout as sleep } from "node:timers/promises";
import { SECOND } from "../../common/clock.ts";
import { perApp, type Services } from "../core/services.ts";

/** A join that takes longer than this, as one that waits for its sender's share does, no longer holds the next up. */
const LONGEST_TURN = SECOND;

const lastTurnsOf = perApp(() => new Map<number, Promise<unknown>>());

/**
 * Runs this server's joins of one session in their order of arrival. PostgreSQL gives a row's lock to its waiters in no
 * fixed order, and a rush would also take every connection.
 */
export function inOrderOfArrival<Result>(
  services: Services,
  sessionId: number,
  join: () => Promise<Result>,
): Promise<Result> {
  const lastTurns = lastTurnsOf(services);
  const earlier = lastTurns.get(sessionId) ?? Promise.resolve();
  const result = earlier.then(join);
  const turn = earlier.then(async () => {
    await Promise.race([Promise.allSettled([result]), sleep(LONGEST_TURN, null, { ref: false })]);
    if (lastTurns.get(sessionId) === turn) lastTurns.delete(sessionId);
  });
  lastTurns.set(sessionId, turn);
  return result;
}
