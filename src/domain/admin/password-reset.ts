import { z } from "zod";
import { HOUR, plus } from "../../common/clock.ts";
import { badInput, conflict } from "../../common/errors.ts";
import { parseInput } from "../../common/input.ts";
import { digest, randomSecret } from "../../common/secrets.ts";
import type { Transaction } from "../../db/database.ts";
import type { Player } from "../core/player.ts";
import type { Scope } from "../core/scope.ts";
import type { Services } from "../core/services.ts";
import { lockRow } from "../core/transactions.ts";
import { findEmailCode } from "../players/email-codes.ts";
import { resetLoginAttempts } from "../players/log-in.ts";
import { markEmailVerified, unprovenIdentities } from "../players/mailbox.ts";
import { hashPassword, storePassword } from "../players/passwords.ts";
import { password } from "../players/player-fields.ts";
import { issueLogin, type Login } from "../players/tokens.ts";
import { revokeAccess } from "./revoke-access.ts";
import { inAdminTransactionOnPlayer } from "./roles-and-suspension.ts";

/** Lock the player's row before calling this. */
export async function issueResetCode(tx: Transaction, { clock }: Services, player: Player): Promise<string> {
  if (player.isSuspended) throw conflict("This player is suspended. Lift that first.");
  const code = randomSecret(18);
  const fields = { hash: digest(code), expiresAt: plus(clock(), HOUR) };
  await tx.passwordReset.upsert({
    where: { playerId: player.id },
    create: { playerId: player.id, ...fields },
    update: fields,
  });
  return code;
}

export function createPasswordReset(scope: Scope, playerId: string): Promise<string> {
  return inAdminTransactionOnPlayer(scope, playerId, (tx, player) => issueResetCode(tx, scope, player));
}

const reset = z.strictObject({ code: z.string().trim(), password });

/** A code comes from an admin, or by e-mail. */
async function findResetCode(
  tx: Transaction,
  code: string,
  now: Date,
): Promise<{ playerId: number; wasMailed: boolean } | null> {
  const mailed = await findEmailCode(tx, "RESET", code, now);
  const found = mailed ?? (await tx.passwordReset.findFirst({ where: { hash: digest(code), expiresAt: { gt: now } } }));
  return found?.playerId ? { playerId: found.playerId, wasMailed: mailed !== null } : null;
}

export async function resetPassword(scope: Scope, input: z.input<typeof reset>): Promise<Login> {
  const fields = parseInput(reset, input);
  await scope.rateLimits.spend("loginsFromAddress", scope.address);
  const wrongCode = badInput("code", `is wrong, used or expired. Ask ${scope.mailer ? "" : "an admin "}for a new one`);
  const found = await findResetCode(scope.db.client, fields.code, scope.clock());
  if (!found) throw wrongCode;
  const hash = await hashPassword(fields.password);

  const login = await scope.db.transaction(async (tx) => {
    const player = await lockRow(tx, "players", found.playerId, "UPDATE");
    if (!player || !(await findResetCode(tx, fields.code, scope.clock()))) throw wrongCode;
    await revokeAccess(tx, player.id);
    await storePassword(tx, player.id, hash);
    const unproven = await unprovenIdentities(tx, player);
    await tx.identity.deleteMany({ where: { id: { in: unproven.map(({ id }) => id) } } });
    if (found.wasMailed) await markEmailVerified(tx, player.id);
    return issueLogin(tx, player, scope.clock());
  });
  await resetLoginAttempts(scope, login.caller.player);
  return login;
}
