import type { z } from "zod";
import { badInput, conflict } from "../../common/errors.ts";
import { withoutUndefined } from "../../common/input.ts";
import type { Transaction } from "../../db/database.ts";
import type { Session } from "../../db/generated/client.ts";
import type { SessionWrite } from "../core/events.ts";
import type { Player } from "../core/player.ts";
import { recordEvent } from "../core/record-event.ts";
import type { Services } from "../core/services.ts";
import { lockGame } from "../games/game-reads.ts";
import { fillSeats } from "./fill-seats.ts";
import { newInviteCode } from "./session-access.ts";
import { durationMinutes as durationOf, hasEnded, isMoved } from "./session-facts.ts";
import { checkStart, type newSession, type sessionChanges, timeColumns } from "./session-fields.ts";

// These create, change and delete one session, whether it stands alone or belongs to a series.

type Draft = z.output<typeof newSession> & Pick<Session, "startsAt" | "timeZone" | "seriesId" | "isMonthly">;

/** The actor becomes the owner. */
export async function insertSession(
  tx: Transaction,
  services: Services,
  write: SessionWrite,
  draft: Draft,
): Promise<Session> {
  const { gameId, startsAt, durationMinutes, timeZone, ownerTakesSeat, ...columns } = draft;
  const session = await tx.session.create({
    data: {
      ...withoutUndefined(columns),
      ...timeColumns(startsAt, durationMinutes, timeZone),
      gameId: (await lockGame(tx, gameId)).id,
      ownerId: write.actorId,
      inviteCode: columns.visibility === "PRIVATE" ? newInviteCode() : null,
      createdAt: services.clock(),
      participants: { create: ownerTakesSeat ? [{ playerId: write.actorId, status: "SEATED" }] : [] },
    },
  });
  await recordEvent(tx, services, "session.created", { ...write, session });
  return session;
}

export async function changeSession(
  tx: Transaction,
  services: Services,
  write: SessionWrite,
  before: Session,
  changes: z.output<typeof sessionChanges>,
): Promise<Session> {
  const {
    gameId,
    startsAt = before.startsAt,
    durationMinutes = durationOf(before),
    timeZone = before.timeZone,
    ...columns
  } = changes;
  const { capacity = before.capacity, visibility = before.visibility } = columns;
  const now = services.clock();
  const times = timeColumns(startsAt, durationMinutes, timeZone);
  if (isMoved(before, times)) checkStart(startsAt, now);
  if (capacity < before.playerCount)
    throw badInput("capacity", `must not be below the ${before.playerCount} seats taken`);
  if (before.ownerId === null && !hasEnded(times, now))
    throw conflict("This session has no owner. Create a new one instead.");

  const updated = await tx.session.update({
    where: { id: before.id },
    data: {
      ...withoutUndefined(columns),
      ...times,
      gameId: gameId === undefined ? before.gameId : (await lockGame(tx, gameId)).id,
      inviteCode: visibility === "PRIVATE" ? (before.inviteCode ?? newInviteCode()) : null,
      revision: { increment: 1 },
    },
  });
  const after = await fillSeats(tx, services, updated);
  await recordEvent(tx, services, "session.changed", { ...write, before, after });
  return after;
}

export async function removeSession(
  tx: Transaction,
  services: Services,
  write: SessionWrite,
  session: Session,
): Promise<number> {
  await recordEvent(tx, services, "session.deleted", { ...write, session });
  await tx.session.delete({ where: { id: session.id } });
  return session.id;
}

export function singleWriteBy({ id }: Player): SessionWrite {
  return { actorId: id, isSeriesAction: false };
}

export function seriesWriteBy({ id }: Player): SessionWrite {
  return { actorId: id, isSeriesAction: true };
}
