import { clamp } from "es-toolkit";
import { z } from "zod";
import { between, filled, line, parseInput } from "../../common/input.ts";
import type { ScoreEntry } from "../../db/generated/client.ts";
import type { Transaction } from "../../db/transaction.ts";
import type { Player } from "../core/player.ts";
import { recordEvent } from "../core/record-event.ts";
import type { Scope } from "../core/scope.ts";
import type { Services } from "../core/services.ts";
import { inAdminTransaction } from "../core/transactions.ts";
import { lockPlayer } from "../players/player-reads.ts";

export type { ScoreEntry };

export const MAX_POINTS = 1_000_000;
/** This stays below the largest Int that GraphQL can carry. */
const MAX_SCORE = 2_000_000_000;

/**
 * Every change to a score goes through here. The entry holds the clamped change, so a score always equals its entries'
 * sum.
 */
export async function addScoreEntry(
  tx: Transaction,
  services: Services,
  fields: Omit<ScoreEntry, "id" | "createdAt">,
  createdAt = services.clock(),
): Promise<Player> {
  const { id, score } = await lockPlayer(tx, String(fields.playerId), "NO KEY UPDATE");
  const points = clamp(score + fields.points, 0, MAX_SCORE) - score;
  const entry = await tx.scoreEntry.create({ data: { ...fields, points, createdAt } });
  const player = await tx.player.findUniqueOrThrow({ where: { id } });
  await recordEvent(tx, services, "score.changed", { player, entry });
  return player;
}

const award = z.strictObject({
  points: between(-MAX_POINTS, MAX_POINTS).refine((points) => points !== 0, "must not be 0"),
  reason: filled(line(200)),
});

export function awardPoints(scope: Scope, playerId: string, input: z.input<typeof award>): Promise<Player> {
  const fields = parseInput(award, input);
  return inAdminTransaction(scope, async (tx) => {
    const { id } = await lockPlayer(tx, playerId);
    return addScoreEntry(tx, scope, { ...fields, playerId: id, questId: null });
  });
}
