import type { Transaction } from "../../db/database.ts";
import type { Session } from "../../db/generated/client.ts";
import type { Player } from "../core/player.ts";
import type { Services } from "../core/scope.ts";
import { playerIdsIn, statusIn } from "./participants.ts";
import { handOver, unseat } from "./seats.ts";
import { hasEnded, ownsSession } from "./session-facts.ts";
import { removeSession } from "./session-writes.ts";

/** Takes a player out of the seats and waitlists of all sessions that have not ended, and returns those that they own. */
async function leaveComingSessions(tx: Transaction, player: Player, services: Services): Promise<Session[]> {
  const sessions = await tx.$queryRaw<Session[]>`
    SELECT * FROM sessions WHERE id IN (
      SELECT "sessionId" FROM participants WHERE "playerId" = ${player.id}
      UNION SELECT id FROM sessions WHERE "ownerId" = ${player.id})
    ORDER BY id FOR NO KEY UPDATE`;
  const owned: Session[] = [];
  for (let session of sessions) {
    if (hasEnded(session, services.clock())) continue;
    const from = await statusIn(tx, session.id, player.id);
    if (from === "SEATED" || from === "WAITING")
      session = await unseat(tx, services, session, { id: player.id, from, to: null });
    if (ownsSession(player, session)) owned.push(session);
  }
  return owned;
}

/** A suspension can be lifted, so the player's sessions stay theirs. */
export async function freeComingSeats(tx: Transaction, player: Player, services: Services): Promise<void> {
  await leaveComingSessions(tx, player, services);
}

/** Frees a deleted player's seats and hands on their coming sessions. Ended ones stay, with no owner. */
export async function withdrawFromSessions(tx: Transaction, player: Player, services: Services): Promise<void> {
  for (const session of await leaveComingSessions(tx, player, services)) {
    const [heir] = await playerIdsIn(tx, session.id, "SEATED");
    await (heir === undefined ? removeSession(tx, services, player, session) : handOver(tx, services, session, heir));
  }
  await tx.participant.deleteMany({ where: { playerId: player.id } });
}
