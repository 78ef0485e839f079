import type { RemovableContent, Snapshot } from "../core/feature.ts";
import type { Player } from "../core/player.ts";
import type { Scope } from "../core/scope.ts";
import { changePlayer } from "./account.ts";

export function snapshotOfPlayer(_scope: Scope, { id, name, username, bio }: Player): Snapshot {
  return { lines: [`${name} (${username})`, bio], authorId: id };
}

export const BIO: RemovableContent = {
  what: "bios",
  count: (tx, id) => tx.player.count({ where: { id, bio: { not: null } } }),
  async remove(tx, { player: { id } }, services) {
    const before = await tx.player.findFirst({ where: { id, bio: { not: null } } });
    if (before) await changePlayer(tx, services, before, { bio: null });
    return before ? 1 : 0;
  },
};
