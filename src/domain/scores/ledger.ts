import { z } from "zod";
import { between, filled, line, parseInput } from "../../common/input.ts";
import type { Transaction } from "../../db/database.ts";
import type { ScoreEntry } from "../../db/generated/client.ts";
import { sql } from "../../db/sql.ts";
import { act } from "../core/act.ts";
import { type Page, type PageArgs, paged } from "../core/paged.ts";
import type { Player } from "../core/player.ts";
import { requireAdmin, type Scope } from "../core/scope.ts";
import { lockPlayer } from "../players/player-reads.ts";

export type { ScoreEntry };

export const MAX_POINTS = 1_000_000;
/** Below the largest Int that GraphQL can carry. */
const MAX_SCORE = 2_000_000_000;

/** The only way to change a score. The row holds what really changed, so a score is always its ledger's sum. */
export async function addEntry(tx: Transaction, entry: Omit<ScoreEntry, "id">): Promise<Player> {
  const player = await lockPlayer(tx, String(entry.playerId), "NO KEY UPDATE");
  const points = Math.min(Math.max(player.score + entry.points, 0), MAX_SCORE) - player.score;
  await tx.scoreEntry.create({ data: { ...entry, points } });
  return tx.player.findUniqueOrThrow({ where: { id: player.id } });
}

const award = z.object({
  points: between(-MAX_POINTS, MAX_POINTS).refine((points) => points !== 0, "must not be 0"),
  reason: filled(line(200)),
});

export function awardPoints(scope: Scope, playerId: string, input: z.input<typeof award>): Promise<Player> {
  const fields = parseInput(award, input);
  return act(scope, async (tx, actor) => {
    requireAdmin(actor);
    const { id } = await lockPlayer(tx, playerId);
    return addEntry(tx, { ...fields, playerId: id, questId: null, createdAt: scope.clock() });
  });
}

const entries = paged<ScoreEntry, null>({
  rows: () => sql`SELECT * FROM score_entries WHERE "playerId" = key.parent`,
  order: () => ({ name: "score entries", direction: "DESC", keys: [["id", "int"]] }),
});

export function listScoreEntries(scope: Scope, player: Player, args: PageArgs): Promise<Page<ScoreEntry>> {
  return entries(scope, null, args, player.id);
}
