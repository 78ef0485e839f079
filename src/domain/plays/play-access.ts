import { forbidden, notFound } from "../../common/errors.ts";
import { parseId } from "../../common/id.ts";
import type { Play, PlayResult } from "../../db/generated/client.ts";
import type { Transaction } from "../../db/transaction.ts";
import type { Player } from "../core/player.ts";
import { lockRow } from "../core/transactions.ts";
import { canEditPlay } from "./play-reads.ts";
import { playVisibility } from "./plays.loaders.ts";

export interface LockedPlay {
  play: Play;
  results: PlayResult[];
}

export async function lockPlayIfVisible(tx: Transaction, actor: Player, id: string): Promise<LockedPlay | null> {
  const play = await lockRow(tx, "plays", parseId("Play", id), "NO KEY UPDATE");
  if (!play || !(await playVisibility.holdsIn(tx, play.id, actor))) return null;
  return { play, results: await tx.playResult.findMany({ where: { playId: play.id }, orderBy: { position: "asc" } }) };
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
    throw forbidden("NOT_AUTHOR", "Only the player who logged a play, or an admin, may change it.");
  return locked;
}
