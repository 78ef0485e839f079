import type { Transaction } from "../../db/database.ts";
import type { Session } from "../../db/generated/client.ts";
import type { Player } from "../core/player.ts";
import { matchChanges } from "./match-life.ts";
import { retireScenarios } from "./scenarios.ts";

/** A deleted player's scenarios go, and so do the matches that they played alone. */
export async function withdrawFromArcade(tx: Transaction, { id }: Player): Promise<void> {
  const matches = await tx.$queryRaw<{ id: number; status: string }[]>`
    DELETE FROM matches m WHERE id IN (SELECT "matchId" FROM match_players WHERE "playerId" = ${id})
      AND NOT EXISTS (SELECT FROM match_players WHERE "matchId" = m.id AND "playerId" <> ${id})
    RETURNING id, status`;
  for (const match of matches) if (match.status === "RUNNING") matchChanges.publish(tx, match.id, null);
  await retireScenarios(tx, { authorId: id });
}

/** Matches outlive their session, and what was private must not come into the open. */
export async function detachMatches(tx: Transaction, { id, visibility }: Session): Promise<void> {
  if (visibility === "PRIVATE") await tx.match.updateMany({ where: { sessionId: id }, data: { isHidden: true } });
}
