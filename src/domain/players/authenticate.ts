import { DAY, plus } from "../../common/clock.ts";
import type { Caller } from "../core/scope.ts";
import { withoutSender, type Services } from "../core/services.ts";
import { playerByTokenHash } from "./players.loaders.ts";
import type { PlayerWithToken } from "./players.sql.ts";
import { noteUse } from "./token-uses.ts";
import { LOGIN_LIFETIME } from "./tokens.ts";

/** Returns the token's player, or null if the token is wrong, expired or revoked. */
export async function callerByTokenHash(services: Services, hash: string): Promise<Caller | null> {
  const found = await playerByTokenHash(withoutSender(services), hash);
  return found && callerOfToken(services, found);
}

export async function callerOfToken(services: Services, found: PlayerWithToken): Promise<Caller | null> {
  const { tokenId: id, tokenHash: hash, tokenName, isReadOnly, expiresAt, ...player } = found;
  if (expiresAt) {
    const now = services.clock();
    if (expiresAt <= now) return null;
    // A login is renewed at most once a day, so that reads do not turn into writes.
    const renewed = plus(now, LOGIN_LIFETIME);
    if (tokenName === null && renewed >= plus(expiresAt, DAY))
      await withoutSender(services).db.client.token.updateMany({ where: { id }, data: { expiresAt: renewed } });
  }
  noteUse(services, id);
  return { player, token: { id, hash, isReadOnly } };
}
