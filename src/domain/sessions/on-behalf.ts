import { isNil } from "es-toolkit";
import { forbidden, Refusal } from "../../common/errors.ts";
import type { Transaction } from "../../db/database.ts";
import type { ParticipantStatus, Session } from "../../db/generated/client.ts";
import type { Player } from "../core/player.ts";
import { isAdmin } from "../core/scope.ts";
import { lockPlayer, refuseSuspended } from "../players/player-reads.ts";
import { statusIn } from "./participants.ts";
import { canSee, type InviteCode, isCodeOf, lockSession } from "./session-access.ts";

export interface SeatArgs {
  id: string;
  inviteCode?: InviteCode;
  onBehalfOf?: string | null;
}

/** Locks a session for a join or a leave. It returns the player whose seat it is, and their status in the session. */
export async function lockSeat(
  tx: Transaction,
  actor: Player,
  { id, inviteCode, onBehalfOf }: SeatArgs,
): Promise<{ player: Player; session: Session; status: ParticipantStatus | null }> {
  if (isNil(onBehalfOf)) return { player: actor, ...(await lockSession(tx, actor, id, inviteCode)) };
  if (actor.role !== "BOT" && !isAdmin(actor)) throw forbidden("Only a bot or an admin may act for a player.");
  const player = await lockPlayer(tx, onBehalfOf);
  const { session } = await lockSession(tx, actor, id, inviteCode);
  if (session.visibility !== "PUBLIC" && !isAdmin(actor) && player.id !== actor.id)
    throw forbidden("A bot may act for others only in public sessions.");
  refuseSuspended(player);
  const status = await statusIn(tx, session.id, player.id);
  if (!canSee(player, session, status) && !(await isCodeOf(tx, session, inviteCode, player)))
    throw new Refusal("NOT_FOUND", "That player cannot see this session. Joining it needs its invite code.");
  return { player, session, status };
}
