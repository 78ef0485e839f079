import { VERSION } from "../../common/package.ts";
import { randomSecret } from "../../common/secrets.ts";
import type { Community } from "../../db/generated/client.ts";
import { queryIn, type Transaction } from "../../db/transaction.ts";
import { selectAndLockCommunity } from "../core/locks.sql.ts";
import type { Services, Settings } from "../core/services.ts";
import type { Visitor } from "./visitor.ts";

export interface About extends Pick<
  Settings,
  "name" | "contactEmail" | "links" | "timeZone" | "hasPublicSchedule" | "onlyAdminsPostQuests"
> {
  version: string;
  sendsEmail: boolean;
}

export function about({ settings, mailer }: Services): About {
  const { name, contactEmail, links, timeZone, hasPublicSchedule, onlyAdminsPostQuests } = settings;
  return {
    name,
    contactEmail,
    links,
    timeZone,
    hasPublicSchedule,
    onlyAdminsPostQuests,
    version: VERSION,
    sendsEmail: mailer !== null,
  };
}

export async function hasPlayers(tx: Transaction): Promise<boolean> {
  return (await tx.player.findFirst({ select: { id: true } })) !== null;
}

export async function readBrowserSecret({ db }: Services): Promise<string> {
  return (await db.client.community.findFirstOrThrow()).browserSecret;
}

/** The first sign-up makes an admin, so it is left open only to someone at the server's own machine. */
export function maySkipSetupCode({ settings }: Services, { isLocal }: Visitor): boolean {
  return isLocal && !settings.isExposed;
}

export async function signUpNeedsCode(services: Services, visitor: Visitor): Promise<boolean> {
  if (services.settings.signUpCode !== null) return true;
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
