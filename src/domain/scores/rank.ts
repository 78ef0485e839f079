import { type Sql, sql } from "../../db/sql.ts";

/** The lowest score of each rank above 0. */
const RANK_FLOORS = [2501, 5001, 7501, 10_001];

export function rankOf(score: number): number {
  return RANK_FLOORS.filter((floor) => score >= floor).length;
}

/** `rankOf` the column `score`. */
export const RANK_OF_SCORE: Sql = sql`width_bucket(score, ${RANK_FLOORS}::int[])`;
