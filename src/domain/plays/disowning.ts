import { badInput, conflict, forbidden } from "../../common/errors.ts";
import { parseId } from "../../common/id.ts";
import type { Play } from "../../db/generated/client.ts";
import type { Transaction } from "../../db/transaction.ts";
import type { Player } from "../core/player.ts";
import { recordEvent } from "../core/record-event.ts";
import type { Scope } from "../core/scope.ts";
import { inPlayerTransaction, lockRow } from "../core/transactions.ts";
import { lockPlayer } from "../players/player-reads.ts";
import { lockPlay, lockPlayIfVisible, type LockedPlay } from "./play-access.ts";
import { selectIdsLoggedBy } from "./play-batches.sql.ts";
import { cancelBatches, changeName, inBatches } from "./play-batches.ts";
import { contentOf, memberIdsOf, type Result } from "./play-fields.ts";

/**
 * Call it before a play's results are replaced. It refuses those that name a member who has disowned the play, unless
 * that is the actor, and lets each disowning follow its result.
 */
export async function keepDisownings(
  tx: Transaction,
  actor: Player,
  { play: { id: playId }, results: former }: LockedPlay,
  results: Result[],
): Promise<void> {
  const unclaimed: (string | null)[] = results.map(contentOf);
  const disownings = await tx.playDisowning.findMany({ where: { playId }, include: { player: true } });
  for (const { playerId, position, player } of disownings) {
    const where = { playId, playerId };
    if (memberIdsOf(results).includes(playerId)) {
      if (playerId !== actor.id)
        throw conflict("PLAY_DISOWNED", `${player.name} has disowned this play, and only they can undo that.`);
      await tx.playDisowning.deleteMany({ where });
    } else {
      const own = former.find((result) => result.position === position);
      const index = own ? unclaimed.indexOf(contentOf(own)) : -1;
      if (index >= 0) unclaimed[index] = null;
      await tx.playDisowning.updateMany({ where, data: { position: index >= 0 ? index : null } });
    }
  }
}

/** Returns the play as it is afterwards, or null if it is then hidden from the actor. */
async function changeOwnName(
  tx: Transaction,
  scope: Scope,
  actor: Player,
  task: "disown" | "reclaim",
  play: Play,
): Promise<Play | null> {
  const unconfirmed = await changeName(tx, task, actor.id, [play.id]);
  if (unconfirmed.length > 0) await recordEvent(tx, scope, "play.unconfirmed", { play });
  await recordEvent(tx, scope, task === "disown" ? "play.disowned" : "play.changed", {
    play: { ...play, isConfirmed: false },
  });
  return (await lockPlayIfVisible(tx, actor, String(play.id)))?.play ?? null;
}

export function disownPlay(scope: Scope, id: string): Promise<Play | null> {
  return inPlayerTransaction(scope, async (tx, actor) => {
    const { play, results } = await lockPlay(tx, actor, id);
    if (!memberIdsOf(results).includes(actor.id)) throw forbidden("NOT_IN_PLAY", "You are not named in this play.");
    return changeOwnName(tx, scope, actor, "disown", play);
  });
}

/** Disowning a private play may have hidden it from the caller, who can still undo that. */
export function reclaimPlay(scope: Scope, id: string): Promise<Play | null> {
  return inPlayerTransaction(scope, async (tx, actor) => {
    const play = await lockRow(tx, "plays", parseId("Play", id), "NO KEY UPDATE");
    const hasDisowned = play && (await tx.playDisowning.count({ where: { playId: play.id, playerId: actor.id } })) > 0;
    return hasDisowned ? changeOwnName(tx, scope, actor, "reclaim", play) : (await lockPlay(tx, actor, id)).play;
  });
}

/** Disowns or reclaims all of one logger's plays, and returns how many they are. */
export function changePlaysLoggedBy(scope: Scope, task: "disown" | "reclaim", playerId: string): Promise<number> {
  async function change(tx: Transaction, actor: Player): Promise<number> {
    const { id: loggerId } = await lockPlayer(tx, playerId);
    if (loggerId === actor.id) throw badInput("playerId", "must be another member. Edit or delete your own plays");
    await cancelBatches(tx, actor.id, loggerId);
    const selected = selectIdsLoggedBy(loggerId, task === "disown" ? "play_results" : "play_disownings", actor.id);
    const count = await inBatches(tx, scope, { task, playerId: actor.id, loggerId }, selected);
    await recordEvent(tx, scope, task === "disown" ? "plays.disowned" : "plays.reclaimed", { loggerId, count });
    return count;
  }
  return inPlayerTransaction(scope, change, "NO KEY UPDATE");
}
