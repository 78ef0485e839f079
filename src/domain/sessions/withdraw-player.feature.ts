import type { Transaction } from "../../db/database.ts";
import type { Session } from "../../db/generated/client.ts";
import { queryIn } from "../../db/run-sql.ts";
import type { Player } from "../core/player.ts";
import type { Feature, Services } from "../core/services.ts";
import { playerIdsIn, statusIn } from "./participants.ts";
import { changeOwner, giveUpPlace } from "./seats.ts";
import { hasEnded, ownsSession } from "./session-facts.ts";
import { removeSession, singleWriteBy } from "./session-writes.ts";
import { selectAndLockSessionsWith } from "./sessions.sql.ts";

/** Takes a player out of the seats and waitlists of all sessions that have not ended, and returns those that they own. */
async function leaveComingSessions(tx: Transaction, services: Services, player: Player): Promise<Session[]> {
  const owned: Session[] = [];
  for (let session of await queryIn(tx, selectAndLockSessionsWith(player.id))) {
    if (hasEnded(session, services.clock())) continue;
    const status = await statusIn(tx, session.id, player.id);
    if (status === "SEATED" || status === "WAITING") session = await giveUpPlace(tx, services, session, player.id);
    if (ownsSession(player, session)) owned.push(session);
  }
  return owned;
}

export const withdrawFromSessions: Feature = {
  listeners: {
    // A suspension can be lifted, so the player's sessions stay theirs.
    "player.suspended": (tx, { player }, services) => leaveComingSessions(tx, services, player),

    // Each coming session passes to its longest-seated player. Ended ones stay, with no owner.
    async "player.deleted"(tx, { player }, services) {
      for (const session of await leaveComingSessions(tx, services, player)) {
        const [heirId] = await playerIdsIn(tx, session.id, "SEATED");
        if (heirId === undefined) await removeSession(tx, services, singleWriteBy(player), session);
        else await changeOwner(tx, services, session, heirId);
      }
      await tx.participant.deleteMany({ where: { playerId: player.id } });
    },
  },
};
