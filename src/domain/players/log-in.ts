import { z } from "zod";
import { Refusal } from "../../common/errors.ts";
import { identityKey } from "../../common/fold.ts";
import { line, parseInput } from "../../common/input.ts";
import type { Transaction } from "../../db/transaction.ts";
import type { Player } from "../core/player.ts";
import { actAs, recordEvent } from "../core/record-event.ts";
import type { Scope } from "../core/scope.ts";
import type { Services } from "../core/services.ts";
import { inRequestTransaction, lockRow } from "../core/transactions.ts";
import { isStillPassword, resetPasswordAttempts, verifyPassword, type Attempt } from "./passwords.ts";
import { PLAYER_BUDGETS } from "./player-budgets.ts";
import { issueLogin, type Login } from "./tokens.ts";
import type { Visitor } from "./visitor.ts";

/** This leaves two tries in place of ten. */
const SUSPECT_POINTS = 5;

const credentials = z.strictObject({ login: line(254), password: z.string() });

function wrongCredentials(): Refusal {
  return new Refusal("UNAUTHENTICATED", "WRONG_LOGIN", "The login or the password is wrong.");
}

/** A login is a username or an e-mail address. */
export function whereLogin(login: string): { emailKey: string } | { usernameKey: string } {
  const key = identityKey(login);
  return key.includes("@") ? { emailKey: key } : { usernameKey: key };
}

export async function logInUnlessSuspended(
  tx: Transaction,
  services: Services,
  player: Player,
  identityId?: number,
): Promise<Login> {
  if (player.isSuspended) {
    const reason = (await tx.memberNotes.findUnique({ where: { playerId: player.id } }))?.suspensionReason;
    const advice = reason ? `The reason: “${reason}”` : "Ask an admin.";
    throw new Refusal("UNAUTHENTICATED", "ACCOUNT_SUSPENDED", `This account is suspended. ${advice}`);
  }
  actAs(tx, player);
  await recordEvent(tx, services, "player.loggedIn", {});
  return issueLogin(tx, player, services.clock(), identityId);
}

/**
 * Attempts are counted by what was typed. One count for a username and its e-mail address would reveal that they belong
 * together. The player's own browsers are counted apart, so that no one else can use up their tries.
 */
function attemptOf({ network, lastPlayerId }: Visitor, login: string, playerId: number | undefined): Attempt {
  return { account: `${lastPlayerId === playerId ? "own " : ""}login ${identityKey(login)}`, sender: network };
}

export async function logIn(scope: Scope, visitor: Visitor, input: z.input<typeof credentials>): Promise<Login> {
  const { login, password } = parseInput(credentials, input);
  const { db, rateLimits } = scope;
  const found = await db.client.player.findUnique({ where: whereLogin(login) });
  const id = found?.id;
  // A network from which many guesses come is not shut out, since members may share it. It gets fewer tries.
  const isSuspect =
    visitor.lastPlayerId !== id &&
    (await rateLimits.remaining(PLAYER_BUDGETS.wrongLoginsFromAddress, visitor.network)) === 0;
  const attempt = { ...attemptOf(visitor, login, id), points: isSuspect ? SUSPECT_POINTS : 1 };
  const verifiedHash = await verifyPassword(scope, id, password, attempt);
  if (!found || verifiedHash === null) {
    await rateLimits.count(PLAYER_BUDGETS.wrongLoginsFromAddress, visitor.network);
    throw wrongCredentials();
  }

  return inRequestTransaction(scope, async (tx) => {
    const player = await lockRow(tx, "players", found.id, "NO KEY UPDATE");
    if (!player || !(await isStillPassword(tx, player.id, verifiedHash))) throw wrongCredentials();
    return logInUnlessSuspended(tx, scope, player);
  });
}

export async function resetLoginAttempts(
  scope: Scope,
  visitor: Visitor,
  { id, username, email }: Player,
): Promise<void> {
  for (const login of [username, email]) await resetPasswordAttempts(scope, attemptOf(visitor, login, id));
}
