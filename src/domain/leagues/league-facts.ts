import type { League } from "../../db/generated/client.ts";
import type { Player } from "../core/player.ts";
import { isOwnerOrAdmin } from "../core/scope.ts";

export type { League };

export function canManageLeague(player: Player, { ownerId }: League): boolean {
  return isOwnerOrAdmin(player, ownerId);
}
