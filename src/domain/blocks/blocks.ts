import { sortBy } from "es-toolkit";
import { badInput } from "../../common/errors.ts";
import type { Player } from "../core/player.ts";
import { refuseOverQuota, type CreationQuota } from "../core/quotas.ts";
import { recordEvent } from "../core/record-event.ts";
import { actorOf, type Scope } from "../core/scope.ts";
import { inPlayerTransaction } from "../core/transactions.ts";
import { readAccount, type Account } from "../players/account-overview.ts";
import { lockPlayer, playersByIds } from "../players/player-reads.ts";

export const BLOCKS: CreationQuota = {
  max: 500,
  what: "blocks",
  count: (tx, playerId) => tx.block.count({ where: { playerId } }),
};

export function setBlocked(scope: Scope, playerId: string, isBlocked: boolean): Promise<Account> {
  return inPlayerTransaction(scope, async (tx, actor) => {
    const { id } = await lockPlayer(tx, playerId);
    if (id === actor.id) throw badInput("playerId", "must be another member");
    const block = { playerId: actor.id, blockedId: id };
    await tx.block.deleteMany({ where: block });
    if (isBlocked) {
      await refuseOverQuota(tx, BLOCKS, actor.id);
      await tx.block.createMany({ data: block, skipDuplicates: true });
    }
    await recordEvent(tx, scope, "block.changed", { playerId: id });
    return readAccount(tx, scope, actor.id);
  });
}

export async function blockedPlayers(scope: Scope): Promise<Player[]> {
  const blocks = await scope.db.client.block.findMany({ where: { playerId: actorOf(scope).id } });
  return sortBy(
    await playersByIds(
      scope,
      blocks.map(({ blockedId }) => blockedId),
    ),
    ["name"],
  );
}
