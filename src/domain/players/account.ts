import { z } from "zod";
import { conflict } from "../../common/errors.ts";
import { idOf, type Nullable, parseInput, withoutUndefined } from "../../common/input.ts";
import type { Transaction } from "../../db/database.ts";
import type { Player } from "../core/player.ts";
import { recordEvent } from "../core/record-event.ts";
import { isAdmin, type Scope } from "../core/scope.ts";
import type { Services } from "../core/services.ts";
import { inPlayerTransaction } from "../core/transactions.ts";
import { lockCommunity } from "./community.ts";
import { hashPassword, inTransactionWithPassword } from "./passwords.ts";
import { nameColumns, refuseBadProfile } from "./player-columns.ts";
import * as fields from "./player-fields.ts";
import { revokeTokens } from "./tokens.ts";

export const profileChanges = z
  .strictObject({
    name: fields.name,
    username: fields.username,
    showsEmail: z.boolean(),
    timeZone: z.string(),
    regionId: idOf("Region").nullish(),
  })
  .partial();
const emailChange = z.strictObject({ email: fields.email, password: z.string() });
const passwordChange = z.strictObject({ currentPassword: z.string(), newPassword: fields.password });

/** Lock the player's row before calling this. */
export async function changePlayer(
  tx: Transaction,
  services: Services,
  before: Player,
  changes: Partial<Player>,
): Promise<Player> {
  const data = { ...changes, ...nameColumns({ ...before, ...changes }) };
  const after = await tx.player.update({ where: { id: before.id }, data }).catch(refuseBadProfile);
  await recordEvent(tx, services, "player.changed", { before, after });
  return after;
}

export function updateProfile(scope: Scope, input: Nullable<z.input<typeof profileChanges>>): Promise<Player> {
  const changes = withoutUndefined(parseInput(profileChanges, input));
  return inPlayerTransaction(scope, (tx, actor) => changePlayer(tx, scope, actor, changes), "UPDATE");
}

export function changeEmail(scope: Scope, input: z.input<typeof emailChange>): Promise<Player> {
  const { email, password } = parseInput(emailChange, input);
  return inTransactionWithPassword(scope, { field: "password", password, mode: "UPDATE" }, (tx, actor) =>
    changePlayer(tx, scope, actor, { email }),
  );
}

export async function changePassword(scope: Scope, input: z.input<typeof passwordChange>): Promise<Player> {
  const { currentPassword, newPassword } = parseInput(passwordChange, input);
  const hash = await hashPassword(newPassword);
  return inTransactionWithPassword(
    scope,
    { field: "currentPassword", password: currentPassword },
    async (tx, actor) => {
      await tx.password.update({ where: { playerId: actor.id }, data: { hash } });
      await tx.passwordReset.deleteMany({ where: { playerId: actor.id } });
      await revokeTokens(tx, { playerId: actor.id, id: { not: scope.caller?.token?.id ?? 0 } });
      return actor;
    },
  );
}

export function deleteAccount(scope: Scope, password: string): Promise<number> {
  return inTransactionWithPassword(scope, { field: "password", password, mode: "UPDATE" }, async (tx, actor) => {
    await refuseLastAdmin(tx, actor);
    await recordEvent(tx, scope, "player.deleted", { player: actor });
    await revokeTokens(tx, { playerId: actor.id });
    await tx.player.delete({ where: { id: actor.id } });
    return actor.id;
  });
}

export async function refuseLastAdmin(tx: Transaction, player: Player): Promise<void> {
  if (!isAdmin(player)) return;
  await lockCommunity(tx);
  if ((await tx.player.count({ where: { role: "ADMIN", isSuspended: false, id: { not: player.id } } })) === 0) {
    throw conflict("A community needs an admin, and this is the last one. Make another player an admin first.");
  }
}
