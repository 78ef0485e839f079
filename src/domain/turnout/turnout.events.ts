import { byPlayer } from "../core/events.ts";
import type { Session } from "../sessions/session-facts.ts";

export const turnoutEvents = {
  "signUpAlert.changed": byPlayer<{ session: Session; isOn: boolean }>(false),
};

declare module "../core/events.ts" {
  interface DomainEvents extends Readonly<typeof turnoutEvents> {}
}
