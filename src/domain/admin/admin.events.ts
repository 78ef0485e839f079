import { byAnyone, byPlayer } from "../core/events.ts";
import type { Player } from "../core/player.ts";

export const adminEvents = {
  "invitations.sent": byPlayer<{ invitationIds: number[] }>(),
  "invitation.linkMade": byPlayer<{ invitationId: number }>(),
  "invitation.revoked": byPlayer<{ invitationId: number }>(),
  "passwordReset.issued": byAnyone<{ player: Player }>(),
};

declare module "../core/events.ts" {
  interface DomainEvents extends Readonly<typeof adminEvents> {}
}
