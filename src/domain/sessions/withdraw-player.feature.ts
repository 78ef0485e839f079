import type { Transaction } from "../../db/database.ts";
import type { Session } from "../../db/generated/client.ts";
import { queryIn } from "../../db/run-sql.ts";
import type { Player } from "../core/player.ts";
import type { Feature, Services } from "../core/services.ts";
import { changeCohost, passOn } from "./hosts.ts";
import { statusIn } from "./participants.ts";
import { withdraw } from "./places.ts";
import { hasEnded, isOwner } from "./session-facts.ts";
import { singleWriteBy } from "./session-writes.ts";
import { selectAndLockSessionsWith } from "./sessions.sql.ts";

/** A removal stays, so that a suspension does not undo it. */
async function leaveIfComing(tx: Transaction, services: Services, player: Player, session: Session): Promise<void> {
  if (hasEnded(session, services.clock())) return;
  const from = await statusIn(tx, session.id, player.id);
  if (from !== "REMOVED") await withdraw(tx, services, session, player.id, { from, to: null });
}

export const withdrawFromSessions: Feature = {
  listeners: {
    // A suspension can be lifted, so the player stays a host.
    async "player.suspended"(tx, { player }, services) {
      for (const session of await queryIn(tx, selectAndLockSessionsWith(player.id)))
        await leaveIfComing(tx, services, player, session);
    },

    // Ended sessions stay, with no owner.
    async "player.deleted"(tx, { player }, services) {
      for (const locked of await queryIn(tx, selectAndLockSessionsWith(player.id))) {
        const session = await changeCohost(tx, services, player.id, locked, player, false);
        if (isOwner(player, session) && !hasEnded(session, services.clock()))
          await passOn(tx, services, singleWriteBy(player), session);
        else await leaveIfComing(tx, services, player, session);
      }
      await tx.participant.deleteMany({ where: { playerId: player.id } });
    },
  },
};
