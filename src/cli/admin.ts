import { SetupError } from "../common/errors.ts";
import type { Transaction } from "../db/transaction.ts";
import { issueResetCode } from "../domain/admin/password-reset.ts";
import { changeRole } from "../domain/admin/roles-and-suspension.ts";
import type { Player } from "../domain/core/player.ts";
import type { Services } from "../domain/core/services.ts";
import { accountByUsername, lockAccount } from "../domain/players/player-reads.ts";
import { withServices } from "./with-services.ts";

/** Runs `work` on a locked player, and prints what it returns. Access to the database stands in for a token. */
function onPlayer(
  username: string,
  mutation: string,
  work: (tx: Transaction, services: Services, player: Player) => Promise<string>,
): Promise<void> {
  return withServices(
    `Run this command again while the server is stopped, and then start the server. An admin who can log in may instead use the mutation ${mutation} at /graphql.`,
    async (services) => {
      const player = await accountByUsername(services, username);
      if (!player) throw new SetupError(`No player has the username ${username}.`);
      console.log(
        await services.db.transaction(async (tx) =>
          work(tx, services, await lockAccount(tx, String(player.id), "UPDATE")),
        ),
      );
    },
  );
}

export function grantCommand(username: string): Promise<void> {
  return onPlayer(username, "setRole", async (tx, services, player) => {
    await changeRole(tx, services, player, "ADMIN");
    return `${player.username} is an admin${player.isSuspended ? ", but is still suspended" : ""}.`;
  });
}

export function resetPasswordCommand(username: string): Promise<void> {
  return onPlayer(username, "createPasswordReset", async (tx, services, player) => {
    const code = await issueResetCode(tx, services, player);
    const page = `${services.settings.publicUrl ?? ""}/reset`;
    return `${player.username} can set a new password at ${page} with this code, once, within an hour: ${code}`;
  });
}
