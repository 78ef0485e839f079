import { byPlayer } from "../core/events.ts";

export const shelfEvents = {
  "shelf.changed": byPlayer<{ gameId: number; owns: boolean; wants: boolean }>(),
};

declare module "../core/events.ts" {
  interface DomainEvents extends Readonly<typeof shelfEvents> {}
}
