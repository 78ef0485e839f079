import { groupBy } from "es-toolkit";
import { createLoader } from "../core/loaders.ts";
import { selectPlayersOfRounds } from "./rounds.sql.ts";

/** Steering arrives many times a second, so this does not load the match's state. */
export const playerIdsByRunningRoundId = createLoader<number, number[]>(async ({ db }, matchIds) => {
  const byMatch = groupBy(await db.query(selectPlayersOfRounds(matchIds)), ({ id }) => id);
  return matchIds.map((id) => (byMatch[id] ?? []).map(({ playerId }) => playerId));
});
