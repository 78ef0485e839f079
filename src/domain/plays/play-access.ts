import { forbidden, notFound } from "../../common/errors.ts";
import { parseId } from "../../common/id.ts";
import type { Transaction } from "../../db/database.ts";
import type { Play, PlayResult } from "../../db/generated/client.ts";
import type { Player } from "../core/player.ts";
import { lockRow } from "../core/transactions.ts";
import { statusIn } from "../sessions/participants.ts";
import { canSee } from "../sessions/session-access.ts";
import { canEditPlay, canSeePlay } from "./play-reads.ts";

export interface LockedPlay {
  play: Play;
  results: PlayResult[];
}

export async function lockPlayIfVisible(tx: Transaction, actor: Player, id: string): Promise<LockedPlay | null> {
  const play = await lockRow(tx, "plays", parseId("Play", id), "NO KEY UPDATE");
  if (!play) return null;
  const results = await tx.playResult.findMany({ where: { playId: play.id }, orderBy: { position: "asc" } });
  const session = play.isPrivate ? await tx.session.findUnique({ where: { id: play.sessionId ?? 0 } }) : null;
  const seesSession = session !== null && canSee(actor, session, await statusIn(tx, session.id, actor.id));
  return canSeePlay(actor, play, results, seesSession) ? { play, results } : null;
}

/** A hidden play gets the same refusal as an unknown one. */
export async function lockPlay(tx: Transaction, actor: Player, id: string): Promise<LockedPlay> {
  const locked = await lockPlayIfVisible(tx, actor, id);
  if (!locked) throw notFound("play");
  return locked;
}

export async function lockEditablePlay(tx: Transaction, actor: Player, id: string): Promise<LockedPlay> {
  const locked = await lockPlay(tx, actor, id);
  if (!canEditPlay(actor, locked.play))
    throw forbidden("Only the player who logged a play, or an admin, may change it.");
  return locked;
}
