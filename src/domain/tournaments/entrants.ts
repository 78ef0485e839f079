import { difference, isEqual, uniq } from "es-toolkit";
import { z } from "zod";
import { conflict, notFound } from "../../common/errors.ts";
import { identityKey } from "../../common/fold.ts";
import { parseId, parsePlainId } from "../../common/id.ts";
import { filled, idOf, line, listOf, parseInput } from "../../common/input.ts";
import type { Session } from "../../db/generated/client.ts";
import type { Transaction } from "../../db/transaction.ts";
import { refuseBlocked, withoutBlockers } from "../blocks/block-rules.ts";
import type { Scope } from "../core/scope.ts";
import { inPlayerTransaction } from "../core/transactions.ts";
import { lockActivePlayers, lockPlayer, refuseSuspended } from "../players/player-reads.ts";
import { MAX_NAME_LENGTH, memberIdsOf } from "../plays/play-fields.ts";
import { playerIdsIn } from "../sessions/participants.ts";
import { requireHost, standingsIn } from "../sessions/session-access.ts";
import { type Entrant, refuseFinished, type Tournament, type WholeTournament } from "./tournament-facts.ts";
import { type LockedTournament, lockTournament, recordTournamentChange } from "./tournament-locks.ts";

const MAX_ENTRANTS = 512;
/** Everyone meets everyone, and there are at most 64 rounds. */
const MAX_IN_ROUND_ROBIN = 64;

const newEntrants = z.strictObject({
  playerIds: listOf(idOf("Player"), MAX_ENTRANTS).nullish(),
  names: listOf(filled(line(MAX_NAME_LENGTH)), MAX_ENTRANTS).nullish(),
});

type Entry = Partial<Pick<Entrant, "playerId" | "guestId" | "name">>;

/** A guest who came as a walk-in, or who left and was added again, takes over the entry of their name. */
async function guestsWithoutEntry(tx: Transaction, { session, tournament }: LockedTournament): Promise<Entry[]> {
  const where = { sessionId: session.id, entrant: null };
  const unclaimed = new Map(
    tournament.entrants.flatMap(({ id, guestId, name }) => (name && !guestId ? [[identityKey(name), id]] : [])),
  );
  const entries: Entry[] = [];
  for (const { id: guestId, name } of await tx.guest.findMany({ where, orderBy: { id: "asc" } })) {
    const id = unclaimed.get(identityKey(name));
    unclaimed.delete(identityKey(name));
    if (id === undefined) entries.push({ guestId, name });
    else await tx.entrant.update({ where: { id }, data: { guestId } });
  }
  return entries;
}

async function everyoneSeated(tx: Transaction, locked: LockedTournament): Promise<Entry[]> {
  const playerIds = await withoutBlockers(tx, await playerIdsIn(tx, locked.session.id, "SEATED"));
  return [...playerIds.map((playerId) => ({ playerId })), ...(await guestsWithoutEntry(tx, locked))];
}

/** A member needs no seat to be entered, but must be able to see the session. */
async function refuseUnwelcome(tx: Transaction, { session }: LockedTournament, playerIds: number[]): Promise<void> {
  const welcomeIds = await withoutBlockers(tx, await lockActivePlayers(tx, playerIds));
  for (const id of difference(playerIds, welcomeIds)) {
    const player = await lockPlayer(tx, String(id));
    refuseSuspended(player);
    await refuseBlocked(tx, player);
  }
  for (const { status, canSee } of await standingsIn(tx, session, playerIds)) {
    if (status === "REMOVED") throw conflict("PLAYER_REMOVED", "That player was removed from this session.");
    if (!canSee) throw conflict("PLAYER_NOT_IN_SESSION", "That player cannot see this session. Add them to it first.");
  }
}

function refuseTakenNames({ entrants }: WholeTournament, names: string[]): void {
  const taken = new Set(entrants.flatMap(({ name }) => (name === null ? [] : identityKey(name))));
  for (const name of names) {
    if (taken.has(identityKey(name)))
      throw conflict("DUPLICATE", `${name} is entered already. Give a namesake an initial.`, "names");
    taken.add(identityKey(name));
  }
}

