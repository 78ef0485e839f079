import { difference } from "es-toolkit";
import type { Transaction } from "../../db/transaction.ts";
import type { Listeners } from "../core/feature.ts";
import type { Player } from "../core/player.ts";
import type { Services } from "../core/services.ts";
import { gameNameIn } from "../games/game-reads.ts";
import { SESSION_FILLED } from "../host-news/host-news-kinds.ts";
import { notify } from "../notifications/notify.ts";
import { queueNews, queueNewsForOthers } from "../sessions/news/queue-news.ts";
import { mentionOf } from "../sessions/news/session-mention.ts";
import { hostAndParticipantIds } from "../sessions/participants.ts";
import { hostIdsOf, isOver, isPlayNow, playersNeeded, seatsLeft, type Session } from "../sessions/session-facts.ts";

/** Returns whether that was news. */
async function markEnough(tx: Transaction, { id }: Session, hadEnoughPlayers: boolean): Promise<boolean> {
  const where = { id, hadEnoughPlayers: !hadEnoughPlayers };
  return (await tx.session.updateMany({ where, data: { hadEnoughPlayers } })).count > 0;
}

function hasEnough(session: Session): boolean {
  return session.minPlayers !== null && playersNeeded(session) === 0;
}

/** Each player of a session that starts now hears of it once, however often a seat is freed and taken again. */
async function tellOfFilling(
  tx: Transaction,
  services: Services,
  session: Session,
  fillerIds: number[],
): Promise<void> {
  if (!isPlayNow(session) || seatsLeft(session) > 0) return;
  const told = await tx.notification.findMany({
    where: { subjectType: "Session", subjectId: session.id, kind: SESSION_FILLED.name },
    select: { playerId: true },
  });
  const knowingIds = [...fillerIds, ...told.map(({ playerId }) => playerId)];
  await notify(tx, services, difference(await hostAndParticipantIds(tx, session, "SEATED"), knowingIds), {
    kind: SESSION_FILLED,
    values: { session: mentionOf(session, await gameNameIn(tx, session)) },
    subject: { type: "Session", id: session.id },
    reachesBlockers: true,
  });
}

async function tellOfEnough(tx: Transaction, services: Services, session: Session, actor: Player): Promise<void> {
  if (!hasEnough(session) || session.hadEnoughPlayers || isOver(session, services.clock())) return;
  if (!(await markEnough(tx, session, true))) return;
  const readerIds = await hostAndParticipantIds(tx, session, "SEATED");
  queueNewsForOthers(tx, services, readerIds, actor, { topic: "enoughPlayers", session });
}

async function onArrival(
  tx: Transaction,
  { session, actor, playerId = actor.id }: { session: Session; actor: Player; playerId?: number },
  services: Services,
): Promise<void> {
  await tellOfEnough(tx, services, session, actor);
  await tellOfFilling(tx, services, session, [actor.id, playerId]);
}

export const turnoutListeners: Listeners = {
  "seat.joined": (tx, event, services) => event.status === "SEATED" && onArrival(tx, event, services),
  "seat.added": onArrival,
  "seat.promoted": (tx, { session, actor }, services) => tellOfEnough(tx, services, session, actor),
  "guest.added": onArrival,
  "session.created": (tx, { session }) => hasEnough(session) && markEnough(tx, session, true),
  async "session.changed"(tx, { before, after, actor }, services) {
    if (after.capacity < before.capacity) await tellOfFilling(tx, services, after, [actor.id]);
    if (before.minPlayers === after.minPlayers) return;
    if (playersNeeded(after) > 0) await markEnough(tx, after, false);
    else if (playersNeeded(before) > 0) await tellOfEnough(tx, services, after, actor);
    else await markEnough(tx, after, hasEnough(after));
  },
  async "session.reminderDue"(tx, { session, isLast }, services) {
    const needed = playersNeeded(session);
    if (isLast || needed === 0) return;
    // Hosts who have been warned must hear when it is put right.
    await markEnough(tx, session, false);
    const detail = `${needed} more ${needed === 1 ? "player" : "players"}`;
    queueNews(tx, services, hostIdsOf(session), { topic: "tooFewPlayers", session, detail });
  },
};
