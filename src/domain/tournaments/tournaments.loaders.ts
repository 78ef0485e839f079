import type { Transaction } from "../../db/transaction.ts";
import { createChildLoader, createIdLoader } from "../core/loaders.ts";
import { WHOLE, type WholeTournament } from "./tournament-facts.ts";

export async function findWholeTournaments(tx: Transaction, ids: number[]): Promise<WholeTournament[]> {
  // Only this folder writes the seats, so they have their type.
  return (await tx.tournament.findMany({ where: { id: { in: ids } }, include: WHOLE })) as WholeTournament[];
}

/** These do not check visibility. Resolvers use `visibleTournament`. */
export const tournamentById = createIdLoader((db, ids) =>
  db.client.tournament.findMany({ where: { id: { in: ids } } }),
);

export const wholeTournamentById = createIdLoader((db, ids) => findWholeTournaments(db.client, ids));

export const tournamentsBySessionId = createChildLoader(
  (db, ids) => db.client.tournament.findMany({ where: { sessionId: { in: ids } } }),
  ({ sessionId }) => sessionId,
);

export const entrantById = createIdLoader((db, ids) => db.client.entrant.findMany({ where: { id: { in: ids } } }));
