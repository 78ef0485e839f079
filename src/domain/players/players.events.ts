import { byAnyone, byPlayer } from "../core/events.ts";
import type { Player } from "../core/player.ts";

export const playerEvents = {
  "player.signedUp": byPlayer<{ player: Player }>(),
  "player.loggedIn": byPlayer(false),
  "player.changed": byAnyone<{ before: Player; after: Player }>(),
  "player.suspended": byPlayer<{ player: Player }>(),
  /** The player can no longer log in. Their account goes in this transaction, or after further ones. */
  "player.deletionBegun": byPlayer<{ player: Player }>(false),
  "player.deleted": byAnyone<{ player: Player }>(),
  "password.changed": byPlayer(),
  "email.verified": byPlayer(),
  "emailKinds.changed": byAnyone<{ playerId: number }>(),
  "token.created": byPlayer<{ name: string }>(false),
  "token.revoked": byPlayer<{ tokenId: number }>(false),
};

declare module "../core/events.ts" {
  interface DomainEvents extends Readonly<typeof playerEvents> {}
}
