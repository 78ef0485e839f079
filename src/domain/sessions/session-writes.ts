import type { z } from "zod";
import { badInput, conflict } from "../../common/errors.ts";
import type { Transaction } from "../../db/database.ts";
import type { Session } from "../../db/generated/client.ts";
import { defined } from "../../db/sql.ts";
import type { Player } from "../core/player.ts";
import type { Services } from "../core/scope.ts";
import { lockGame } from "../games/game-reads.ts";
import { announceSession, retractAnnouncements } from "../webhooks/announce.ts";
import { fillSeats } from "./fill-seats.ts";
import { setStatus } from "./participants.ts";
import { cancelReminders, scheduleReminders } from "./reminders.ts";
import { newInviteCode } from "./session-access.ts";
import { durationMinutes as durationOf, hasEnded } from "./session-facts.ts";
import { checkStart, type newSession, type sessionChanges, timeColumns } from "./session-fields.ts";
import { membersOf, publishChange, tell } from "./session-news.ts";

// What creating, changing and deleting one session entails, whether it stands alone or in a series.

type Draft = z.output<typeof newSession> & Pick<Session, "startsAt" | "timeZone" | "seriesId" | "isMonthly">;

/** What its players plan around. */
const DETAILS = ["gameId", "startsAt", "endsAt", "title", "description", "location"] as const;

export async function insertSession(
  tx: Transaction,
  services: Services,
  owner: Player,
  draft: Draft,
): Promise<Session> {
  const { gameId, startsAt, durationMinutes, timeZone, ownerTakesSeat, capacity, ...rest } = draft;
  const created = await tx.session.create({
    data: {
      ...defined(rest),
      ...timeColumns(startsAt, durationMinutes, timeZone),
      capacity,
      gameId: (await lockGame(tx, gameId)).id,
      ownerId: owner.id,
      inviteCode: rest.visibility === "PRIVATE" ? newInviteCode() : null,
      createdAt: services.clock(),
    },
  });
  if (ownerTakesSeat) await setStatus(tx, created.id, owner.id, "SEATED");
  const session = { ...created, playerCount: ownerTakesSeat ? 1 : 0 };
  await scheduleReminders(tx, session, services.clock());
  await announceSession(tx, services, "session.created", session);
  publishChange(tx, session, { isNew: true });
  return session;
}

export async function changeSession(
  tx: Transaction,
  services: Services,
  actor: Player,
  before: Session,
  changes: z.output<typeof sessionChanges>,
): Promise<Session> {
  const {
    gameId,
    startsAt = before.startsAt,
    durationMinutes = durationOf(before),
    timeZone = before.timeZone,
    ...rest
  } = changes;
  const { capacity = before.capacity, visibility = before.visibility } = rest;
  const now = services.clock();
  const isMoved = startsAt.getTime() !== before.startsAt.getTime();
  const times = timeColumns(startsAt, durationMinutes, timeZone);
  if (isMoved) checkStart(startsAt, now);
  if (capacity < before.playerCount)
    throw badInput("capacity", `must not be below the ${before.playerCount} seats taken`);
  if (before.ownerId === null && !hasEnded(times, now))
    throw conflict("This session has no owner. Create a new one instead.");

  if (isMoved) await cancelReminders(tx, before);
  const updated = await tx.session.update({
    where: { id: before.id },
    data: {
      ...defined(rest),
      ...times,
      gameId: gameId === undefined ? before.gameId : (await lockGame(tx, gameId)).id,
      inviteCode: visibility === "PRIVATE" ? (before.inviteCode ?? newInviteCode()) : null,
      revision: { increment: 1 },
    },
  });
  const after = await fillSeats(tx, services, updated);
  if (isMoved) await scheduleReminders(tx, after, now, { isMoved });
  await spreadChange(tx, services, actor, before, after);
  return after;
}

async function spreadChange(
  tx: Transaction,
  services: Services,
  actor: Player,
  before: Session,
  after: Session,
): Promise<void> {
  const changed = DETAILS.filter((name) => before[name]?.valueOf() !== after[name]?.valueOf());
  if (changed.length > 0 && !hasEnded(after, services.clock())) {
    const others = (await membersOf(tx, after)).filter((id) => id !== actor.id);
    await tell(tx, services, others, "SESSION_CHANGED", after);
  }
  // To the outside, a session that turns private is deleted, and one that turns public is new.
  const isHidden = before.visibility === "PUBLIC" && after.visibility === "PRIVATE";
  if (isHidden) await retractAnnouncements(tx, before);
  if (isHidden) await announceSession(tx, services, "session.deleted", before, { isCalledOff: false });
  else if (before.visibility !== after.visibility) await announceSession(tx, services, "session.created", after);
  else if (changed.includes("startsAt") || changed.includes("location"))
    await announceSession(tx, services, "session.moved", after);
  publishChange(tx, after, { gameIds: [after.gameId, before.gameId] });
  if (isHidden) publishChange(tx, before, { lostTo: "everyone" });
}

export async function removeSession(
  tx: Transaction,
  services: Services,
  actor: Player,
  session: Session,
): Promise<number> {
  const members = await membersOf(tx, session);
  if (!hasEnded(session, services.clock())) {
    await tell(
      tx,
      services,
      members.filter((id) => id !== actor.id),
      "SESSION_DELETED",
      session,
    );
  }
  await announceSession(tx, services, "session.deleted", session, { isCalledOff: true });
  publishChange(tx, session, { isDeleted: true, lostTo: session.visibility === "PUBLIC" ? "everyone" : members });
  await cancelReminders(tx, session);
  for (const hook of services.hooks.sessionDeleted) await hook(tx, session, services);
  await tx.session.delete({ where: { id: session.id } });
  return session.id;
}
