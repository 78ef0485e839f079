import type { Match } from "../../db/generated/client.ts";
import { queryIn, type Transaction } from "../../db/transaction.ts";
import { endMatch } from "../arcade/match-lifecycle.ts";
import { playerIdsOf } from "../arcade/match-reads.ts";
import type { Listeners } from "../core/feature.ts";
import type { Player } from "../core/player.ts";
import type { Services } from "../core/services.ts";
import { publishUpdate } from "../sessions/session-updates.ts";
import { inputChannel, roundsOfPlayerChannel } from "./channels.ts";
import { selectAndLockExpiredRounds, selectRoundsOfPlayer } from "./rounds.sql.ts";

async function leaveRounds(tx: Transaction, { player }: { player: Player }): Promise<void> {
  for (const { id } of await queryIn(tx, selectRoundsOfPlayer(player.id)))
    inputChannel.publish(tx, id, { kind: "leave", playerId: player.id });
}

/** Tells a round's players, and its session's subscribers, that it has begun or ended. */
async function announceRound(tx: Transaction, { match }: { match: Match }): Promise<void> {
  if (match.engine !== "BALLWAR") return;
  for (const playerId of await playerIdsOf(tx, match)) roundsOfPlayerChannel.publish(tx, playerId, null);
  if (match.sessionId !== null)
    publishUpdate(tx, await tx.session.findUniqueOrThrow({ where: { id: match.sessionId } }));
}

/** A round's lease runs out when its server has died. */
export function abandonExpiredRounds(services: Services): Promise<void> {
  return services.db.transaction(async (tx) => {
    for (const { id } of await queryIn(tx, selectAndLockExpiredRounds())) await endMatch(tx, services, id, "ABANDONED");
  });
}

export const ballWarListeners: Listeners = {
  "player.suspended": leaveRounds,
  "player.deleted": leaveRounds,
  "match.started": announceRound,
  "match.ended": announceRound,
};
