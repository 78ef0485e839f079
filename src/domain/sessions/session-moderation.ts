import { formatInstant } from "../../common/calendar.ts";
import { Prisma, type Session } from "../../db/generated/client.ts";
import type { RemovableContent, Snapshot } from "../core/feature.ts";
import { recordEvent } from "../core/record-event.ts";
import type { Scope } from "../core/scope.ts";
import { lockRow } from "../core/transactions.ts";
import { gameNameOf } from "../games/game-reads.ts";
import { displayName } from "./session-facts.ts";
import { ONE_SESSION } from "./sessions.events.ts";

export async function snapshotOfSession(scope: Scope, session: Session): Promise<Snapshot> {
  const { startsAt, timeZone, location, description, cancelReason, ownerId } = session;
  const name = displayName(session, await gameNameOf(scope, session));
  return {
    lines: [name, formatInstant(startsAt, timeZone, scope.clock()), location, description, cancelReason],
    authorId: ownerId,
  };
}

/** A cancelled session stays in sight, so its words go too. */
const TAKEN_DOWN = {
  isCancelled: true,
  cancelReason: "An admin has taken it down.",
  title: null,
  titleSearch: null,
  description: null,
  location: null,
};

function stillUp(ownerId: number, now: Date): Prisma.SessionWhereInput {
  return { ownerId, endsAt: { gt: now }, OR: [{ cancelReason: null }, { NOT: TAKEN_DOWN }] };
}

export const OWNED_SESSIONS: RemovableContent = {
  what: "coming sessions",
  count: (tx, playerId, now) => tx.session.count({ where: stillUp(playerId, now) }),
  async remove(tx, { player, limit }, services) {
    const found = await tx.session.findMany({
      where: stillUp(player.id, services.clock()),
      orderBy: { id: "asc" },
      take: limit,
    });
    for (const { id } of found) {
      const before = await lockRow(tx, "sessions", id, "NO KEY UPDATE");
      if (before?.ownerId !== player.id) continue;
      const session = await tx.session.update({ where: { id }, data: { ...TAKEN_DOWN, revision: { increment: 1 } } });
      if (before.isCancelled)
        await recordEvent(tx, services, "session.changed", { ...ONE_SESSION, before, after: session });
      else await recordEvent(tx, services, "session.cancelled", { session });
    }
    return found.length;
  },
};
