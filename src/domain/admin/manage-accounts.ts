import { isNil, omitBy } from "es-toolkit";
import { z } from "zod";
import { conflict } from "../../common/errors.ts";
import { parseInput } from "../../common/input.ts";
import { Role } from "../../db/generated/enums.ts";
import type { Player } from "../core/player.ts";
import { recordEvent } from "../core/record-event.ts";
import { actorOf, type Scope } from "../core/scope.ts";
import { changePlayer, removeAccount } from "../players/account.ts";
import { name, username } from "../players/player-fields.ts";
import { approve } from "./applications.ts";
import { changeRole, changeSuspension, inAdminTransactionOnPlayer } from "./roles-and-suspension.ts";

export const playerChanges = z.strictObject({
  username: username.nullish(),
  name: name.nullish(),
  role: z.enum(Role).nullish(),
  isSuspended: z.boolean().nullish(),
});

export function updatePlayer(scope: Scope, playerId: string, input: z.input<typeof playerChanges>): Promise<Player> {
  const { role, isSuspended, ...names } = parseInput(playerChanges, input);
  return inAdminTransactionOnPlayer(scope, playerId, async (tx, before) => {
    let player = await changePlayer(tx, scope, before, omitBy(names, isNil) as Partial<Player>);
    if (role) player = await changeRole(tx, scope, player, role);
    return isNil(isSuspended) ? player : changeSuspension(tx, scope, player, isSuspended);
  });
}

export function deletePlayer(scope: Scope, playerId: string, removesContent = false): Promise<number> {
  return inAdminTransactionOnPlayer(scope, playerId, async (tx, player) => {
    // Otherwise an admin could skip the password that `deleteAccount` asks for.
    if (player.id === actorOf(scope).id) throw conflict("OWN_ACCOUNT", "Delete your own account from your settings.");
    if (removesContent) await recordEvent(tx, scope, "player.contentRemoved", { player });
    return removeAccount(tx, scope, player, removesContent);
  });
}

/** Turning someone down deletes their account, and gives null. */
export function reviewApplication(scope: Scope, playerId: string, isApproved: boolean): Promise<Player | null> {
  return inAdminTransactionOnPlayer(scope, playerId, async (tx, player) => {
    if (isApproved) return approve(tx, scope, player);
    if (!player.awaitsApproval) throw conflict("ALREADY_APPROVED", "That player is a member already.");
    await recordEvent(tx, scope, "player.turnedDown", { player });
    await removeAccount(tx, scope, player);
    return null;
  });
}
