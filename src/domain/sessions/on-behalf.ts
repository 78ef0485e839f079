import { forbidden, Refusal } from "../../common/errors.ts";
import type { Transaction } from "../../db/transaction.ts";
import type { Player } from "../core/player.ts";
import { isAdmin } from "../core/scope.ts";
import { lockPlayer, refuseSuspended } from "../players/player-reads.ts";
import type { InviteCode } from "./invite-codes.ts";
import { standingIn } from "./session-access.ts";
import { lockSession, type LockedSession } from "./session-locks.ts";

/** Locks a player and a session, for a bot or an admin who acts for them. The standing is that player's. */
export async function lockSeatOnBehalf(
  tx: Transaction,
  actor: Player,
  playerId: string,
  { id, inviteCode }: { id: string; inviteCode?: InviteCode },
): Promise<LockedSession & { player: Player }> {
  if (actor.role !== "BOT" && !isAdmin(actor))
    throw forbidden("NOT_BOT", "Only a bot or an admin may act for a player.");
  const player = await lockPlayer(tx, playerId);
  const { session } = await lockSession(tx, actor, id, inviteCode);
  if (session.visibility !== "PUBLIC" && !isAdmin(actor) && player.id !== actor.id)
    throw forbidden("SESSION_PRIVATE", "A bot may act for others only in public sessions.");
  refuseSuspended(player);
  const standing = await standingIn(tx, session, player.id, inviteCode);
  if (!standing.canSee && !standing.hasCode)
    throw new Refusal(
      "NOT_FOUND",
      "HIDDEN_FROM_PLAYER",
      "That player cannot see this session. Joining it needs its invite code.",
    );
  return { ...standing, actor, player, session };
}
