import { uniq, without } from "es-toolkit";
import { badInput, forbidden } from "../../common/errors.ts";
import { randomSecret } from "../../common/secrets.ts";
import type { Mailbox } from "../../db/generated/client.ts";
import type { Transaction } from "../../db/transaction.ts";
import { API_BUDGETS } from "../core/rate-limits.ts";
import { recordEvent } from "../core/record-event.ts";
import { addressSender, type Scope } from "../core/scope.ts";
import type { Services } from "../core/services.ts";
import { inPlayerTransaction, inRequestTransaction } from "../core/transactions.ts";
import { defaultEmailKinds, readAccount, type Account } from "./account-overview.ts";
import { claimAddress } from "./address-owner.ts";
import { findEmailCode } from "./email-codes.ts";

/** This is what a small query costs. */
const UNSUBSCRIBE_COST = 500;

/** `identityKey` is too lenient here, since `straße@` and `strasse@` can be two inboxes. */
export function isSameInbox(one: string, other: string): boolean {
  return one.toLowerCase() === other.toLowerCase();
}

async function changeMailbox(
  tx: Transaction,
  services: Services,
  playerId: number,
  update: Partial<Mailbox>,
): Promise<void> {
  const create = { playerId, kinds: defaultEmailKinds(services), unsubscribeKey: randomSecret(18), ...update };
  await tx.mailbox.upsert({ where: { playerId }, create, update });
}

export async function isEmailVerified(tx: Transaction, playerId: number): Promise<boolean> {
  return (await tx.mailbox.count({ where: { playerId, isVerified: true } })) > 0;
}

export async function markEmailVerified(tx: Transaction, services: Services, playerId: number): Promise<void> {
  await claimAddress(tx, playerId);
  await changeMailbox(tx, services, playerId, { isVerified: true });
  await tx.emailCode.deleteMany({ where: { playerId, purpose: "VERIFY" } });
}

/** Ends every link that was sent to the player's former address. */
export async function forgetInbox(tx: Transaction, services: Services, playerId: number): Promise<void> {
  await changeMailbox(tx, services, playerId, { isVerified: false, unsubscribeKey: randomSecret(18) });
  await tx.emailCode.deleteMany({ where: { playerId } });
}

/** The code shows only who reads the mail. After a slip in the address, that is a stranger. */
export function verifyEmail(scope: Scope, code: string): Promise<boolean> {
  return inPlayerTransaction(
    scope,
    async (tx, actor) => {
      const found = await findEmailCode(tx, "VERIFY", code, scope.clock());
      if (!found) throw badInput("code", "is wrong, used or expired. Ask for a new one", "WRONG_CODE");
      if (found.playerId !== actor.id)
        throw forbidden("OTHER_ACCOUNT", "That link is for another account. Log in as the one that the e-mail names.");
      await markEmailVerified(tx, scope, actor.id);
      await recordEvent(tx, scope, "email.verified", {});
      return true;
    },
    "NO KEY UPDATE",
  );
}

export function setEmailKinds(scope: Scope, kinds: string[]): Promise<Account> {
  return inPlayerTransaction(scope, async (tx, { id }) => {
    await changeMailbox(tx, scope, id, { kinds: uniq(kinds) });
    await recordEvent(tx, scope, "emailKinds.changed", { playerId: id });
    return readAccount(tx, scope, id);
  });
}

/** Stops one kind of notification by e-mail, or all, and returns whether the key was known. */
export async function unsubscribe(scope: Scope, unsubscribeKey: string, kind: string | null): Promise<boolean> {
  await scope.rateLimits.spend(API_BUDGETS.requests, addressSender(scope.address), UNSUBSCRIBE_COST);
  if (!/^[\w-]+$/.test(unsubscribeKey)) return false;
  return inRequestTransaction(scope, async (tx) => {
    const mailbox = await tx.mailbox.findUnique({ where: { unsubscribeKey } });
    if (!mailbox) return false;
    await tx.mailbox.updateMany({
      where: { unsubscribeKey },
      data: { kinds: kind ? without(mailbox.kinds, kind) : [] },
    });
    await recordEvent(tx, scope, "emailKinds.changed", { playerId: mailbox.playerId });
    return true;
  });
}
