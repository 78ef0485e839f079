import type { Transaction } from "../../db/database.ts";
import type { Role } from "../../db/generated/client.ts";
import type { Player } from "../core/player.ts";
import { recordEvent } from "../core/record-event.ts";
import type { Scope } from "../core/scope.ts";
import type { Services } from "../core/services.ts";
import { inAdminTransaction } from "../core/transactions.ts";
import { changePlayer, refuseLastAdmin } from "../players/account.ts";
import { lockPlayer } from "../players/player-reads.ts";
import { revokeAccess } from "./revoke-access.ts";

export function inAdminTransactionOnPlayer<Result>(
  scope: Scope,
  playerId: string,
  work: (tx: Transaction, player: Player) => Promise<Result>,
): Promise<Result> {
  return inAdminTransaction(scope, async (tx) => work(tx, await lockPlayer(tx, playerId, "UPDATE")));
}

/** Lock the player's row before calling this. */
export async function changeRole(tx: Transaction, services: Services, player: Player, role: Role): Promise<Player> {
  if (role !== "ADMIN") await refuseLastAdmin(tx, player);
  return changePlayer(tx, services, player, { role });
}

export function setRole(scope: Scope, playerId: string, role: Role): Promise<Player> {
  return inAdminTransactionOnPlayer(scope, playerId, (tx, player) => changeRole(tx, scope, player, role));
}

export function setSuspended(scope: Scope, playerId: string, isSuspended: boolean): Promise<Player> {
  return inAdminTransactionOnPlayer(scope, playerId, async (tx, before) => {
    if (!isSuspended) return changePlayer(tx, scope, before, { isSuspended });
    await refuseLastAdmin(tx, before);
    await revokeAccess(tx, before.id);
    const player = await changePlayer(tx, scope, before, { isSuspended });
    await recordEvent(tx, scope, "player.suspended", { player });
    return player;
  });
}
