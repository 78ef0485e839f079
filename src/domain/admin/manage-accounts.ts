import { z } from "zod";
import { conflict } from "../../common/errors.ts";
import { parseInput } from "../../common/input.ts";
import type { Player } from "../core/player.ts";
import { actorOf, type Scope } from "../core/scope.ts";
import { changePlayer, removeAccount } from "../players/account.ts";
import { name, username } from "../players/player-fields.ts";
import { inAdminTransactionOnPlayer } from "./roles-and-suspension.ts";

const newNames = z.strictObject({ username: username.nullish(), name: name.nullish() });

export function renamePlayer(scope: Scope, playerId: string, input: z.input<typeof newNames>): Promise<Player> {
  const names = parseInput(newNames, input);
  return inAdminTransactionOnPlayer(scope, playerId, (tx, player) =>
    changePlayer(tx, scope, player, { username: names.username ?? player.username, name: names.name ?? player.name }),
  );
}

export function deletePlayer(scope: Scope, playerId: string): Promise<number> {
  return inAdminTransactionOnPlayer(scope, playerId, (tx, player) => {
    // Otherwise an admin could skip the password that `deleteAccount` asks for.
    if (player.id === actorOf(scope).id) throw conflict("Delete your own account from your settings.");
    return removeAccount(tx, scope, player);
  });
}
