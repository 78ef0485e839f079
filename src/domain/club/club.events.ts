import { byPlayer } from "../core/events.ts";

export const clubEvents = {
  "club.changed": byPlayer({ subjects: () => [{ type: "Club", id: 0 }] }),
};

declare module "../core/events.ts" {
  interface DomainEvents extends Readonly<typeof clubEvents> {}
}
