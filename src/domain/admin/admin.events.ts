import { byAnyone, byPlayer, type Subject } from "../core/events.ts";
import type { Player } from "../core/player.ts";

const FOR_ADMINS = { isShared: () => ({ before: false, after: false }) };

const ABOUT_INVITATIONS = { subjects: (): Subject[] => [{ type: "Invitation", id: 0 }] };

export const adminEvents = {
  "player.approved": byAnyone<{ player: Player }>(),
  "player.turnedDown": byPlayer<{ player: Player }>(FOR_ADMINS),
  "player.roleChanged": byAnyone<{ player: Player }>(),
  "player.unsuspended": byPlayer<{ player: Player }>(),
  "player.noteChanged": byPlayer<{ player: Player }>(FOR_ADMINS),
  "player.contentRemoved": byPlayer<{ player: Player }>(FOR_ADMINS),
  "backup.downloaded": byPlayer({ subjects: () => [{ type: "Club", id: 0 }] }),
  "invitations.sent": byPlayer<{ invitationIds: number[] }>(ABOUT_INVITATIONS),
  "invitation.linkMade": byPlayer<{ invitationId: number }>(ABOUT_INVITATIONS),
  "invitation.revoked": byPlayer<{ invitationId: number }>(ABOUT_INVITATIONS),
  "passwordReset.issued": byAnyone<{ player: Player }>({
    ...FOR_ADMINS,
    subjects: ({ player }) => [{ type: "Player", id: player.id }],
  }),
};

declare module "../core/events.ts" {
  interface DomainEvents extends Readonly<typeof adminEvents> {}
}
