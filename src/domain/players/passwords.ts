import { hash, verify } from "@node-rs/argon2";
import { digest, randomSecret } from "../../common/secrets.ts";
import type { Transaction } from "../../db/database.ts";
import type { Scope } from "../core/scope.ts";

/** argon2id is the library's default algorithm. */
const ARGON2_COST = { memoryCost: 19 * 1024, timeCost: 2, parallelism: 1 };

/** No valid password is this long in any Unicode form, and normalising a longer text could take seconds. */
const MAX_TYPED_LENGTH = 2048;

let decoyHash: Promise<string> | undefined;

/** The password is normalised, so that it still matches when typed on another keyboard. */
export function hashPassword(password: string): Promise<string> {
  return hash(password.normalize("NFKC"), ARGON2_COST);
}

/** Hashes a text that may hold a password. Unlike `hashPassword`, it gives the same result each time. */
export function slowDigest(text: string, salt: string): Promise<string> {
  return hash(digest(text), { ...ARGON2_COST, salt: Buffer.from(digest(salt)) });
}

const attemptsInProgress = new Map<string, Promise<unknown>>();

/**
 * Returns the stored hash if the password is right, or else null. An unknown player takes as long as a real one.
 * Attempts with one key run in sequence, so that many right passwords at once do not count as guesses.
 */
export function verifyPassword(
  scope: Scope,
  playerId: number,
  password: string,
  budgetKey: string,
): Promise<string | null> {
  const next = (): Promise<string | null> => checkPassword(scope, playerId, password, budgetKey);
  const turn = (attemptsInProgress.get(budgetKey) ?? Promise.resolve()).then(next, next);
  attemptsInProgress.set(budgetKey, turn);
  return turn.finally(() => attemptsInProgress.get(budgetKey) === turn && attemptsInProgress.delete(budgetKey));
}

async function checkPassword(
  scope: Scope,
  playerId: number,
  password: string,
  budgetKey: string,
): Promise<string | null> {
  // The smaller limit counts each sender apart, so that a stranger's guesses do not lock the player out.
  await scope.rateLimits.spend("passwordsFromSender", senderKey(scope, budgetKey));
  await scope.rateLimits.spend("passwordsForAccount", budgetKey);
  if (password.length > MAX_TYPED_LENGTH) return null;
  const stored = await scope.db.client.password.findUnique({ where: { playerId } });
  const decoy = await (decoyHash ??= hashPassword(randomSecret()));
  if (!(await verify(stored?.hash ?? decoy, password.normalize("NFKC"))) || !stored) return null;
  await resetPasswordAttempts(scope, budgetKey);
  return stored.hash;
}

/** Anyone may try to log in, so logins are counted by address. A logged-in player is counted as themselves. */
function senderKey({ address }: Scope, budgetKey: string): string {
  return budgetKey.startsWith("login ") ? `${address} ${budgetKey}` : budgetKey;
}

export async function resetPasswordAttempts(scope: Scope, budgetKey: string): Promise<void> {
  await scope.rateLimits.reset("passwordsFromSender", senderKey(scope, budgetKey));
  await scope.rateLimits.reset("passwordsForAccount", budgetKey);
}

/** Hashing is too slow for a transaction, so the transaction checks that the password has not changed since. */
export async function isStillPassword(tx: Transaction, playerId: number, verifiedHash: string): Promise<boolean> {
  return (await tx.password.count({ where: { playerId, hash: verifiedHash } })) === 1;
}

/** This also ends every code with which another password could be set. */
export async function storePassword(tx: Transaction, playerId: number, hash: string): Promise<void> {
  await tx.password.upsert({ where: { playerId }, create: { playerId, hash }, update: { hash } });
  await revokeResetCodes(tx, playerId);
}

export async function revokeResetCodes(tx: Transaction, playerId: number): Promise<void> {
  await tx.passwordReset.deleteMany({ where: { playerId } });
  await tx.emailCode.deleteMany({ where: { playerId, purpose: "RESET" } });
}
