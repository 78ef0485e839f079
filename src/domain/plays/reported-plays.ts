import type { Transaction } from "../../db/transaction.ts";
import type { Player } from "../core/player.ts";
import { actorIn, recordEvent } from "../core/record-event.ts";
import type { Scope } from "../core/scope.ts";
import type { Services } from "../core/services.ts";
import { lockPlay, lockPlayIfVisible } from "./play-access.ts";
import { dropConfirmations } from "./play-batches.ts";
import { memberIdsOf, type Result } from "./play-fields.ts";
import { rightToConfirm } from "./plays.loaders.ts";
import { addConfirmation } from "./plays.ts";

// A tournament keeps the play of each result in step through these.

/** It does nothing for someone who may not confirm the play, such as its reporter. */
export async function agreeWithPlay(tx: Transaction, scope: Scope, actor: Player, playId: number): Promise<void> {
  const locked = await lockPlayIfVisible(tx, actor, String(playId));
  if (locked && (await rightToConfirm.holdsIn(tx, playId, actor))) await addConfirmation(tx, scope, actor, locked);
}

/** Who is named stays as it is, so a disowning holds. The actor becomes its logger, and so cannot confirm it. */
export async function correctOutcomes(
  tx: Transaction,
  services: Services,
  playId: number,
  outcomes: Pick<Result, "place" | "score" | "isWinner">[],
): Promise<void> {
  const { play: before, results } = await lockPlay(tx, actorIn(tx), String(playId));
  await dropConfirmations(tx, [playId]);
  for (const [position, data] of outcomes.entries())
    await tx.playResult.updateMany({ where: { playId, position }, data });
  const play = await tx.play.update({ where: { id: playId }, data: { loggedById: actorIn(tx).id } });
  if (before.isConfirmed) await recordEvent(tx, services, "play.unconfirmed", { play: before });
  await recordEvent(tx, services, "play.corrected", { before, play, memberIds: memberIdsOf(results) });
}
