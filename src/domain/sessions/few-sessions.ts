import { allOf, type Sql, sql } from "../../db/sql.ts";
import type { Scope } from "../core/scope.ts";

export const MAX_FEW = 2000;

/**
 * The ids of all sessions of the games that fit, or null if they are many. PostgreSQL takes all games
 * to be played alike, so for a genre that hardly anyone plays it would walk every session in order.
 */
export async function fewSessionsOf({ db }: Scope, gameConditions: Sql[]): Promise<number[] | null> {
  const [found] = await db.query<{ ids: number[] }>(
    sql`SELECT array(
      SELECT s.id FROM games g, LATERAL (SELECT id FROM sessions WHERE "gameId" = g.id OFFSET 0) s
      WHERE ${allOf(...gameConditions)} LIMIT ${MAX_FEW + 1}) AS ids`,
    { isPrepared: false },
  );
  return found && found.ids.length <= MAX_FEW ? found.ids : null;
}
