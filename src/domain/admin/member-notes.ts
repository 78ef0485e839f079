import { z } from "zod";
import { clearable, paragraphs, parseInput } from "../../common/input.ts";
import type { MemberNotes } from "../../db/generated/client.ts";
import type { Transaction } from "../../db/transaction.ts";
import { createChildLoader } from "../core/loaders.ts";
import type { Player } from "../core/player.ts";
import { recordEvent } from "../core/record-event.ts";
import { actorOf, isAdmin, type Scope } from "../core/scope.ts";
import { inAdminTransaction } from "../core/transactions.ts";
import { lockAccount } from "../players/player-reads.ts";

const noteFields = z.strictObject({ note: clearable(paragraphs(5000)) });

const notesByPlayerId = createChildLoader<MemberNotes>(
  (db, ids) => db.client.memberNotes.findMany({ where: { playerId: { in: ids } } }),
  ({ playerId }) => playerId,
);

type Notes = Omit<MemberNotes, "playerId">;

/** It is null for anyone but an admin. */
export async function noteOn(scope: Scope, { id }: Player, field: keyof Notes): Promise<string | null> {
  return isAdmin(actorOf(scope)) ? ((await notesByPlayerId(scope, id))[0]?.[field] ?? null) : null;
}

/** Lock the player's row before calling this. */
export async function changeNotes(tx: Transaction, { id: playerId }: Player, update: Partial<Notes>): Promise<void> {
  await tx.memberNotes.upsert({ where: { playerId }, create: { playerId, ...update }, update });
}

export function setAdminNote(scope: Scope, playerId: string, input: z.input<typeof noteFields>): Promise<Player> {
  const { note = null } = parseInput(noteFields, input);
  return inAdminTransaction(scope, async (tx) => {
    const player = await lockAccount(tx, playerId, "NO KEY UPDATE");
    await changeNotes(tx, player, { adminNote: note });
    await recordEvent(tx, scope, "player.noteChanged", { player });
    return player;
  });
}
