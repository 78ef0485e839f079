import type { Transaction } from "../../db/database.ts";
import type { Player, Session } from "../../db/generated/client.ts";
import type { Services } from "../core/scope.ts";
import { hasEnded, ownsSession } from "./session-facts.ts";

/** Frees a deleted player's seats and hands on their coming sessions. Ended ones stay, with no owner. */
export async function withdrawFromSessions(tx: Transaction, player: Player, { clock }: Services): Promise<void> {
  const sessions = await tx.$queryRaw<Session[]>`
    SELECT * FROM sessions WHERE id IN (
      SELECT "sessionId" FROM participants WHERE "playerId" = ${player.id} UNION SELECT id FROM sessions WHERE "ownerId" = ${player.id})
    ORDER BY id FOR NO KEY UPDATE`;
  await tx.participant.deleteMany({ where: { playerId: player.id } });
  for (const session of sessions) {
    if (!ownsSession(player, session) || hasEnded(session, clock())) continue;
    const where = { id: session.id };
    const heir = await tx.participant.findFirst({
      where: { sessionId: session.id, status: "SEATED" },
      orderBy: { position: "asc" },
    });
    await (heir ? tx.session.update({ where, data: { ownerId: heir.playerId } }) : tx.session.delete({ where }));
  }
}
