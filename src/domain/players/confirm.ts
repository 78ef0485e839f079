import { MINUTE, plus } from "../../common/clock.ts";
import { badInput, forbidden } from "../../common/errors.ts";
import type { Transaction } from "../../db/transaction.ts";
import type { LockMode } from "../core/locks.sql.ts";
import type { Player } from "../core/player.ts";
import { actorOf, playerSender, type Scope } from "../core/scope.ts";
import { inPlayerTransaction } from "../core/transactions.ts";
import { isStillPassword, verifyPassword } from "./passwords.ts";

const FRESH_MINUTES = 10;

interface Proof {
  /** A refusal names the password by this. */
  field: string;
  password: string | null | undefined;
  /** A fresh login is enough even for a player who has a password. */
  acceptsFreshLogin?: boolean;
  mode?: LockMode;
}

async function isFreshLogin(tx: Transaction, { caller, clock }: Scope): Promise<boolean> {
  const createdAt = { gt: plus(clock(), -FRESH_MINUTES * MINUTE) };
  return !!caller?.token && (await tx.token.count({ where: { id: caller.token.id, name: null, createdAt } })) > 0;
}

/**
 * Does what `inPlayerTransaction` does, for actions that a stolen token must not allow. The player gives their password,
 * or if they have none, must have just logged in.
 */
export async function inConfirmedTransaction<Result>(
  scope: Scope,
  { field, password, acceptsFreshLogin = false, mode = "NO KEY UPDATE" }: Proof,
  work: (tx: Transaction, actor: Player) => Promise<Result>,
): Promise<Result> {
  const { id } = actorOf(scope);
  // These attempts are counted apart from logins, so that a stranger's guesses cannot block a change of password.
  const attempt = { account: playerSender(id), sender: "self" };
  const verifiedHash = password ? await verifyPassword(scope, id, password, attempt) : null;

  async function confirm(tx: Transaction): Promise<void> {
    if (verifiedHash !== null && (await isStillPassword(tx, id, verifiedHash))) return;
    const hasPassword = (await tx.password.count({ where: { playerId: id } })) > 0;
    if (hasPassword && password) throw badInput(field, "is wrong", "WRONG_PASSWORD");
    if ((acceptsFreshLogin || !hasPassword) && (await isFreshLogin(tx, scope))) return;
    if (hasPassword) throw badInput(field, "must be given", "REQUIRED");
    throw forbidden("LOGIN_TOO_OLD", `That needs a login of the last ${FRESH_MINUTES} minutes. Sign in again first.`);
  }
  return inPlayerTransaction(scope, (tx, actor) => confirm(tx).then(() => work(tx, actor)), mode);
}
