import type { Transaction } from "../../db/database.ts";
import type { Role } from "../../db/generated/client.ts";
import { act } from "../core/act.ts";
import type { Player } from "../core/player.ts";
import { requireAdmin, type Scope } from "../core/scope.ts";
import { refuseLastAdmin } from "../players/account.ts";
import { lockPlayer } from "../players/player-reads.ts";
import { revokeAccess } from "./revoke-access.ts";

export function asAdminOn<Result>(
  scope: Scope,
  playerId: string,
  work: (tx: Transaction, player: Player) => Promise<Result>,
): Promise<Result> {
  return act(scope, async (tx, actor) => {
    requireAdmin(actor);
    return work(tx, await lockPlayer(tx, playerId, "UPDATE"));
  });
}

/** The player must be locked. */
export async function changeRole(tx: Transaction, player: Player, role: Role): Promise<Player> {
  if (role !== "ADMIN") await refuseLastAdmin(tx, player);
  return tx.player.update({ where: { id: player.id }, data: { role } });
}

export function setRole(scope: Scope, playerId: string, role: Role): Promise<Player> {
  return asAdminOn(scope, playerId, (tx, player) => changeRole(tx, player, role));
}

export function setSuspended(scope: Scope, playerId: string, isSuspended: boolean): Promise<Player> {
  return asAdminOn(scope, playerId, async (tx, player) => {
    if (isSuspended) {
      await refuseLastAdmin(tx, player);
      await revokeAccess(tx, player.id);
      for (const hook of scope.hooks.playerSuspended) await hook(tx, player, scope);
    }
    return tx.player.update({ where: { id: player.id }, data: { isSuspended } });
  });
}
