import { byPlayer } from "../core/events.ts";

export const signInEvents = {
  "identity.linked": byPlayer<{ identityId: number; isNew: boolean }>(),
  "identity.unlinked": byPlayer<{ identityId: number }>(),
};

declare module "../core/events.ts" {
  interface DomainEvents extends Readonly<typeof signInEvents> {}
}
