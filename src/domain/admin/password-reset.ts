import { isNotNil } from "es-toolkit";
import { z } from "zod";
import { HOUR, plus } from "../../common/clock.ts";
import { badInput, conflict } from "../../common/errors.ts";
import { parsePlainId } from "../../common/id.ts";
import { parseInput } from "../../common/input.ts";
import { digest, randomSecret } from "../../common/secrets.ts";
import type { Transaction } from "../../db/transaction.ts";
import type { Player } from "../core/player.ts";
import { actAs, recordEvent } from "../core/record-event.ts";
import type { Scope } from "../core/scope.ts";
import type { Services } from "../core/services.ts";
import { inRequestTransaction, lockRow } from "../core/transactions.ts";
import { readAccount, type Account } from "../players/account-overview.ts";
import { findEmailCode } from "../players/email-codes.ts";
import { resetLoginAttempts } from "../players/log-in.ts";
import { isSameInbox } from "../players/mailbox.ts";
import { hashPassword, storePassword } from "../players/passwords.ts";
import { password } from "../players/player-fields.ts";
import { issueLogin, type Login } from "../players/tokens.ts";
import type { Visitor } from "../players/visitor.ts";
import { MAX_IDENTITIES } from "../sign-in/identities.ts";
import { revokeAccess } from "./revoke-access.ts";
import { inAdminTransactionOnPlayer } from "./roles-and-suspension.ts";

/** Lock the player's row before calling this. */
export async function issueResetCode(tx: Transaction, services: Services, player: Player): Promise<string> {
  if (player.isSuspended) throw conflict("PLAYER_SUSPENDED", "This player is suspended. Lift that first.");
  const code = randomSecret(18);
  const fields = { hash: digest(code), expiresAt: plus(services.clock(), HOUR) };
  await tx.passwordReset.upsert({
    where: { playerId: player.id },
    create: { playerId: player.id, ...fields },
    update: fields,
  });
  await recordEvent(tx, services, "passwordReset.issued", { player });
  return code;
}

export function createPasswordReset(scope: Scope, playerId: string): Promise<string> {
  return inAdminTransactionOnPlayer(scope, playerId, (tx, player) => issueResetCode(tx, scope, player));
}

const reset = z.strictObject({
  code: z.string(),
  password,
  keepIdentityIds: z.array(z.string()).max(MAX_IDENTITIES).nullish(),
});

/** Tells a page what a reset would end, and what it can keep. */
export interface PendingReset extends Pick<Account, "identities" | "hasCalendarUrl"> {
  username: string;
  tokenNames: string[];
}

/** A code comes from an admin, or by e-mail. Returns its player's id. */
async function findResetCode(tx: Transaction, code: string, now: Date): Promise<number | null> {
  const found =
    (await findEmailCode(tx, "RESET", code, now)) ??
    (await tx.passwordReset.findFirst({ where: { hash: digest(code.trim()), expiresAt: { gt: now } } }));
  return found?.playerId ?? null;
}

export async function findPendingReset(scope: Scope, code: string): Promise<PendingReset | null> {
  const { client } = scope.db;
  const id = await findResetCode(client, code, scope.clock());
  const player = id === null ? null : await client.player.findUnique({ where: { id } });
  if (!player) return null;
  const { identities, hasCalendarUrl } = await readAccount(client, scope, player.id);
  const tokens = await client.token.findMany({ where: { playerId: player.id }, orderBy: { id: "asc" } });
  const tokenNames = tokens.map(({ name }) => name).filter(isNotNil);
  return { username: player.username, identities, hasCalendarUrl, tokenNames };
}

/** An intruder may have linked an identity. So unless the player chooses, only those that proved the address stay. */
async function unlinkUnwanted(tx: Transaction, player: Player, keptIds: string[] | null | undefined): Promise<void> {
  const where = { playerId: player.id };
  const identities = await tx.identity.findMany({ where });
  const proven = identities.filter(({ provenEmail }) => isSameInbox(provenEmail ?? "", player.email));
  const kept = keptIds?.map((id) => parsePlainId(id)) ?? proven.map(({ id }) => id);
  if (!kept.every((keptId) => identities.some(({ id }) => id === keptId)))
    throw badInput("keepIdentityIds", "must name only identities of this account");
  await tx.identity.deleteMany({ where: { ...where, id: { notIn: kept } } });
}

export async function resetPassword(scope: Scope, visitor: Visitor, input: z.input<typeof reset>): Promise<Login> {
  const fields = parseInput(reset, input);
  const wrongCode = badInput(
    "code",
    `is wrong, used or expired. Ask ${scope.mailer ? "" : "an admin "}for a new one`,
    "WRONG_CODE",
  );
  const playerId = await findResetCode(scope.db.client, fields.code, scope.clock());
  if (playerId === null) throw wrongCode;
  const hash = await hashPassword(fields.password);

  const login = await inRequestTransaction(scope, async (tx) => {
    const player = await lockRow(tx, "players", playerId, "UPDATE");
    if (!player || (await findResetCode(tx, fields.code, scope.clock())) === null) throw wrongCode;
    await revokeAccess(tx, player.id);
    await storePassword(tx, player.id, hash);
    actAs(tx, player);
    await recordEvent(tx, scope, "password.changed", {});
    await unlinkUnwanted(tx, player, fields.keepIdentityIds);
    return issueLogin(tx, player, scope.clock());
  });
  await resetLoginAttempts(scope, visitor, login.caller.player);
  return login;
}