/** A seated player may enter themselves. A member who is named and has dropped returns. */
export function addEntrants(scope: Scope, id: string, input: z.input<typeof newEntrants>): Promise<Tournament> {
  const { playerIds, names } = parseInput(newEntrants, input);
  return inPlayerTransaction(scope, async (tx, player) => {
    const locked = await lockTournament(tx, player, parseId("Tournament", id));
    const { actor, session, status, tournament } = locked;
    if (!(status === "SEATED" && isEqual(playerIds, [actor.id]) && !names?.length)) requireHost(actor, session);
    refuseFinished(tournament);
    if (tournament.rounds.some(({ isKnockout }) => isKnockout))
      throw conflict("KNOCKOUT_BEGUN", "No one can enter a knockout once it has begun.");
    await refuseUnwelcome(tx, locked, uniq(playerIds ?? []));
    refuseTakenNames(tournament, names ?? []);

    const given: Entry[] = [
      ...uniq(playerIds ?? []).map((playerId) => ({ playerId })),
      ...(names ?? []).map((name) => ({ name })),
    ];
    const entries = (playerIds || names ? given : await everyoneSeated(tx, locked)).filter(
      ({ playerId }) => !tournament.entrants.some((known) => known.playerId === playerId),
    );
    const most = tournament.format === "ROUND_ROBIN" ? MAX_IN_ROUND_ROBIN : MAX_ENTRANTS;
    if (tournament.entrants.length + entries.length > most)
      throw conflict("LIMIT_REACHED", `This tournament can have at most ${most} entrants.`);
    const returning = { tournamentId: tournament.id, playerId: { in: playerIds ?? [] } };
    await tx.entrant.updateMany({ where: returning, data: { hasDropped: false } });
    await tx.entrant.createMany({ data: entries.map((entry) => ({ ...entry, tournamentId: tournament.id })) });
    return recordTournamentChange(tx, scope, locked);
  });
}

/** A drop keeps them out of later rounds. The game that they are in still needs its result. */
export function setDropped(scope: Scope, entrantId: string, hasDropped: boolean): Promise<Tournament> {
  const where = { id: parsePlainId(entrantId) };
  return inPlayerTransaction(scope, async (tx, actor) => {
    const found = await tx.entrant.findUnique({ where });
    const locked = await lockTournament(tx, actor, found?.tournamentId, "entrant");
    const { playerId, name } = await tx.entrant.findUniqueOrThrow({ where });
    if (playerId !== actor.id || !(hasDropped || locked.status === "SEATED")) requireHost(locked.actor, locked.session);
    refuseFinished(locked.tournament);
    if (!hasDropped && playerId === null && name === null) throw notFound("player");
    if (!hasDropped && playerId !== null) await refuseUnwelcome(tx, locked, [playerId]);
    await tx.entrant.update({ where, data: { hasDropped } });
    return recordTournamentChange(tx, scope, locked);
  });
}

/** Drops those who can no longer take part, and returns whether there were any. */
export async function dropUnwelcome(tx: Transaction, session: Session): Promise<boolean> {
  const where = { tournament: { sessionId: session.id, isFinished: false }, hasDropped: false, name: null };
  const entrants = await tx.entrant.findMany({ where });
  const activeIds = await lockActivePlayers(tx, memberIdsOf(entrants));
  const standings = await standingsIn(tx, session, activeIds);
  const welcomeIds = activeIds.filter(
    (_id, index) => standings[index]?.canSee && standings[index].status !== "REMOVED",
  );
  const ids = entrants
    .filter(({ playerId }) => playerId === null || !welcomeIds.includes(playerId))
    .map(({ id }) => id);
  return (await tx.entrant.updateMany({ where: { id: { in: ids } }, data: { hasDropped: true } })).count > 0;
}
