import { Prisma, type Session } from "../../db/generated/client.ts";
import type { Transaction } from "../../db/transaction.ts";
import type { Listeners, WithdrawalStep } from "../core/feature.ts";
import type { Services } from "../core/services.ts";
import { lockRow } from "../core/transactions.ts";
import { turnedPrivate } from "../sessions/session-facts.ts";
import { publishUpdate } from "../sessions/session-updates.ts";
import { dropUnwelcome } from "./entrants.ts";
import { newsOfTournament } from "./round-news.ts";
import { recordTournamentChange } from "./tournament-locks.ts";

async function drop(
  tx: Transaction,
  services: Services,
  session: Session,
  who: Prisma.EntrantWhereInput,
): Promise<void> {
  if (!session.hasTournament) return;
  const where = { ...who, hasDropped: false, tournament: { sessionId: session.id, isFinished: false } };
  const [entrant] = await tx.entrant.updateManyAndReturn({ where, data: { hasDropped: true } });
  if (entrant) await recordTournamentChange(tx, services, { session, tournament: { id: entrant.tournamentId } });
}

function publishTournament(tx: Transaction, { session }: { session: Session }): void {
  publishUpdate(tx, session, { isDiscussion: true });
}

export const tournamentListeners: Listeners = {
  "tournament.created": publishTournament,
  "tournament.changed": publishTournament,
  async "tournament.deleted"(tx, event) {
    publishTournament(tx, event);
    await tx.notification.deleteMany({ where: newsOfTournament(event.tournament.id) });
  },
  async "session.deleted"(tx, { session }) {
    const tournament = session.hasTournament && (await tx.tournament.findUnique({ where: { sessionId: session.id } }));
    if (tournament) await tx.notification.deleteMany({ where: newsOfTournament(tournament.id) });
  },

  // Whoever gives up their seat is not there to play, and neither are their guests.
  "seat.ending": (tx, { session, playerId, guestId }, services) =>
    drop(tx, services, session, guestId === null ? { OR: [{ playerId }, { guest: { playerId } }] } : { guestId }),
  "session.playerRemoved": (tx, { session, playerId }, services) => drop(tx, services, session, { playerId }),

  async "session.changed"(tx, { before, after: session }, services) {
    if (!session.hasTournament || !turnedPrivate(before, session) || !(await dropUnwelcome(tx, session))) return;
    const tournament = await tx.tournament.findUniqueOrThrow({ where: { sessionId: session.id } });
    await recordTournamentChange(tx, services, { session, tournament });
  },

  "game.merged": (tx, { kept, dropped }) =>
    tx.tournament.updateMany({ where: { gameId: dropped.id }, data: { gameId: kept.id } }),
};

/** Their results stay. With a deletion, their name goes from the entry and from the news of its rounds. */
export const withdrawFromTournaments: WithdrawalStep = async (
  tx,
  { player: { id: playerId }, isDeleting, limit },
  services,
) => {
  const where = { playerId, ...(!isDeleting && { hasDropped: false, tournament: { isFinished: false } }) };
  const entries = await tx.entrant.findMany({ where, include: { tournament: true }, take: limit });
  for (const { id, tournament } of entries) {
    const session = await lockRow(tx, "sessions", tournament.sessionId, "NO KEY UPDATE");
    if (session) await drop(tx, services, session, { id });
    if (!isDeleting) continue;
    await tx.entrant.updateMany({ where: { id }, data: { playerId: null } });
    await tx.notification.deleteMany({ where: newsOfTournament(tournament.id) });
  }
  return entries.length;
};
