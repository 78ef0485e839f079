import { isNil, omitBy } from "es-toolkit";
import { z } from "zod";
import { conflict } from "../../common/errors.ts";
import { parseInput } from "../../common/input.ts";
import { Role } from "../../db/generated/enums.ts";
import type { Player } from "../core/player.ts";
import { actorOf, type Scope } from "../core/scope.ts";
import { changePlayer, removeAccount } from "../players/account.ts";
import { name, username } from "../players/player-fields.ts";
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

export function deletePlayer(scope: Scope, playerId: string): Promise<number> {
  return inAdminTransactionOnPlayer(scope, playerId, (tx, player) => {
    // Otherwise an admin could skip the password that `deleteAccount` asks for.
    if (player.id === actorOf(scope).id) throw conflict("OWN_ACCOUNT", "Delete your own account from your settings.");
    return removeAccount(tx, scope, player);
  });
}
