import { conflict, type Refusal } from "../../common/errors.ts";
import { identityKey } from "../../common/fold.ts";
import type { Prisma } from "../../db/generated/client.ts";
import type { Transaction } from "../../db/transaction.ts";
import type { Services } from "../core/services.ts";
import { lockCommunity } from "./community.ts";

// Anyone can type an address, so several accounts may have the same one until one of them verifies it. Only the one
// that holds its `emailKey` logs in with it: the first to give it, and then the one that verifies it.

const IS_VERIFIED = { mailbox: { isVerified: true } };

function addressTaken(): Refusal {
  return conflict("DUPLICATE", "An account with that e-mail address exists already.", "email");
}

/** Matches the players whose address no one else may give. Where e-mail is off, each is taken at their word. */
export function ownsAddress({ mailer }: Services): Prisma.PlayerWhereInput {
  return mailer ? IS_VERIFIED : {};
}

/** Returns the key with which a player who gives this address logs in, or null while another account has that. */
export async function emailKeyFor(
  tx: Transaction,
  services: Services,
  { id, email }: { id?: number; email: string },
): Promise<string | null> {
  await lockCommunity(tx);
  const emailKey = identityKey(email);
  const others = { emailKey, ...(id !== undefined && { id: { not: id } }) };
  if ((await tx.player.count({ where: others })) === 0) return emailKey;
  if ((await tx.player.count({ where: { ...others, ...ownsAddress(services) } })) > 0) throw addressTaken();
  return null;
}

/** Makes the player the one who logs in with the address that they have just proved. */
export async function claimAddress(tx: Transaction, id: number): Promise<void> {
  await lockCommunity(tx);
  const emailKey = identityKey((await tx.player.findUniqueOrThrow({ where: { id } })).email);
  const others = { emailKey, id: { not: id } };
  if ((await tx.player.count({ where: { ...others, ...IS_VERIFIED } })) > 0) throw addressTaken();
  await tx.player.updateMany({ where: others, data: { emailKey: null } });
  await tx.player.updateMany({ where: { id, emailKey: null }, data: { emailKey } });
  await tx.invitation.deleteMany({ where: { emailKey } });
}
