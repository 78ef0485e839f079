import { hash, verify } from "@node-rs/argon2";
import { digest, randomSecret } from "../../common/secrets.ts";
import type { Transaction } from "../../db/transaction.ts";
import type { Scope } from "../core/scope.ts";
import { PLAYER_BUDGETS } from "./player-budgets.ts";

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

/** Says whose tries at a password are counted together. */
export interface Attempt {
  /** All senders share the larger limit of this key. */
  account: string;
  /** The smaller limit counts each sender apart, so that a stranger's guesses do not lock the player out. */
  sender: string;
  /** A try takes this many points of the smaller limit. */
  points?: number;
}

const attemptsInProgress = new Map<string, Promise<unknown>>();

/**
 * Returns the stored hash if the password is right, or else null. An unknown player takes as long as a real one.
 * Attempts at one account run in sequence, so that many right passwords at once do not count as guesses.
 */
export function verifyPassword(
  scope: Scope,
  playerId: number | undefined,
  password: string,
  attempt: Attempt,
): Promise<string | null> {
  const { account } = attempt;
  const next = (): Promise<string | null> => checkPassword(scope, playerId, password, attempt);
  const turn = (attemptsInProgress.get(account) ?? Promise.resolve()).then(next, next);
  attemptsInProgress.set(account, turn);
  return turn.finally(() => attemptsInProgress.get(account) === turn && attemptsInProgress.delete(account));
}

async function checkPassword(
  scope: Scope,
  playerId: number | undefined,
  password: string,
  attempt: Attempt,
): Promise<string | null> {
  await scope.rateLimits.spend(
    PLAYER_BUDGETS.passwordsFromSender,
    `${attempt.sender} ${attempt.account}`,
    attempt.points,
  );
  await scope.rateLimits.spend(PLAYER_BUDGETS.passwordsForAccount, attempt.account);
  if (password.length > MAX_TYPED_LENGTH) return null;
  const stored = await scope.db.client.password.findFirst({ where: { playerId: { in: playerId ? [playerId] : [] } } });
  const decoy = await (decoyHash ??= hashPassword(randomSecret()));
  if (!(await verify(stored?.hash ?? decoy, password.normalize("NFKC"))) || !stored) return null;
  await resetPasswordAttempts(scope, attempt);
  return stored.hash;
}

export async function resetPasswordAttempts(scope: Scope, { account, sender }: Attempt): Promise<void> {
  await scope.rateLimits.reset(PLAYER_BUDGETS.passwordsFromSender, `${sender} ${account}`);
  await scope.rateLimits.reset(PLAYER_BUDGETS.passwordsForAccount, account);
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
