import { DAY, plus } from "../../common/clock.ts";
import { digest } from "../../common/secrets.ts";
import { batchOf, sql } from "../../db/sql.ts";
import { alignRows, gathered } from "../core/batched.ts";
import { type Player, PLAYER_COLUMNS } from "../core/player.ts";
import { type Caller, type Services, uncharged } from "../core/scope.ts";
import { LOGIN_LIFETIME } from "./tokens.ts";

interface Holder extends Player {
  tokenId: number;
  tokenHash: string;
  isReadOnly: boolean;
  expiresAt: Date | null;
}

const holderOf = gathered<string, Holder | null>(async ({ db }, hashes) => {
  const rows = await db.query<Holder>(sql`
    SELECT ${PLAYER_COLUMNS}, t.id AS "tokenId", t.hash AS "tokenHash", t."isReadOnly", t."expiresAt"
    FROM tokens t JOIN players p ON p.id = t."playerId" WHERE t.hash = ANY(${batchOf(hashes, "text")})`);
  return alignRows(hashes, rows, (row) => row.tokenHash);
});

/** Whose token this is, or null if it is wrong, expired or revoked. */
export function authenticate(services: Services, secret: string): Promise<Caller | null> {
  return callerByHash(services, digest(secret));
}

export async function callerByHash(services: Services, hash: string): Promise<Caller | null> {
  const own = uncharged(services);
  const holder = await holderOf(own, hash);
  if (!holder) return null;
  const { tokenId: id, tokenHash: _, isReadOnly, expiresAt, ...player } = holder;
  if (expiresAt) {
    const now = own.clock();
    if (expiresAt <= now) return null;
    // A use is noted at most daily, so that reading does not write.
    const renewed = plus(now, LOGIN_LIFETIME);
    if (renewed >= plus(expiresAt, DAY))
      await own.db.client.token.updateMany({ where: { id }, data: { expiresAt: renewed } });
  }
  return { player, token: { id, hash, isReadOnly } };
}
