import { parseId } from "../../common/id.ts";
import type { Role } from "../../db/generated/client.ts";
import type { Transaction } from "../../db/transaction.ts";
import type { Player } from "../core/player.ts";
import { recordEvent } from "../core/record-event.ts";
import type { Scope } from "../core/scope.ts";
import type { Services } from "../core/services.ts";
import { inAdminTransaction } from "../core/transactions.ts";
import { changePlayer, refuseLastAdmin } from "../players/account.ts";
import { lockPlayer } from "../players/player-reads.ts";
import { beginWithdrawal, finishWithdrawal } from "../players/withdrawal.ts";
import { revokeAccess } from "./revoke-access.ts";

/** If `work` suspends or deletes the player, this returns once they are out of all their sessions. */
export async function inAdminTransactionOnPlayer<Result>(
  scope: Scope,
  playerId: string,
  work: (tx: Transaction, player: Player) => Promise<Result>,
): Promise<Result> {
  const result = await inAdminTransaction(scope, async (tx) => work(tx, await lockPlayer(tx, playerId, "UPDATE")));
  await finishWithdrawal(scope, parseId("Player", playerId));
  return result;
}

/** Lock the player's row before calling this. */
export async function changeRole(tx: Transaction, services: Services, player: Player, role: Role): Promise<Player> {
  if (role !== "ADMIN") await refuseLastAdmin(tx, player);
  return changePlayer(tx, services, player, { role });
}

export function setRole(scope: Scope, playerId: string, role: Role): Promise<Player> {
  return inAdminTransactionOnPlayer(scope, playerId, (tx, player) => changeRole(tx, scope, player, role));
}

/** Lock the player's row before calling this. */
export async function changeSuspension(
  tx: Transaction,
  services: Services,
  before: Player,
  isSuspended: boolean,
): Promise<Player> {
  if (!isSuspended) return changePlayer(tx, services, before, { isSuspended });
  await refuseLastAdmin(tx, before);
  await revokeAccess(tx, before.id);
  const player = await changePlayer(tx, services, before, { isSuspended });
  await beginWithdrawal(tx, services, player, { isDeleting: false });
  await recordEvent(tx, services, "player.suspended", { player });
  return player;
}

export function setSuspended(scope: Scope, playerId: string, isSuspended: boolean): Promise<Player> {
  return inAdminTransactionOnPlayer(scope, playerId, (tx, player) => changeSuspension(tx, scope, player, isSuspended));
}
