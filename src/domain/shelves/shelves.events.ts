import { ABOUT_ACTOR, byPlayer } from "../core/events.ts";

export const shelfEvents = {
  "shelf.changed": byPlayer<{ gameId: number; owns: boolean; wants: boolean }>(ABOUT_ACTOR),
};

declare module "../core/events.ts" {
  interface DomainEvents extends Readonly<typeof shelfEvents> {}
}
