import { formatInstant } from "../../common/calendar.ts";
import type { Notification } from "../../db/generated/client.ts";
import type { Link } from "../core/feature.ts";
import { nodeRulesOf } from "../core/nodes.ts";
import type { Player } from "../core/player.ts";
import { actorOf, type Scope } from "../core/scope.ts";
import { notificationKindsOf, type Services } from "../core/services.ts";

export const LIST_OF_NOTIFICATIONS: Link = { path: "/notifications", label: "See your notifications" };

export function notificationText(
  services: Services,
  { kind, values, text }: Pick<Notification, "kind" | "values" | "text">,
  { timeZone }: Player,
): string {
  const formatTime = (instant: string): string => formatInstant(new Date(instant), timeZone, services.clock());
  return (
    text ??
    notificationKindsOf(services)
      .get(kind)
      ?.word(values as never, { formatTime }) ??
    ""
  );
}

/** Returns the id of the notification's subject, if that is of this type. */
export function subjectIdOf({ subjectType, subjectId }: Notification, type: string): number | null {
  return subjectType === type ? subjectId : null;
}

/** The app and every mail take a notification's link from here. It leads only to what the caller can see. */
export async function notificationLink(scope: Scope, { kind, subjectType, subjectId }: Notification): Promise<Link> {
  const rules = subjectType === null ? undefined : nodeRulesOf(scope).get(subjectType);
  const subject = subjectId === null ? null : await rules?.find(scope, subjectId);
  const link = subject && rules?.link?.(subject, actorOf(scope));
  return link ?? notificationKindsOf(scope).get(kind)?.fallbackLink ?? LIST_OF_NOTIFICATIONS;
}
