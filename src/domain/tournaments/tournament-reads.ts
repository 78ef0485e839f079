import { compact } from "es-toolkit";
import { clip } from "../../common/clip.ts";
import { notFound } from "../../common/errors.ts";
import { getOrCreate } from "../../common/get-or-create.ts";
import { parseId } from "../../common/id.ts";
import type { Session } from "../../db/generated/client.ts";
import { entrantIdsOf } from "../../engines/tournament/rounds.ts";
import { type Standing, standingsOf } from "../../engines/tournament/standings.ts";
import type { Snapshot } from "../core/feature.ts";
import { actorOf, type Scope } from "../core/scope.ts";
import { gameNameOf } from "../games/game-reads.ts";
import { playerById } from "../players/players.loaders.ts";
import { type Updates, watch } from "../players/watch.ts";
import { NO_NAME } from "../plays/play-fields.ts";
import { viewerCanSee, visibleSession } from "../sessions/session-access.ts";
import { canManage } from "../sessions/session-facts.ts";
import { sessionChannel } from "../sessions/session-updates.ts";
import { sessionById } from "../sessions/sessions.loaders.ts";
import type { Entrant, Pairing, Tournament, WholeTournament } from "./tournament-facts.ts";
import { tournamentById, tournamentsBySessionId, wholeTournamentById } from "./tournaments.loaders.ts";

export async function visibleTournament(scope: Scope, id: number): Promise<Tournament | null> {
  const tournament = await tournamentById(scope, id);
  return tournament && (await visibleSession(scope, tournament.sessionId)) && tournament;
}

/** An invite code alone shows none. */
export async function tournamentOfSession(scope: Scope, session: Session): Promise<Tournament | null> {
  if (!session.hasTournament || !(await viewerCanSee(scope, session))) return null;
  return (await tournamentsBySessionId(scope, session.id))[0] ?? null;
}

export async function wholeOf(scope: Scope, { id }: Tournament): Promise<WholeTournament> {
  const whole = await wholeTournamentById(scope, id);
  if (!whole) throw notFound("tournament");
  return whole;
}

const standingsOfWhole = new WeakMap<WholeTournament, Standing[]>();

/** Requests that loaded a tournament together share its standings. */
export async function standingsOfTournament(scope: Scope, tournament: Tournament): Promise<Standing[]> {
  const whole = await wholeOf(scope, tournament);
  return getOrCreate(standingsOfWhole, whole, () => standingsOf(whole));
}

export async function nameOfEntrant(scope: Scope, { playerId, name }: Entrant): Promise<string> {
  return (await playerById(scope, playerId))?.name ?? name ?? NO_NAME;
}

export async function viewerEntrantIn(scope: Scope, tournament: Tournament): Promise<Entrant | null> {
  return (await wholeOf(scope, tournament)).entrants.find(({ playerId }) => playerId === actorOf(scope).id) ?? null;
}

export async function viewerPairingIn(scope: Scope, tournament: Tournament): Promise<Pairing | null> {
  const [{ rounds }, entrant] = await Promise.all([wholeOf(scope, tournament), viewerEntrantIn(scope, tournament)]);
  return rounds.at(-1)?.pairings.find((pairing) => entrant && entrantIdsOf(pairing).includes(entrant.id)) ?? null;
}

export async function viewerCanManageTournament(scope: Scope, { sessionId }: Tournament): Promise<boolean> {
  const session = await sessionById(scope, sessionId);
  return session !== null && canManage(actorOf(scope), session);
}

export async function snapshotOfTournament(scope: Scope, tournament: Tournament): Promise<Snapshot> {
  const names = (await wholeOf(scope, tournament)).entrants.map(({ name }) => name);
  return {
    lines: [await gameNameOf(scope, tournament), clip(compact(names).join(", "), 5000)],
    authorId: tournament.creatorId,
  };
}

export function watchTournament(scope: Scope, id: string): Updates<Tournament | null> {
  const tournamentId = parseId("Tournament", id);
  let last: Tournament | null = null;
  return watch<null, Tournament | null>(scope, {
    listen(inbox) {
      inbox.put(tournamentId, null);
      return sessionChannel.listen(scope.db.bus, "all", (_message, sessionId) => {
        if (!last || last.sessionId === sessionId) inbox.put(tournamentId, null);
      });
    },
    async read(fresh) {
      last = await visibleTournament(fresh, tournamentId);
      return { value: last, isLast: last === null };
    },
  });
}
