import type { Notification, Session } from "../../db/generated/client.ts";
import { byAnyone, byPlayer } from "../core/events.ts";

/** Says what matters in a notification to someone who is away from the site. */
export interface DeliveryHints {
  /** A notification about a series may join several kinds. One of minor news, such as a new description, has none. */
  kinds: string[];
  /** Its readers' calendars should gain or update these sessions. */
  dates: Session[];
  droppedDates: Session[];
  /** This player caused it. It is null for what the server did, such as a reminder or a promotion. */
  actorId: number | null;
}

export const notificationEvents = {
  /** The same notification was stored for one or more players. */
  "notifications.created": byAnyone<{ notifications: Notification[]; hints: DeliveryHints }>(),
  "notifications.read": byPlayer(),
};

declare module "../core/events.ts" {
  interface DomainEvents extends Readonly<typeof notificationEvents> {}
}
