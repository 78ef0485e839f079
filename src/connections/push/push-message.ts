import { DAY, plus } from "../../common/clock.ts";
import type { Notification } from "../../db/generated/client.ts";
import { actorOf, type Scope } from "../../domain/core/scope.ts";
import { notificationLink, notificationText, subjectIdOf } from "../../domain/notifications/wording.ts";
import { visibleSession } from "../../domain/sessions/session-access.ts";

/** With these, a message stays within the 3,993 bytes of a push, whatever characters it has. */
const MAX_CHARACTERS = { title: 60, body: 500 };

/** The web app's service worker reads this, and so may any other that has subscribed. */
export interface PushMessage {
  id: string;
  kind: string;
  title: string;
  body: string;
  path: string;
}

function shortened(text: string, max: number): string {
  const characters = Array.from(text);
  return characters.length > max ? `${characters.slice(0, max - 1).join("")}…` : text;
}

export async function pushMessageOf(scope: Scope, notification: Notification): Promise<PushMessage> {
  return {
    id: String(notification.id),
    kind: notification.kind,
    title: shortened(scope.settings.name, MAX_CHARACTERS.title),
    body: shortened(notificationText(scope, notification, actorOf(scope)), MAX_CHARACTERS.body),
    path: (await notificationLink(scope, notification)).path,
  };
}

/** Returns the time from which the notification is not worth waking a phone for. */
export async function staleFrom(scope: Scope, notification: Notification): Promise<Date> {
  if (notification.kind !== "REMINDER") return plus(notification.createdAt, DAY);
  const session = await visibleSession(scope, subjectIdOf(notification, "Session"));
  return session && !session.isCancelled ? session.startsAt : notification.createdAt;
}
