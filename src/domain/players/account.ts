import { omit } from "es-toolkit";
import { z } from "zod";
import { conflict } from "../../common/errors.ts";
import { clearable, idOf, paragraphs, parseInput, withoutUndefined, type Nullable } from "../../common/input.ts";
import type { Transaction } from "../../db/transaction.ts";
import type { Player } from "../core/player.ts";
import { recordEvent } from "../core/record-event.ts";
import { actorOf, isAdmin, playerSender, type Scope } from "../core/scope.ts";
import type { Services } from "../core/services.ts";
import { inPlayerTransaction } from "../core/transactions.ts";
import { emailKeyFor } from "./address-owner.ts";
import { lockCommunity } from "./community.ts";
import { inConfirmedTransaction } from "./confirm.ts";
import { refuseLookAlike } from "./look-alikes.ts";
import { forgetInbox, isSameInbox } from "./mailbox.ts";
import { hashPassword, storePassword } from "./passwords.ts";
import { PLAYER_BUDGETS } from "./player-budgets.ts";
import { nameColumns, refuseBadProfile } from "./player-columns.ts";
import * as fields from "./player-fields.ts";
import { otherTokensThan, revokeTokens } from "./tokens.ts";
import { beginWithdrawal, finishWithdrawal } from "./withdrawal.ts";

export const profileChanges = z
  .strictObject({
    name: fields.name,
    username: fields.username,
    bio: clearable(paragraphs(500)),
    showsEmail: z.boolean(),
    hidesComingSessions: z.boolean(),
    timeZone: z.string(),
    regionId: idOf("Region").nullish(),
  })
  .partial();
const emailChange = z.strictObject({ email: fields.email, password: z.string().nullish() });
const passwordChange = z.strictObject({ currentPassword: z.string().nullish(), newPassword: fields.password });

/** Lock the player's row before calling this. */
export async function changePlayer(
  tx: Transaction,
  services: Services,
  before: Player,
  changes: Partial<Player>,
): Promise<Player> {
  const changed = { ...before, ...changes };
  const login = changes.email === undefined ? {} : { emailKey: await emailKeyFor(tx, services, changed) };
  const data = { ...changes, ...omit(nameColumns(changed), ["emailKey"]), ...login };
  await refuseLookAlike(tx, data.username, before);
  const after = await tx.player.update({ where: { id: before.id }, data }).catch(refuseBadProfile);
  if (!isSameInbox(before.email, after.email)) await forgetInbox(tx, services, before.id);
  await recordEvent(tx, services, "player.changed", { before, after });
  return after;
}

export function updateProfile(scope: Scope, input: Nullable<z.input<typeof profileChanges>>): Promise<Player> {
  const changes = withoutUndefined(parseInput(profileChanges, input));
  return inPlayerTransaction(scope, (tx, actor) => changePlayer(tx, scope, actor, changes), "UPDATE");
}

export async function changeEmail(scope: Scope, input: z.input<typeof emailChange>): Promise<Player> {
  const { email, password } = parseInput(emailChange, input);
  if (scope.mailer)
    await scope.rateLimits.spend(PLAYER_BUDGETS.addressChangesOfPlayer, playerSender(actorOf(scope).id));
  return inConfirmedTransaction(scope, { field: "password", password, mode: "UPDATE" }, (tx, actor) =>
    changePlayer(tx, scope, actor, { email }),
  );
}

export async function changePassword(scope: Scope, input: z.input<typeof passwordChange>): Promise<Player> {
  const { currentPassword, newPassword } = parseInput(passwordChange, input);
  const hash = await hashPassword(newPassword);
  return inConfirmedTransaction(scope, { field: "currentPassword", password: currentPassword }, async (tx, actor) => {
    await storePassword(tx, actor.id, hash);
    await recordEvent(tx, scope, "password.changed", {});
    await revokeTokens(tx, { playerId: actor.id, ...otherTokensThan(scope) });
    return actor;
  });
}

/** Lock the player's row before calling this, and call `finishWithdrawal` after the commit. */
export async function removeAccount(
  tx: Transaction,
  services: Services,
  player: Player,
  removesContent = false,
): Promise<number> {
  await refuseLastAdmin(tx, player);
  await revokeTokens(tx, { playerId: player.id });
  await recordEvent(tx, services, "player.deletionBegun", { player });
  await beginWithdrawal(tx, services, player, { isDeleting: true, removesContent });
  return player.id;
}

export async function deleteAccount(scope: Scope, password?: string | null): Promise<number> {
  const id = await inConfirmedTransaction(scope, { field: "password", password, mode: "UPDATE" }, (tx, actor) =>
    removeAccount(tx, scope, actor),
  );
  await finishWithdrawal(scope, id);
  return id;
}

export async function refuseLastAdmin(tx: Transaction, player: Player): Promise<void> {
  if (!isAdmin(player)) return;
  await lockCommunity(tx);
  if ((await tx.player.count({ where: { role: "ADMIN", isSuspended: false, id: { not: player.id } } })) === 0) {
    throw conflict(
      "LAST_ADMIN",
      "A community needs an admin, and this is the last one. Make another player an admin first.",
    );
  }
}
