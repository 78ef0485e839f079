import { conflict } from "../../common/errors.ts";
import { parseId } from "../../common/id.ts";
import type { Session } from "../../db/generated/client.ts";
import type { Player } from "../core/player.ts";
import { recordEvent } from "../core/record-event.ts";
import { actorOf, type Scope } from "../core/scope.ts";
import { playersByIds } from "../players/player-reads.ts";
import { canManage, refuseCancelled } from "./session-facts.ts";
import { inHostTransaction } from "./session-locks.ts";
import { absenteesBySessionId } from "./sessions.loaders.ts";

/** Hosts and admins see every absentee, and anyone else only themselves. */
export async function visibleAbsentees(scope: Scope, session: Session): Promise<Player[]> {
  const viewer = actorOf(scope);
  const ids = (await absenteesBySessionId(scope, session.id)).map(({ playerId }) => playerId);
  return playersByIds(scope, canManage(viewer, session) ? ids : ids.filter((id) => id === viewer.id));
}

export function setAttendance(scope: Scope, sessionId: string, id: string, attended: boolean): Promise<Session> {
  const playerId = parseId("Player", id);
  return inHostTransaction(scope, sessionId, async (tx, session) => {
    refuseCancelled(session);
    if (session.startsAt > scope.clock())
      throw conflict("SESSION_NOT_BEGUN", "Attendance can be marked once the session has begun.");
    const where = { sessionId: session.id, playerId, status: "SEATED" } as const;
    const { count } = await tx.participant.updateMany({ where, data: { isAbsent: !attended } });
    if (count === 0) throw conflict("PLAYER_NOT_SEATED", "That player has no seat in this session.");
    await recordEvent(tx, scope, "session.rosterChanged", { session, playerId });
    return session;
  });
}
