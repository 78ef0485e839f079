import { hash, verify } from "@node-rs/argon2";
import { badInput } from "../../common/errors.ts";
import { randomSecret } from "../../common/secrets.ts";
import type { Transaction } from "../../db/database.ts";
import type { LockMode } from "../core/locks.sql.ts";
import type { Player } from "../core/player.ts";
import { actorOf, type Scope } from "../core/scope.ts";
import { inPlayerTransaction } from "../core/transactions.ts";

/** argon2id is the library's default algorithm. */
const ARGON2_COST = { memoryCost: 19 * 1024, timeCost: 2, parallelism: 1 };

/** Far beyond any password, however it was typed. Normalising a longer one could take seconds. */
const MAX_TYPED_LENGTH = 2048;

let decoyHash: Promise<string> | undefined;

/** Normalised, so that the same password typed on another keyboard still matches. */
export function hashPassword(password: string): Promise<string> {
  return hash(password.normalize("NFKC"), ARGON2_COST);
}

const attemptsInProgress = new Map<string, Promise<unknown>>();

/**
 * The stored hash if the password is right, or else null. An unknown player takes as long as a real one.
 * Attempts on one budget go in turn, so that many right passwords at once do not look like guesses.
 */
export function verifyPassword(
  scope: Scope,
  playerId: number,
  password: string,
  budgetKey: string,
): Promise<string | null> {
  const next = (): Promise<string | null> => attempt(scope, playerId, password, budgetKey);
  const turn = (attemptsInProgress.get(budgetKey) ?? Promise.resolve()).then(next, next);
  attemptsInProgress.set(budgetKey, turn);
  return turn.finally(() => attemptsInProgress.get(budgetKey) === turn && attemptsInProgress.delete(budgetKey));
}

async function attempt(scope: Scope, playerId: number, password: string, budgetKey: string): Promise<string | null> {
  // The small budget is the sender's own, so that a stranger's guesses do not lock the player out.
  await scope.rateLimits.spend("passwordsFromSender", senderKey(scope, budgetKey));
  await scope.rateLimits.spend("passwordsForAccount", budgetKey);
  if (password.length > MAX_TYPED_LENGTH) return null;
  const stored = await scope.db.client.password.findUnique({ where: { playerId } });
  const decoy = await (decoyHash ??= hashPassword(randomSecret()));
  if (!(await verify(stored?.hash ?? decoy, password.normalize("NFKC"))) || !stored) return null;
  await forgiveAttempts(scope, budgetKey);
  return stored.hash;
}

/** A player who confirms an action is one sender wherever they are. Anyone may try to log in, so that goes by address. */
function senderKey({ address }: Scope, budgetKey: string): string {
  return budgetKey.startsWith("login ") ? `${address} ${budgetKey}` : budgetKey;
}

export async function forgiveAttempts(scope: Scope, budgetKey: string): Promise<void> {
  await scope.rateLimits.reset("passwordsFromSender", senderKey(scope, budgetKey));
  await scope.rateLimits.reset("passwordsForAccount", budgetKey);
}

/** Hashing is too slow for a transaction, so the transaction checks that the password has not changed since. */
export async function isStillPassword(tx: Transaction, playerId: number, verifiedHash: string): Promise<boolean> {
  return (await tx.password.count({ where: { playerId, hash: verifiedHash } })) === 1;
}

/** Like `act`, for what a stolen token alone must not be able to do. */
export async function inTransactionWithPassword<Result>(
  scope: Scope,
  proof: { field: string; password: string; mode?: LockMode },
  work: (tx: Transaction, actor: Player) => Promise<Result>,
): Promise<Result> {
  const wrongPassword = badInput(proof.field, "is not your password");
  const { id } = actorOf(scope);
  // A budget apart from logging in, so that a stranger's guesses cannot stop a player from changing the password.
  const verifiedHash = await verifyPassword(scope, id, proof.password, `player ${id}`);
  if (verifiedHash === null) throw wrongPassword;
  const checked = async (tx: Transaction, actor: Player): Promise<Result> => {
    if (!(await isStillPassword(tx, actor.id, verifiedHash))) throw wrongPassword;
    return work(tx, actor);
  };
  return inPlayerTransaction(scope, checked, proof.mode ?? "NO KEY UPDATE");
}
