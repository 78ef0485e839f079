import { z } from "zod";
import { badInput } from "../../common/errors.ts";
import { parseId } from "../../common/id.ts";
import { clearable, paragraphs, parseInput } from "../../common/input.ts";
import type { Role } from "../../db/generated/client.ts";
import type { Transaction } from "../../db/transaction.ts";
import type { Player } from "../core/player.ts";
import { recordEvent } from "../core/record-event.ts";
import type { Scope } from "../core/scope.ts";
import type { Services } from "../core/services.ts";
import { inAdminTransaction } from "../core/transactions.ts";
import { changePlayer, refuseLastAdmin } from "../players/account.ts";
import { lockAccount } from "../players/player-reads.ts";
import { beginWithdrawal, finishWithdrawal } from "../players/withdrawal.ts";
import { approve } from "./applications.ts";
import { changeNotes } from "./member-notes.ts";
import { revokeAccess } from "./revoke-access.ts";

/** If `work` suspends or deletes the player, this returns once they are out of all their sessions. */
export async function inAdminTransactionOnPlayer<Result>(
  scope: Scope,
  playerId: string,
  work: (tx: Transaction, player: Player) => Promise<Result>,
): Promise<Result> {
  const result = await inAdminTransaction(scope, async (tx) => work(tx, await lockAccount(tx, playerId, "UPDATE")));
  await finishWithdrawal(scope, parseId("Player", playerId));
  return result;
}

/** Lock the player's row before calling this. A new role approves someone who has asked to join. */
export async function changeRole(tx: Transaction, services: Services, before: Player, role: Role): Promise<Player> {
  if (role === before.role) return before;
  if (role !== "ADMIN") await refuseLastAdmin(tx, before);
  const player = await changePlayer(tx, services, await approve(tx, services, before), { role });
  await recordEvent(tx, services, "player.roleChanged", { player });
  return player;
}

export function setRole(scope: Scope, playerId: string, role: Role): Promise<Player> {
  return inAdminTransactionOnPlayer(scope, playerId, (tx, player) => changeRole(tx, scope, player, role));
}

const suspension = z.strictObject({ reason: clearable(paragraphs(500)), removeContent: z.boolean().default(false) });

async function liftSuspension(tx: Transaction, services: Services, before: Player): Promise<Player> {
  if (!before.isSuspended) return before;
  const player = await changePlayer(tx, services, before, { isSuspended: false });
  await changeNotes(tx, player, { suspensionReason: null });
  await recordEvent(tx, services, "player.unsuspended", { player });
  return player;
}

/** Lock the player's row before calling this. */
export async function changeSuspension(
  tx: Transaction,
  services: Services,
  before: Player,
  isSuspended: boolean,
  { reason, removeContent }: z.output<typeof suspension> = { removeContent: false },
): Promise<Player> {
  if (!isSuspended) return liftSuspension(tx, services, before);
  await refuseLastAdmin(tx, before);
  await revokeAccess(tx, before.id);
  const player = await changePlayer(tx, services, before, { isSuspended });
  if (reason) await changeNotes(tx, player, { suspensionReason: reason });
  await beginWithdrawal(tx, services, player, { isDeleting: false, removesContent: removeContent });
  await recordEvent(tx, services, "player.suspended", { player });
  if (!removeContent) return player;
  await recordEvent(tx, services, "player.contentRemoved", { player });
  return tx.player.findUniqueOrThrow({ where: { id: player.id } });
}

export function setSuspended(
  scope: Scope,
  playerId: string,
  isSuspended: boolean,
  input: z.input<typeof suspension> = {},
): Promise<Player> {
  const details = parseInput(suspension, input);
  if (details.removeContent && !isSuspended)
    throw badInput("removeContent", "must be false when a suspension is lifted");
  return inAdminTransactionOnPlayer(scope, playerId, (tx, player) =>
    changeSuspension(tx, scope, player, isSuspended, details),
  );
}
