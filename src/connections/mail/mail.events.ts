import { byAnyone, byPlayer } from "../../domain/core/events.ts";

export const mailEvents = {
  /** `playerId` is null for a login that no one has. */
  "passwordReset.requested": byAnyone<{ playerId: number | null }>(),
  "email.verificationRequested": byPlayer(),
};

declare module "../../domain/core/events.ts" {
  interface DomainEvents extends Readonly<typeof mailEvents> {}
}
