import { isNil } from "es-toolkit";
import { badInput, conflict } from "../../common/errors.ts";
import { searchKey } from "../../common/fold.ts";
import { parseId } from "../../common/id.ts";
import { withoutUndefined } from "../../common/input.ts";
import type { Participant, Session } from "../../db/generated/client.ts";
import { queryIn, type Transaction } from "../../db/transaction.ts";
import { insertRows } from "../core/insert-rows.sql.ts";
import type { Player } from "../core/player.ts";
import { refuseOverQuota } from "../core/quotas.ts";
import { actorIn, recordEvent } from "../core/record-event.ts";
import type { Services } from "../core/services.ts";
import { lockGame } from "../games/game-reads.ts";
import { withoutStandIn } from "../games/stand-in.ts";
import { fillSeats } from "./fill-seats.ts";
import { inviteCodeFor } from "./invite-codes.ts";
import { dropRepliesOfOutsiders } from "./replies.ts";
import { durationMinutes as durationOf, hasEnded, isMoved, turnedPrivate } from "./session-facts.ts";
import { checkRelated, checkStart, type NewSession, type SessionChanges, timeColumns } from "./session-fields.ts";
import { ALL_SESSIONS, COMING_SESSIONS } from "./session-quotas.ts";
import type { SessionWrite } from "./sessions.events.ts";
import { selectSessionsById } from "./sessions.sql.ts";

// These create, change and delete one session, whether it stands alone or belongs to a series.

export type Draft = Omit<NewSession, "ownerTakesSeat"> &
  Pick<Session, "startsAt" | "timeZone"> &
  Partial<Pick<Session, "cohostIds" | "seriesId" | "isOpenedBySeries">> & {
    ownerId: number;
    roster: Pick<Participant, "playerId" | "status">[];
  };

export type Details = Required<
  Pick<Draft, "title" | "description" | "location" | "durationMinutes" | "timeZone" | "visibility">
>;

export interface NewDate extends Pick<Session, "startsAt" | "seriesSlot"> {
  /** These replace the draft's. Give them for all dates or for none. */
  details?: Details;
}

export function defaultZoneOf({ settings }: Services, owner: Player): string {
  return settings.timeZone ?? owner.timeZone;
}

/** Fills in what a new session leaves open, with the actor as its owner. */
export function draftOf(services: Services, actor: Player, { ownerTakesSeat, ...fields }: NewSession): Draft {
  const startsAt = fields.startsAt ?? services.clock();
  checkStart(startsAt, services.clock());
  if (!fields.startsAt && !isNil(fields.signUpClosesMinutesBefore))
    throw badInput(
      "signUpClosesMinutesBefore",
      "must not be given for a session that starts now, since no one could join",
    );
  return {
    ...fields,
    startsAt,
    timeZone: fields.timeZone ?? defaultZoneOf(services, actor),
    ownerId: actor.id,
    roster: ownerTakesSeat ? [{ playerId: actor.id, status: "SEATED" }] : [],
  };
}

/** Returns null for an open night. */
export async function lockGameIfAny(tx: Transaction, id: string | null = null): Promise<number | null> {
  return id === null || withoutStandIn(parseId("Game", id)) === null ? null : (await lockGame(tx, id)).id;
}

function titleKeyOf(title: string | null = null): string | null {
  return title && searchKey(title);
}

/** Inserts a session for each start, in a number of statements that does not grow with them. */
export async function insertSessions(
  tx: Transaction,
  services: Services,
  write: SessionWrite,
  draft: Omit<Draft, "startsAt">,
  starts: NewDate[],
): Promise<Session[]> {
  const { roster, ...shared } = draft;
  checkRelated(shared);
  const now = services.clock();
  const creatorId = actorIn(tx).id;
  for (const quota of [COMING_SESSIONS, ALL_SESSIONS]) await refuseOverQuota(tx, quota, creatorId, starts.length, now);
  const gameId = await lockGameIfAny(tx, shared.gameId);
  const rows = starts.map(({ startsAt, seriesSlot, details }) => {
    const { durationMinutes, timeZone, ...columns } = { ...shared, ...details };
    return {
      ...withoutUndefined(columns),
      ...timeColumns(startsAt, durationMinutes, timeZone),
      gameId,
      titleSearch: titleKeyOf(columns.title),
      creatorId,
      createdAt: now,
      seriesSlot,
      inviteCode: inviteCodeFor(columns.visibility),
    };
  });
  const ids = (await queryIn(tx, insertRows("sessions", rows))).map(({ id }) => id);
  const participants = ids.flatMap((sessionId) => roster.map((row) => ({ ...row, sessionId })));
  if (participants.length > 0) await queryIn(tx, insertRows("participants", participants));
  // A trigger has counted the seats since.
  const sessions = await queryIn(tx, selectSessionsById({ ids }));
  sessions.sort((one, other) => one.id - other.id);
  for (const session of sessions) await recordEvent(tx, services, "session.created", { ...write, session });
  return sessions;
}

export async function insertSession(
  tx: Transaction,
  services: Services,
  write: SessionWrite,
  { startsAt, ...draft }: Draft,
): Promise<Session> {
  const [session] = await insertSessions(tx, services, write, draft, [{ startsAt, seriesSlot: null }]);
  return session as Session;
}

export async function changeSession(
  tx: Transaction,
  services: Services,
  write: SessionWrite,
  before: Session,
  changes: SessionChanges,
): Promise<Session> {
  const {
    gameId,
    startsAt = before.startsAt,
    durationMinutes = durationOf(before),
    timeZone = before.timeZone,
    ...columns
  } = changes;
  const { capacity = before.capacity, visibility = before.visibility, title = before.title } = columns;
  const now = services.clock();
  const times = timeColumns(startsAt, durationMinutes, timeZone);
  if (isMoved(before, times)) checkStart(startsAt, now);
  if (capacity < before.playerCount)
    throw badInput("capacity", `must not be below the ${before.playerCount} seats taken`);
  checkRelated({ ...before, ...withoutUndefined(columns) });
  if (before.ownerId === null && !hasEnded(times, now))
    throw conflict("SESSION_HAS_NO_OWNER", "This session has no owner. Create a new one instead.");
  if (hasEnded(before, now) && !hasEnded(times, now))
    await refuseOverQuota(tx, COMING_SESSIONS, before.creatorId ?? actorIn(tx).id, 1, now);

  const updated = await tx.session.update({
    where: { id: before.id },
    data: {
      ...withoutUndefined(columns),
      ...times,
      gameId: gameId === undefined ? before.gameId : await lockGameIfAny(tx, gameId),
      titleSearch: titleKeyOf(title),
      inviteCode: inviteCodeFor(visibility, before.inviteCode),
      revision: { increment: 1 },
    },
  });
  if (turnedPrivate(before, updated)) await dropRepliesOfOutsiders(tx, updated);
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
  if (session.seriesId !== null)
    await tx.series.deleteMany({ where: { publicId: session.seriesId, sessions: { none: {} } } });
  return session.id;
}
