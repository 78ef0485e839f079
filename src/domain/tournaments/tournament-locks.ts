import { notFound } from "../../common/errors.ts";
import { parseId } from "../../common/id.ts";
import type { Session } from "../../db/generated/client.ts";
import type { Transaction } from "../../db/transaction.ts";
import type { Player } from "../core/player.ts";
import { recordEvent } from "../core/record-event.ts";
import type { Scope } from "../core/scope.ts";
import type { Services } from "../core/services.ts";
import { inPlayerTransaction } from "../core/transactions.ts";
import { requireHost } from "../sessions/session-access.ts";
import { type LockedSession, lockSessionOf } from "../sessions/session-locks.ts";
import type { Tournament, WholeTournament } from "./tournament-facts.ts";
import { findWholeTournaments } from "./tournaments.loaders.ts";

export type LockedTournament = LockedSession & { tournament: WholeTournament };

/** Locks a tournament's session. `thing` is what a refusal says was not found. */
export async function lockTournament(
  tx: Transaction,
  actor: Player,
  id: number | undefined,
  thing = "tournament",
): Promise<LockedTournament> {
  const found = id === undefined ? null : await tx.tournament.findUnique({ where: { id } });
  const locked = await lockSessionOf(tx, actor, thing, found?.sessionId);
  const [tournament] = await findWholeTournaments(tx, [id as number]);
  if (!tournament) throw notFound(thing);
  return { ...locked, tournament };
}

/** Runs a host's change, and returns the tournament's own row as it is afterwards. */
export function changeTournament(
  scope: Scope,
  id: string,
  change: (tx: Transaction, locked: LockedTournament) => Promise<unknown>,
): Promise<Tournament> {
  return inPlayerTransaction(scope, async (tx, actor) => {
    const locked = await lockTournament(tx, actor, parseId("Tournament", id));
    requireHost(locked.actor, locked.session);
    await change(tx, locked);
    return recordTournamentChange(tx, scope, locked);
  });
}

export async function recordTournamentChange(
  tx: Transaction,
  services: Services,
  { session, tournament: { id } }: { session: Session; tournament: { id: number } },
): Promise<Tournament> {
  const tournament = await tx.tournament.findUniqueOrThrow({ where: { id } });
  await recordEvent(tx, services, "tournament.changed", { session, tournament });
  return tournament;
}
