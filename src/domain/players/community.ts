import { VERSION } from "../../common/package.ts";
import { randomSecret } from "../../common/secrets.ts";
import type { Transaction } from "../../db/database.ts";
import type { Community } from "../../db/generated/client.ts";
import { queryIn } from "../../db/run-sql.ts";
import { selectAndLockCommunity } from "../core/locks.sql.ts";
import type { Services, Settings } from "../core/services.ts";

export interface About extends Pick<Settings, "name" | "contactEmail" | "links" | "timeZone" | "hasPublicSchedule"> {
  version: string;
  sendsEmail: boolean;
}

export function about({ settings, mailer }: Services): About {
  const { name, contactEmail, links, timeZone, hasPublicSchedule } = settings;
  return { name, contactEmail, links, timeZone, hasPublicSchedule, version: VERSION, sendsEmail: mailer !== null };
}

export async function hasPlayers(tx: Transaction): Promise<boolean> {
  return (await tx.player.findFirst({ select: { id: true } })) !== null;
}

export async function signUpNeedsCode({ db, settings }: Services): Promise<boolean> {
  return settings.signUpCode !== null || (settings.isExposed && !(await hasPlayers(db.client)));
}

/**
 * Every change to who is an admin takes this lock, so that there is one first admin and never none. So does taking a
 * username, so that no two new ones look alike.
 */
export async function lockCommunity(tx: Transaction): Promise<Community> {
  const [community] = await queryIn(tx, selectAndLockCommunity());
  return community as Community;
}

/** Returns the code that the first sign-up needs, or null. It is stored, so that all servers agree on it. */
export function prepareSetupCode({ db, settings }: Services): Promise<string | null> {
  return db.transaction(async (tx) => {
    const community = await lockCommunity(tx);
    if (!settings.isExposed || (await hasPlayers(tx))) return null;
    const setupCode = community.setupCode ?? randomSecret(12);
    await tx.community.updateMany({ data: { setupCode } });
    return setupCode;
  });
}
