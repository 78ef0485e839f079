import { groupBy } from "es-toolkit";
import { createLoader } from "../core/loaders.ts";
import { selectPlayersOfRounds } from "./rounds.sql.ts";

/** Steering comes many times a second, so its check reads nothing of the arena. */
export const playerIdsByRunningRoundId = createLoader<number, number[]>(async ({ db }, matchIds) => {
  const byMatch = groupBy(await db.query(selectPlayersOfRounds(matchIds)), ({ id }) => id);
  return matchIds.map((id) => (byMatch[id] ?? []).map(({ playerId }) => playerId));
});
