import { inZone } from "../../common/calendar.ts";
import type { Transaction } from "../../db/database.ts";
import { Channel } from "../../db/events/event-bus.ts";
import type { NotificationKind, Session } from "../../db/generated/client.ts";
import type { Services } from "../core/scope.ts";
import { notify } from "../notifications/notify.ts";
import { playerIdsIn } from "./participants.ts";

export interface SessionChange {
  /** Its game, and the one before if that changed. */
  gameIds: number[];
  isNew?: boolean;
  /** Those who could see it until now and may no longer, and so must hear that it is gone. */
  lostTo?: "everyone" | number[];
  isDeleted?: boolean;
}

/** By session. */
export const sessionChanges = new Channel<SessionChange>("session");

export function publishChange(tx: Transaction, session: Session, change: Partial<SessionChange> = {}): void {
  sessionChanges.publish(tx, session.id, { gameIds: [session.gameId], ...change });
}

/** Its owner, and all who are seated or waiting. */
export async function membersOf(tx: Transaction, session: Session): Promise<number[]> {
  const ids = await playerIdsIn(tx, session.id, "SEATED", "WAITING");
  return session.ownerId === null || ids.includes(session.ownerId) ? ids : [session.ownerId, ...ids];
}

const TEXTS = {
  SEATED: (session) => `You have a seat in ${session}.`,
  REMOVED: (session) => `You were removed from ${session}.`,
  MADE_OWNER: (session) => `You now run ${session}.`,
  SESSION_CHANGED: (session) => `There is a change to ${session}.`,
  SESSION_DELETED: (session) => `${session} is called off.`,
  REMINDER: (session) => `Coming up: ${session}.`,
} satisfies Partial<Record<NotificationKind, (session: string) => string>>;

/** Notifies players about a session, in words that still make sense once it is gone. */
export async function tell(
  tx: Transaction,
  services: Services,
  playerIds: number[],
  kind: keyof typeof TEXTS,
  session: Session,
): Promise<void> {
  if (playerIds.length === 0) return;
  const name = session.title ?? (await tx.game.findUniqueOrThrow({ where: { id: session.gameId } })).name;
  const when = inZone(session.startsAt, session.timeZone).toLocaleString("en-GB", {
    weekday: "short",
    day: "numeric",
    month: "short",
    hour: "2-digit",
    minute: "2-digit",
    timeZoneName: "short",
  });
  await notify(tx, services, playerIds, { kind, text: TEXTS[kind](`“${name}” (${when})`), sessionId: session.id });
}
