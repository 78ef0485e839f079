import { difference, without } from "es-toolkit";
import { conflict, forbidden } from "../../common/errors.ts";
import { queryIn, type Transaction } from "../../db/transaction.ts";
import type { Player } from "../core/player.ts";
import { actorIn } from "../core/record-event.ts";
import { selectBlockedBy } from "./blocks.sql.ts";

// No refusal here says that there is a block.

/** Leaves out those who have blocked the transaction's actor. */
export async function withoutBlockers(tx: Transaction, playerIds: number[]): Promise<number[]> {
  if (playerIds.length === 0) return [];
  const blocks = await tx.block.findMany({ where: { blockedId: actorIn(tx).id } });
  return difference(
    playerIds,
    blocks.map(({ playerId }) => playerId),
  );
}

/** Leaves out those whom one of the hosts has blocked. */
export async function withoutKeptOut(tx: Transaction, playerIds: number[], hostIds: number[]): Promise<number[]> {
  if (playerIds.length === 0 || hostIds.length === 0) return playerIds;
  const blocks = await queryIn(tx, selectBlockedBy(hostIds));
  return difference(
    playerIds,
    blocks.map(({ blockedId }) => blockedId),
  );
}

/** Returns those whom the actor may bring into something that these players host. */
export async function withoutBlocks(tx: Transaction, playerIds: number[], hostIds: number[] = []): Promise<number[]> {
  return withoutKeptOut(tx, await withoutBlockers(tx, playerIds), hostIds);
}

/** A host may still add someone whom they have blocked themselves. */
export async function refuseBlocked(tx: Transaction, { id, name }: Player, hostIds: number[] = []): Promise<void> {
  if ((await withoutBlocks(tx, [id], without(hostIds, actorIn(tx).id))).length === 0)
    throw conflict("PLAYER_UNAVAILABLE", `${name} cannot be added here.`);
}

export function refuseKeptOut(isKeptOut: boolean): void {
  if (isKeptOut) throw forbidden("CANNOT_JOIN", "You cannot join this one.");
}
