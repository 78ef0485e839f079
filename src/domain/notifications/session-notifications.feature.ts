import { inZone } from "../../common/calendar.ts";
import type { Transaction } from "../../db/database.ts";
import type { NotificationKind, Session } from "../../db/generated/client.ts";
import type { Player } from "../core/player.ts";
import type { Feature, Services } from "../core/services.ts";
import { memberIdsOf, playerIdsIn } from "../sessions/participants.ts";
import { displayName, hasEnded } from "../sessions/session-facts.ts";
import { notify } from "./notify.ts";

/** A change to any of these notifies the players. */
const NOTIFIED_FIELDS = ["gameId", "startsAt", "endsAt", "title", "description", "location"] as const;

const TEXTS = {
  SEATED: (session) => `You have a seat in ${session}.`,
  WAITLISTED: (session) => `You are on the waitlist of ${session}.`,
  LEFT: (session) => `You have left ${session}.`,
  REMOVED: (session) => `You were removed from ${session}.`,
  MADE_OWNER: (session) => `You now run ${session}.`,
  SESSION_CHANGED: (session) => `There is a change to ${session}.`,
  SESSION_DELETED: (session) => `${session} is called off.`,
  REMINDER: (session) => `Coming up: ${session}.`,
} satisfies Partial<Record<NotificationKind, (session: string) => string>>;

type Kind = keyof typeof TEXTS;

/** The text names the session and its time, so that it still makes sense once the session is gone. */
async function notifyAboutSession(
  tx: Transaction,
  services: Services,
  playerIds: number[],
  kind: Kind,
  session: Session,
  proxy?: Player,
): Promise<void> {
  if (playerIds.length === 0) return;
  const game = await tx.game.findUniqueOrThrow({ where: { id: session.gameId } });
  const when = inZone(session.startsAt, session.timeZone).toLocaleString("en-GB", {
    weekday: "short",
    day: "numeric",
    month: "short",
    hour: "2-digit",
    minute: "2-digit",
    timeZoneName: "short",
  });
  const text = TEXTS[kind](`“${displayName(session, game.name)}” (${when})`);
  const credit = proxy ? ` ${proxy.username} did this for you.` : "";
  await notify(tx, services, playerIds, {
    kind,
    text: text + credit,
    sessionId: session.id,
    actorId: proxy?.id ?? null,
  });
}

/** No one is told about a session that has ended, or about what they did themselves. */
async function notifyOtherMembers(
  tx: Transaction,
  services: Services,
  actorId: number,
  kind: Kind,
  session: Session,
): Promise<void> {
  if (hasEnded(session, services.clock())) return;
  const others = (await memberIdsOf(tx, session)).filter((id) => id !== actorId);
  await notifyAboutSession(tx, services, others, kind, session);
}

export const sessionNotifications: Feature = {
  listeners: {
    async "session.changed"(tx, { before, after, actorId }, services) {
      if (NOTIFIED_FIELDS.some((name) => before[name]?.valueOf() !== after[name]?.valueOf()))
        await notifyOtherMembers(tx, services, actorId, "SESSION_CHANGED", after);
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
      notifyAboutSession(tx, services, [playerId], change === "WAITING" ? "WAITLISTED" : change, session, actor),
    "seat.promoted": (tx, { session, playerIds }, services) =>
      notifyAboutSession(tx, services, playerIds, "SEATED", session),
    "seat.removed": (tx, { session, playerId }, services) =>
      notifyAboutSession(tx, services, [playerId], "REMOVED", session),
  },
};
