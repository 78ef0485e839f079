import { queryIn } from "../../db/transaction.ts";
import type { WithdrawalStep } from "../core/feature.ts";
import { withdraw } from "./bookings.ts";
import { changeCohost, handOverSession } from "./hosts.ts";
import { statusIn } from "./participants.ts";
import { ONE_SESSION } from "./sessions.events.ts";
import { selectAndLockSessionsWith } from "./sessions.sql.ts";

/** A suspension can be lifted, so the player stays a host. */
const handOverOwnedSessions: WithdrawalStep = async (tx, { player, isDeleting, limit }, services) => {
  if (!isDeleting) return 0;
  const sessions = await queryIn(tx, selectAndLockSessionsWith(player.id, "owner", services.clock(), limit));
  for (const session of sessions) await handOverSession(tx, services, ONE_SESSION, session);
  return sessions.length;
};

const resignAsCohost: WithdrawalStep = async (tx, { player, isDeleting, limit }, services) => {
  if (!isDeleting) return 0;
  const sessions = await queryIn(tx, selectAndLockSessionsWith(player.id, "cohost", services.clock(), limit));
  for (const session of sessions) await changeCohost(tx, services, session, player, false);
  return sessions.length;
};

const leaveComing: WithdrawalStep = async (tx, { player, limit }, services) => {
  const sessions = await queryIn(tx, selectAndLockSessionsWith(player.id, "participant", services.clock(), limit));
  for (const session of sessions) {
    const from = await statusIn(tx, session.id, player.id);
    // A host may have removed them while this waited for the lock.
    if (from !== "REMOVED") await withdraw(tx, services, session, player.id, { from, to: null });
  }
  return sessions.length;
};

/** Ended sessions stay, with no owner. */
export const withdrawFromSessions = [handOverOwnedSessions, resignAsCohost, leaveComing];
