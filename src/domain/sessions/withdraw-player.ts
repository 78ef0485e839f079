import type { Transaction } from "../../db/database.ts";
import type { Player, Session } from "../../db/generated/client.ts";
import type { Services } from "../core/scope.ts";
import { playerIdsIn, statusIn } from "./participants.ts";
import { handOver, unseat } from "./seats.ts";
import { hasEnded, ownsSession } from "./session-facts.ts";
import { removeSession } from "./session-writes.ts";

/** Frees a deleted player's seats and hands on their coming sessions. Ended ones stay, with no owner. */
export async function withdrawFromSessions(tx: Transaction, player: Player, services: Services): Promise<void> {
  const sessions = await tx.$queryRaw<Session[]>`
    SELECT * FROM sessions WHERE id IN (
      SELECT "sessionId" FROM participants WHERE "playerId" = ${player.id}
      UNION SELECT id FROM sessions WHERE "ownerId" = ${player.id})
    ORDER BY id FOR NO KEY UPDATE`;
  for (const session of sessions) {
    if (!hasEnded(session, services.clock())) await withdrawFrom(tx, services, session, player);
  }
  await tx.participant.deleteMany({ where: { playerId: player.id } });
}

async function withdrawFrom(tx: Transaction, services: Services, session: Session, player: Player): Promise<void> {
  const status = await statusIn(tx, session.id, player.id);
  const left = status ? await unseat(tx, services, session, { id: player.id, from: status, to: null }) : session;
  if (!ownsSession(player, session)) return;
  const [heir] = await playerIdsIn(tx, session.id, "SEATED");
  await (heir === undefined ? removeSession(tx, services, player, left) : handOver(tx, services, left, heir));
}
