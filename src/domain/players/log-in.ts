import { z } from "zod";
import { Refusal } from "../../common/errors.ts";
import { identityKey } from "../../common/fold.ts";
import { line, parseInput } from "../../common/input.ts";
import type { Transaction } from "../../db/database.ts";
import { lockRow } from "../core/transactions.ts";
import type { Player } from "../core/player.ts";
import type { Scope } from "../core/scope.ts";
import { resetPasswordAttempts, isStillPassword, verifyPassword } from "./passwords.ts";
import { issueLogin, type Login } from "./tokens.ts";

const credentials = z.strictObject({ login: line(254), password: z.string() });

function wrongCredentials(): Refusal {
  return new Refusal("UNAUTHENTICATED", "The login or the password is wrong.");
}

/** A login is a username or an e-mail address. */
export function whereLogin(login: string): { emailKey: string } | { usernameKey: string } {
  const key = identityKey(login);
  return key.includes("@") ? { emailKey: key } : { usernameKey: key };
}

export function logInUnlessSuspended(tx: Transaction, player: Player, now: Date): Promise<Login> {
  if (player.isSuspended) throw new Refusal("UNAUTHENTICATED", "This account is suspended. Ask an admin.");
  return issueLogin(tx, player, now);
}

export async function logIn(scope: Scope, input: z.input<typeof credentials>): Promise<Login> {
  const { login, password } = parseInput(credentials, input);
  await scope.rateLimits.spend("loginsFromAddress", scope.address);
  const found = await scope.db.client.player.findUnique({ where: whereLogin(login) });
  // Attempts are counted by what was typed. One count for a username and its e-mail address would reveal that they
  // belong together.
  const verifiedHash = await verifyPassword(scope, found?.id ?? 0, password, `login ${identityKey(login)}`);
  if (!found || verifiedHash === null) throw wrongCredentials();

  return scope.db.transaction(async (tx) => {
    const player = await lockRow(tx, "players", found.id, "NO KEY UPDATE");
    if (!player || !(await isStillPassword(tx, player.id, verifiedHash))) throw wrongCredentials();
    return logInUnlessSuspended(tx, player, scope.clock());
  });
}

export async function resetLoginAttempts(scope: Scope, { username, email }: Player): Promise<void> {
  for (const key of [username, email].map(identityKey)) await resetPasswordAttempts(scope, `login ${key}`);
}
