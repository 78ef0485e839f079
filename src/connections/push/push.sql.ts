import { anyOf, kysely, type Query } from "../../db/sql.ts";

export function selectDevicesOf(
  playerIds: number[],
): Query<{ id: number; playerId: number; mutedKinds: string[] | null }> {
  return kysely
    .selectFrom("push_subscriptions as devices")
    .leftJoin("push_choices", "push_choices.playerId", "devices.playerId")
    .select(["devices.id", "devices.playerId", "mutedKinds"])
    .where("devices.playerId", "=", anyOf(playerIds));
}
