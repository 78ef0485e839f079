import { groupBy } from "es-toolkit";
import type { Transaction } from "../../db/database.ts";
import type { Session } from "../../db/generated/client.ts";
import type { Player } from "../core/player.ts";
import type { Feature, Services } from "../core/services.ts";
import { memberIdsOf, playerIdsIn } from "../sessions/participants.ts";
import { hasEnded } from "../sessions/session-facts.ts";
import { notify } from "./notify.ts";
import { isWorthTelling, type SessionNews, sessionText } from "./session-texts.ts";

interface Extras {
  /** This bot or admin acted for the players. */
  proxy?: Player;
  /** This is the session as it was before a change. */
  before?: Session;
}

/** Each player gets the times in their own zone. */
async function notifyAboutSession(
  tx: Transaction,
  services: Services,
  playerIds: number[],
  kind: SessionNews,
  session: Session,
  { proxy, before = session }: Extras = {},
): Promise<void> {
  if (playerIds.length === 0) return;
  const game = await tx.game.findUniqueOrThrow({ where: { id: session.gameId } });
  const readers = await tx.player.findMany({ where: { id: { in: playerIds } }, select: { id: true, timeZone: true } });
  const credit = proxy ? ` ${proxy.username} did this for you.` : "";
  for (const [timeZone, group] of Object.entries(groupBy(readers, (reader) => reader.timeZone))) {
    const text = sessionText(kind, { before, session, gameName: game.name, timeZone, now: services.clock() }) + credit;
    const ids = group.map(({ id }) => id);
    await notify(tx, services, ids, { kind, text, sessionId: session.id, actorId: proxy?.id ?? null });
  }
}

/** No one is told about a session that has ended, or about what they did themselves. */
async function notifyOtherMembers(
  tx: Transaction,
  services: Services,
  actorId: number,
  kind: SessionNews,
  session: Session,
  extras?: Extras,
): Promise<void> {
  if (hasEnded(session, services.clock())) return;
  const others = (await memberIdsOf(tx, session)).filter((id) => id !== actorId);
  await notifyAboutSession(tx, services, others, kind, session, extras);
}

export const sessionNotifications: Feature = {
  listeners: {
    async "session.changed"(tx, { before, after, actorId }, services) {
      if (isWorthTelling(before, after))
        await notifyOtherMembers(tx, services, actorId, "SESSION_CHANGED", after, { before });
    },
    "session.deleted": (tx, { session, actorId }, services) =>
      notifyOtherMembers(tx, services, actorId, "SESSION_DELETED", session),
    "session.transferred": (tx, { session, ownerId }, services) =>
      notifyAboutSession(tx, services, [ownerId], "MADE_OWNER", session),
    "session.reminderDue": async (tx, { session }, services) =>
      notifyAboutSession(tx, services, await playerIdsIn(tx, session.id, "SEATED"), "REMINDER", session),
    async "seat.added"(tx, { session, playerId, actorId }, services) {
      if (playerId !== actorId) await notifyAboutSession(tx, services, [playerId], "SEATED", session);
    },
    "seat.changedOnBehalf": (tx, { session, playerId, actor, change }, services) =>
      notifyAboutSession(tx, services, [playerId], change === "WAITING" ? "WAITLISTED" : change, session, {
        proxy: actor,
      }),
    "seat.promoted": (tx, { session, playerIds }, services) =>
      notifyAboutSession(tx, services, playerIds, "SEATED", session),
    "seat.removed": (tx, { session, playerId }, services) =>
      notifyAboutSession(tx, services, [playerId], "REMOVED", session),
  },
};
