import { z } from "zod";
import { conflict } from "../../common/errors.ts";
import { type Nullable, optionalId, parseInput } from "../../common/input.ts";
import type { Transaction } from "../../db/database.ts";
import { defined } from "../../db/sql.ts";
import { act } from "../core/act.ts";
import type { Player } from "../core/player.ts";
import { isAdmin, type Scope } from "../core/scope.ts";
import { lockCommunity } from "./community.ts";
import { actWithPassword, hashPassword } from "./passwords.ts";
import { nameColumns, refuseBadProfile } from "./player-columns.ts";
import * as fields from "./player-fields.ts";
import { revokeTokens } from "./tokens.ts";

const profile = z
  .object({
    name: fields.name,
    username: fields.username,
    showsEmail: z.boolean(),
    timeZone: z.string(),
    regionId: optionalId,
  })
  .partial();
const emailChange = z.object({ email: fields.email, password: z.string() });
const passwordChange = z.object({ currentPassword: z.string(), newPassword: fields.password });

function save(tx: Transaction, player: Player, changes: Partial<Player>): Promise<Player> {
  const data = { ...changes, ...nameColumns({ ...player, ...changes }) };
  return tx.player.update({ where: { id: player.id }, data }).catch(refuseBadProfile);
}

export function updateProfile(scope: Scope, input: Nullable<z.input<typeof profile>>): Promise<Player> {
  const changes = defined(parseInput(profile, input));
  return act(scope, (tx, actor) => save(tx, actor, changes), "UPDATE");
}

export function changeEmail(scope: Scope, input: z.input<typeof emailChange>): Promise<Player> {
  const { email, password } = parseInput(emailChange, input);
  return actWithPassword(scope, { field: "password", password, mode: "UPDATE" }, (tx, actor) =>
    save(tx, actor, { email }),
  );
}

export async function changePassword(scope: Scope, input: z.input<typeof passwordChange>): Promise<Player> {
  const { currentPassword, newPassword } = parseInput(passwordChange, input);
  const hash = await hashPassword(newPassword);
  return actWithPassword(scope, { field: "currentPassword", password: currentPassword }, async (tx, actor) => {
    await tx.password.update({ where: { playerId: actor.id }, data: { hash } });
    await tx.passwordReset.deleteMany({ where: { playerId: actor.id } });
    await revokeTokens(tx, { playerId: actor.id, id: { not: scope.caller?.token?.id ?? 0 } });
    return actor;
  });
}

export function deleteAccount(scope: Scope, password: string): Promise<number> {
  return actWithPassword(scope, { field: "password", password, mode: "UPDATE" }, async (tx, actor) => {
    await refuseLastAdmin(tx, actor);
    for (const hook of scope.hooks.playerDeleted) await hook(tx, actor, scope);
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
