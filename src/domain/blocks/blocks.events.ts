import { byPlayer } from "../core/events.ts";

export const blockEvents = {
  "block.changed": byPlayer<{ playerId: number }>(false),
};

declare module "../core/events.ts" {
  interface DomainEvents extends Readonly<typeof blockEvents> {}
}
