import type { Database } from "../../db/database.ts";
import { type Sql, sql } from "../../db/sql.ts";
import { batched, type Read } from "../core/batched.ts";

export const MAX_FEW = 2000;

/**
 * The ids of all sessions whose game `g` meets a condition, or null if they are many. PostgreSQL takes all
 * games to be played alike, so for a genre that hardly anyone plays it would walk every session in order.
 */
export const fewSessionsOf: Read<Sql, number[] | null> = batched<Sql, number[] | null>(
  ({ db }, conditions) => Promise.all(conditions.map((condition) => findFew(db, condition))),
  { identify, groupOf: identify },
);

function identify({ text, values }: Sql): string {
  return JSON.stringify([text, values]);
}

async function findFew(db: Database, condition: Sql): Promise<number[] | null> {
  const [found] = await db.query<{ ids: number[] }>(
    sql`SELECT array(
      SELECT s.id FROM games g, LATERAL (SELECT id FROM sessions WHERE "gameId" = g.id OFFSET 0) s
      WHERE ${condition} LIMIT ${MAX_FEW + 1}) AS ids`,
    { isPrepared: false },
  );
  return found && found.ids.length <= MAX_FEW ? found.ids : null;
}
