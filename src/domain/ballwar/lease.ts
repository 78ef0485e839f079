import type { Transaction } from "../../db/database.ts";
import type { Match } from "../../db/generated/client.ts";
import { sql } from "../../db/sql.ts";
import { endMatch } from "../arcade/match-life.ts";
import type { Services } from "../core/scope.ts";

/** Matches the partial index. */
export const IS_LIVE_ROUND = sql`status = 'RUNNING' AND "leaseUntil" IS NOT NULL`;

type Leased = Pick<Match, "id" | "gameId" | "startedAt" | "countsForQuests">;

/** Locks the match, or gives nothing if it is over. The time is the database's, on which all servers agree. */
export async function renewLease(tx: Transaction, matchId: number): Promise<Leased | undefined> {
  const [match] = await tx.$queryRaw<Leased[]>`
    UPDATE matches SET "leaseUntil" = now() + interval '10 seconds' WHERE id = ${matchId} AND status = 'RUNNING'
    RETURNING id, "gameId", "startedAt", "countsForQuests"`;
  return match;
}

/** Ends the rounds whose server has died. */
export function abandonOrphans(services: Services): Promise<void> {
  return services.db.transaction(async (tx) => {
    const orphans = await tx.$queryRaw<Match[]>`
      SELECT * FROM matches WHERE ${IS_LIVE_ROUND} AND "leaseUntil" < now() FOR NO KEY UPDATE SKIP LOCKED`;
    for (const match of orphans) await endMatch(tx, services, match, "ABANDONED");
  });
}
