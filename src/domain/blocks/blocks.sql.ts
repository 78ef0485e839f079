import { anyOf, kysely, type Query } from "../../db/sql.ts";

export function selectBlockedBy(playerIds: number[]): Query<{ blockedId: number }> {
  return kysely.selectFrom("blocks").select("blockedId").where("playerId", "=", anyOf(playerIds));
}
