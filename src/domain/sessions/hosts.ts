import { union, without } from "es-toolkit";
import { conflict } from "../../common/errors.ts";
import type { Session } from "../../db/generated/client.ts";
import type { Transaction } from "../../db/transaction.ts";
import { withoutBlockers } from "../blocks/block-rules.ts";
import type { Player } from "../core/player.ts";
import { actorIn, recordEvent } from "../core/record-event.ts";
import type { Services } from "../core/services.ts";
import { lockActivePlayers } from "../players/player-reads.ts";
import { withdraw } from "./bookings.ts";
import { playerIdsIn, statusIn } from "./participants.ts";
import { standingIn } from "./session-access.ts";
import { type Hosted, isCohost as isCohostOf, isOwner } from "./session-facts.ts";
import { removeSession } from "./session-writes.ts";
import type { SessionWrite } from "./sessions.events.ts";

// These change who hosts a session that is locked.

const MAX_COHOSTS = 20;

export function withCohost({ cohostIds }: Hosted, playerId: number, isCohost: boolean): Pick<Hosted, "cohostIds"> {
  const ids = isCohost ? union(cohostIds, [playerId]) : without(cohostIds, playerId);
  if (ids.length > MAX_COHOSTS) throw conflict("LIMIT_REACHED", `There can be at most ${MAX_COHOSTS} co-hosts.`);
  return { cohostIds: ids };
}

export function withOwner(hosted: Hosted, ownerId: number): Hosted {
  return { ownerId, ...withCohost(hosted, ownerId, false) };
}

export async function refuseRemovedHost(tx: Transaction, session: Session, playerId: number): Promise<void> {
  if ((await statusIn(tx, session.id, playerId)) === "REMOVED")
    throw conflict("PLAYER_REMOVED", "That player was removed from this session. Add them again first.");
}

export async function changeCohost(
  tx: Transaction,
  services: Services,
  before: Session,
  player: Player,
  isCohost: boolean,
): Promise<Session> {
  if (isCohostOf(player, before) === isCohost) return before;
  if (isOwner(player, before)) throw conflict("PLAYER_IS_OWNER", "The owner is a host already.");
  if (isCohost) await refuseRemovedHost(tx, before, player.id);
  const session = await tx.session.update({ where: { id: before.id }, data: withCohost(before, player.id, isCohost) });
  await recordEvent(tx, services, "session.cohostChanged", { session, playerId: player.id, isCohost });
  return session;
}

export async function changeOwner(
  tx: Transaction,
  services: Services,
  before: Session,
  ownerId: number,
): Promise<Session> {
  if (ownerId === before.ownerId) return before;
  const session = await tx.session.update({ where: { id: before.id }, data: withOwner(before, ownerId) });
  await recordEvent(tx, services, "session.transferred", { session, formerOwnerId: before.ownerId, ownerId });
  return session;
}

/** No one is welcome where they were removed, or in a session that is hidden from them. */
async function isWelcome(tx: Transaction, session: Session, playerId: number): Promise<boolean> {
  const { canSee, status } = await standingIn(tx, session, playerId);
  return canSee && status !== "REMOVED";
}

/** A tournament's entrants need no seat, and its results must not go with its host. So an admin is its last heir. */
async function keepersOf(tx: Transaction, session: Session, ownerId: number): Promise<number[]> {
  if (!session.hasTournament) return [];
  const where = { role: "ADMIN", id: { not: ownerId } } as const;
  const admins = await tx.player.findMany({ where, select: { id: true }, orderBy: { id: "asc" } });
  return lockActivePlayers(
    tx,
    admins.map(({ id }) => id),
  );
}

/**
 * Takes the owner, who is the actor, out of a session and hands it to its first co-host, or else to its longest-seated player. A
 * `preferredId` comes before both, if that player is welcome in it. With no heir, the session is deleted.
 */
export async function handOverSession(
  tx: Transaction,
  services: Services,
  write: SessionWrite,
  before: Session,
  preferredId?: number,
): Promise<Session | null> {
  const { id: ownerId } = actorIn(tx);
  const from = await statusIn(tx, before.id, ownerId);
  const session = await withdraw(tx, services, before, ownerId, { from, to: null });
  const candidateIds =
    preferredId !== undefined && (await isWelcome(tx, session, preferredId))
      ? [preferredId]
      : [...(await lockActivePlayers(tx, session.cohostIds)), ...(await playerIdsIn(tx, session.id, "SEATED"))];
  const [heirId] = await withoutBlockers(tx, [...candidateIds, ...(await keepersOf(tx, session, ownerId))]);
  if (heirId !== undefined) return changeOwner(tx, services, session, heirId);
  await removeSession(tx, services, write, session);
  return null;
}
