import { SECOND } from "../../common/clock.ts";
import type { Transaction } from "../../db/database.ts";
import { queryIn } from "../../db/run-sql.ts";
import { endMatch } from "../arcade/match-lifecycle.ts";
import type { Player } from "../core/player.ts";
import type { Feature, Services } from "../core/services.ts";
import { publishUpdate } from "../sessions/session-updates.feature.ts";
import { inputChannel } from "./channels.ts";
import { selectAndLockExpiredRounds, selectRoundsOfPlayer } from "./rounds.sql.ts";

async function leaveRounds(tx: Transaction, { player }: { player: Player }): Promise<void> {
  for (const { id } of await queryIn(tx, selectRoundsOfPlayer(player.id)))
    inputChannel.publish(tx, id, { kind: "leave", playerId: player.id });
}

/** A round's lease runs out when its server has died. */
function abandonExpiredRounds(services: Services): Promise<void> {
  return services.db.transaction(async (tx) => {
    for (const { id } of await queryIn(tx, selectAndLockExpiredRounds())) await endMatch(tx, services, id, "ABANDONED");
  });
}

export const ballWarRounds: Feature = {
  listeners: {
    "player.suspended": leaveRounds,
    "player.deleted": leaveRounds,

    // Update the session, so that its subscribers learn that a round has begun.
    async "match.started"(tx, { match: { engine, sessionId } }) {
      if (engine !== "BALLWAR" || sessionId === null) return;
      publishUpdate(tx, await tx.session.findUniqueOrThrow({ where: { id: sessionId } }));
    },
  },
  workers: [{ interval: 2 * SECOND, run: abandonExpiredRounds }],
};
