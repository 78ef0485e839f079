import { byPlayer } from "../../domain/core/events.ts";

export const calendarEvents = {
  "calendar.addressMade": byPlayer(),
};

declare module "../../domain/core/events.ts" {
  interface DomainEvents extends Readonly<typeof calendarEvents> {}
}
