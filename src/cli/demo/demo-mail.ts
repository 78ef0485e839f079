import { invitePlayers } from "../../domain/admin/invitations.ts";
import { markEmailVerified } from "../../domain/players/mailbox.ts";
import { idOf, type DemoPlayers } from "./demo-players.ts";

/** One player is left to confirm their address, and one person is invited. */
export async function seedMail({ tapir: _unverified, ...players }: DemoPlayers): Promise<void> {
  for (const player of Object.values(players)) await markEmailVerified(player.db.client, player, Number(idOf(player)));
  await invitePlayers(players.wren, ["heron@example.org"]);
}
