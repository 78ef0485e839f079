import { badInput, forbidden } from "../../common/errors.ts";
import { readNodeId } from "../../common/id.ts";
import type { Picture } from "../../db/generated/client.ts";
import type { Transaction } from "../../db/transaction.ts";
import type { Subject } from "../core/events.ts";
import type { Player } from "../core/player.ts";
import { isOwnerOrAdmin, requireAdmin } from "../core/scope.ts";
import { lockEditableGame } from "../games/games.ts";
import { lockCommunity } from "../players/community.ts";
import { lockPlayer } from "../players/player-reads.ts";
import { lockManagedSeries } from "../series/series-access.ts";
import { lockManagedSession } from "../sessions/session-locks.ts";

export type OwnerColumn = "playerId" | "gameId" | "sessionId" | "seriesId";

export interface Owner extends Subject {
  /** Its picture's row has this. */
  key: Partial<Record<OwnerColumn, number>> | { isLogo: true };
}

async function lockOwnAccount(tx: Transaction, actor: Player, nodeId: string): Promise<Player> {
  const player = await lockPlayer(tx, nodeId, "NO KEY UPDATE");
  if (!isOwnerOrAdmin(actor, player.id)) throw forbidden("NOT_OWNER", "Only that player or an admin may do that.");
  return player;
}

/** Whoever may edit a thing may change its picture. Each lock makes two such changes take turns. */
const OWNERS = new Map<string, [OwnerColumn, (tx: Transaction, actor: Player, nodeId: string) => Promise<unknown>]>([
  ["Player", ["playerId", lockOwnAccount]],
  ["Game", ["gameId", lockEditableGame]],
  ["Session", ["sessionId", lockManagedSession]],
  ["Series", ["seriesId", lockManagedSeries]],
]);

export async function lockOwner(tx: Transaction, actor: Player, nodeId: string): Promise<Owner> {
  if (nodeId === "club") {
    requireAdmin(actor);
    await lockCommunity(tx);
    return { type: "Club", id: 0, key: { isLogo: true } };
  }
  const node = readNodeId(nodeId);
  const rule = node && OWNERS.get(node.type);
  if (!node || !rule)
    throw badInput("nodeId", "must be the node id of a player, a game, a session or a series, or `club`");
  const [column, lock] = rule;
  await lock(tx, actor, nodeId);
  return { ...node, key: { [column]: node.id } };
}

/** It is null for a report's copy. */
export function ownerOf(picture: Picture): Owner | null {
  for (const [type, [column]] of OWNERS) {
    const id = picture[column];
    if (id !== null) return { type, id, key: { [column]: id } };
  }
  return picture.isLogo ? { type: "Club", id: 0, key: { isLogo: true } } : null;
}

/** Finds the picture of a thing that can have one, without asking who may see it. */
export async function pictureIn(tx: Transaction, { type, id }: Subject): Promise<Picture | null> {
  const [column] = OWNERS.get(type) ?? [];
  return column ? tx.picture.findFirst({ where: { [column]: id } }) : null;
}
