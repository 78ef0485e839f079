import type { Session } from "../../db/generated/client.ts";
import { byAnyone } from "../core/events.ts";

export const reminderEvents = {
  /** This is recorded a day before the start, and again an hour before, with `isLast`. */
  "session.reminderDue": byAnyone<{ session: Session; isLast: boolean }>(false),
  /** The player was seated after the last reminder had gone out. */
  "seat.reminderDue": byAnyone<{ session: Session; playerId: number }>(),
};

declare module "../core/events.ts" {
  interface DomainEvents extends Readonly<typeof reminderEvents> {}
}
