import { uniq } from "es-toolkit";
import { badInput } from "../../common/errors.ts";
import { randomSecret } from "../../common/secrets.ts";
import type { Transaction } from "../../db/database.ts";
import type { Identity, Mailbox, NotificationKind } from "../../db/generated/client.ts";
import type { Player } from "../core/player.ts";
import { addressSender, type Scope } from "../core/scope.ts";
import { inPlayerTransaction, lockRow } from "../core/transactions.ts";
import { type Account, readAccount } from "./account-overview.ts";
import { findEmailCode } from "./email-codes.ts";
import { DEFAULT_EMAIL_KINDS } from "./player-fields.ts";

/** This is what a small query costs. */
const UNSUBSCRIBE_COST = 500;

/** `identityKey` is too lenient here, since `straße@` and `strasse@` can be two inboxes. */
export function isSameInbox(one: string, other: string): boolean {
  return one.toLowerCase() === other.toLowerCase();
}

async function changeMailbox(tx: Transaction, playerId: number, update: Partial<Mailbox>): Promise<void> {
  const create = { playerId, kinds: DEFAULT_EMAIL_KINDS, unsubscribeKey: randomSecret(18), ...update };
  await tx.mailbox.upsert({ where: { playerId }, create, update });
}

export async function isEmailVerified(tx: Transaction, playerId: number): Promise<boolean> {
  return (await tx.mailbox.count({ where: { playerId, isVerified: true } })) > 0;
}

export async function markEmailVerified(tx: Transaction, playerId: number): Promise<void> {
  await changeMailbox(tx, playerId, { isVerified: true });
  await tx.emailCode.deleteMany({ where: { playerId, purpose: "VERIFY" } });
}

/**
 * A reset unlinks these. Whoever broke into the account, or signed up with an address that was not theirs, could
 * otherwise stay in it.
 */
export async function unprovenIdentities(tx: Transaction, { id, email }: Player): Promise<Identity[]> {
  const identities = await tx.identity.findMany({ where: { playerId: id }, orderBy: { id: "asc" } });
  return identities.filter(({ provenEmail }) => !isSameInbox(provenEmail ?? "", email));
}

/** Ends every link that was sent to the player's former address. */
export async function forgetInbox(tx: Transaction, playerId: number): Promise<void> {
  await changeMailbox(tx, playerId, { isVerified: false, unsubscribeKey: randomSecret(18) });
  await tx.emailCode.deleteMany({ where: { playerId } });
}

export async function verifyEmail(scope: Scope, code: string): Promise<boolean> {
  await scope.rateLimits.spend("loginsFromAddress", scope.address);
  return scope.db.transaction(async (tx) => {
    const find = (): Promise<{ playerId: number | null } | null> => findEmailCode(tx, "VERIFY", code, scope.clock());
    const player = await lockRow(tx, "players", (await find())?.playerId ?? 0, "NO KEY UPDATE");
    // The address may have changed while this waited for the lock.
    if (!player || !(await find())) throw badInput("code", "is wrong, used or expired. Ask for a new one");
    await markEmailVerified(tx, player.id);
    return true;
  });
}

export function setEmailKinds(scope: Scope, kinds: NotificationKind[]): Promise<Account> {
  return inPlayerTransaction(scope, async (tx, { id }) => {
    await changeMailbox(tx, id, { kinds: uniq(kinds) });
    return readAccount(tx, id);
  });
}

/** Stops all notifications by e-mail, and returns whether the key was known. */
export async function unsubscribe({ db, rateLimits, address }: Scope, unsubscribeKey: string): Promise<boolean> {
  await rateLimits.spend("requests", addressSender(address), UNSUBSCRIBE_COST);
  if (!/^[\w-]+$/.test(unsubscribeKey)) return false;
  return (await db.client.mailbox.updateMany({ where: { unsubscribeKey }, data: { kinds: [] } })).count > 0;
}
