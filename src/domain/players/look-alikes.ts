import { conflict } from "../../common/errors.ts";
import { identityKey, skeleton } from "../../common/fold.ts";
import type { Transaction } from "../../db/transaction.ts";
import type { Player } from "../core/player.ts";
import { lockCommunity } from "./community.ts";

export interface Skeletons {
  usernameSkeleton: string;
  usernameKeySkeleton: string;
}

/** Case changes what a letter looks like, so `BiII` passes for `Bill` as it is written, and `rnoss` for `Moss` as typed. */
export function skeletonsOf(username: string): Skeletons {
  return { usernameSkeleton: skeleton(username), usernameKeySkeleton: skeleton(identityKey(username)) };
}

/**
 * Refuses a username that could pass for another player's. Stored ones may already look alike, so the database cannot
 * hold this rule, and a player who is renamed keeps any likeness that they had.
 */
export async function refuseLookAlike(tx: Transaction, username: string, before?: Player): Promise<void> {
  const former = new Map(Object.entries(before ? skeletonsOf(before.username) : {}));
  const changed = Object.entries(skeletonsOf(username)).filter(([column, value]) => value !== former.get(column));
  if (changed.length === 0) return;
  await lockCommunity(tx);
  const likeness = { OR: changed.map(([column, value]) => ({ [column]: value as string })) };
  // The unique index refuses the very same username, in words of its own.
  const others = { ...(before && { id: { not: before.id } }), usernameKey: { not: identityKey(username) } };
  if ((await tx.player.count({ where: { ...likeness, ...others } })) > 0)
    throw conflict("LOOK_ALIKE", "That username looks too much like another player's. Choose another.", "username");
}
