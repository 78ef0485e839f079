import { MINUTE, plus } from "../../common/clock.ts";
import { queryIn, type Transaction } from "../../db/transaction.ts";
import { recordEvent } from "../core/record-event.ts";
import type { Services } from "../core/services.ts";
import { moveExpansions, movePlays } from "./play-batches.sql.ts";
import { replayJobs } from "./rating-replays.ts";

const PLAYS_PER_STEP = 100;

/** Moves one batch of a game's plays to another game, or else of those that it expands, and returns their number. */
export async function moveSomePlays(
  tx: Transaction,
  services: Services,
  fromId: number,
  toId: number,
): Promise<number> {
  let moved = await queryIn(tx, movePlays(fromId, toId, PLAYS_PER_STEP));
  if (moved.length === 0) moved = await queryIn(tx, moveExpansions(fromId, toId, PLAYS_PER_STEP));
  if (moved.length === 0) return 0;
  // The end of a merge replays the ratings at once. These are for one that is cut short.
  const runAt = plus(services.clock(), MINUTE);
  await replayJobs.add(tx, ...[fromId, toId].map((gameId) => ({ payload: { gameId }, runAt })));
  await recordEvent(tx, services, "plays.changed", { playIds: moved.map(({ id }) => id) });
  return moved.length;
}
