import { badInput } from "../../common/errors.ts";
import { isSameSecret, randomSecret } from "../../common/secrets.ts";
import type { Community } from "../../db/generated/client.ts";
import { queryIn, type Transaction } from "../../db/transaction.ts";
import { selectAndLockCommunity } from "../core/locks.sql.ts";
import type { Scope } from "../core/scope.ts";
import type { Services } from "../core/services.ts";
import type { Visitor } from "./visitor.ts";

export async function hasPlayers(tx: Transaction): Promise<boolean> {
  return (await tx.player.findFirst({ select: { id: true } })) !== null;
}

/** The first sign-up makes an admin, so it is left open only to someone at the server's own machine. */
function maySkipSetupCode({ settings }: Services, { isLocal }: Visitor): boolean {
  return isLocal && !settings.isExposed;
}

export function isCode(given: string | null | undefined, expected: string | null): boolean {
  return !!given && expected !== null && isSameSecret(given, expected);
}

/** Guards what takes over an empty server: the first sign-up, and a restore. */
export function requireSetupCode(
  services: Services,
  visitor: Visitor,
  { setupCode }: Community,
  code: string | null | undefined,
): void {
  if (!isCode(code, setupCode) && !maySkipSetupCode(services, visitor))
    throw badInput("code", "must be the setup code that the server printed at start", "WRONG_CODE");
}

export async function isNewClub({ caller, db }: Scope): Promise<boolean> {
  return !caller && !(await hasPlayers(db.client));
}

export async function signUpNeedsCode(services: Services, visitor: Visitor): Promise<boolean> {
  if (["CODE", "INVITATION"].includes(services.settings.joinPolicy)) return true;
  return !maySkipSetupCode(services, visitor) && !(await hasPlayers(services.db.client));
}

/**
 * Every change to who is an admin takes this lock, so that there is one first admin and never none. So does taking a
 * username or an address, so that no two new names look alike and an address has one owner.
 */
export async function lockCommunity(tx: Transaction): Promise<Community> {
  const [community] = await queryIn(tx, selectAndLockCommunity());
  return community as Community;
}

/** Returns the setup code, or null once there is a player. It is stored, so that all servers agree on it. */
export function prepareSetupCode({ db }: Services): Promise<string | null> {
  return db.transaction(async (tx) => {
    const community = await lockCommunity(tx);
    if (await hasPlayers(tx)) return null;
    const setupCode = community.setupCode ?? randomSecret(12);
    await tx.community.updateMany({ data: { setupCode } });
    return setupCode;
  });
}
