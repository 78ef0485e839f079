import { sql, type Expression, type RawBuilder } from "kysely";
import type { IdempotencyRecord } from "../../db/generated/client.ts";
import { compileOnce, keyArray, kysely } from "../../db/sql.ts";
import { selectPlayersWithTokens, type PlayerWithToken } from "../players/players.sql.ts";

/** `expiresAt` is JSON's text. */
export type StoredRecord = Pick<IdempotencyRecord, "part" | "fingerprint" | "outcome"> & { expiresAt: string };

type WithRecords = PlayerWithToken & { keyHash: string; records: StoredRecord[] };

function recordsOf(playerId: Expression<number>, keyHash: Expression<string>): RawBuilder<StoredRecord[]> {
  const rows = kysely
    .selectFrom("idempotency_records")
    .select(["part", "fingerprint", "outcome", "expiresAt"])
    .where("playerId", "=", playerId)
    .where("keyHash", "=", keyHash);
  return sql`(SELECT coalesce(json_agg(record), '[]') FROM ${rows} record)`;
}

export const selectRecords = compileOnce<{ playerId: number; keyHash: string }, { records: StoredRecord[] }>(
  ({ playerId, keyHash }) => kysely.selectNoFrom(recordsOf(playerId, keyHash).as("records")),
);

/** Selects each token's player, and what they have stored under the key beside it. */
export const selectPlayersWithRecords = compileOnce<Record<"tokenHashes" | "keyHashes", string[]>, WithRecords>(
  ({ tokenHashes, keyHashes }) => {
    const sent = sql<{
      token: string;
      key: string;
    }>`unnest(${keyArray(tokenHashes, "text")}, ${keyArray(keyHashes, "text")})`;
    return selectPlayersWithTokens
      .innerJoin(sent.as<"sent">(sql`sent(token, key)`), "sent.token", "tokens.hash")
      .select(({ ref }) => ["sent.key as keyHash", recordsOf(ref("players.id"), ref("sent.key")).as("records")]);
  },
);

export type NewRecords = Omit<IdempotencyRecord, "part" | "outcome"> & { parts: string[]; outcomes: string[] };

/** Inserts nothing if the account is gone. It fails if a part has a record, and waits for one that is being written. */
export const insertRecords = compileOnce<NewRecords, unknown>(
  ({ playerId, keyHash, fingerprint, expiresAt, parts, outcomes }) => sql`
    INSERT INTO idempotency_records ("playerId", "keyHash", fingerprint, "expiresAt", part, outcome)
    SELECT players.id, ${keyHash}, ${fingerprint}, ${expiresAt}, new.*
    FROM players, unnest(${keyArray(parts, "text")}, ${keyArray(outcomes, "text")}) new
    WHERE players.id = ${playerId} FOR KEY SHARE OF players`,
);

/**
 * Stores the replies of many requests, and returns those that were new. Without its reply, a repeat is answered from
 * the records of the fields. So this waits neither for the disk nor for an account that is being changed.
 */
export const insertReplies = compileOnce<{ json: string }, IdempotencyRecord>(
  ({ json }) => sql<IdempotencyRecord>`
    INSERT INTO idempotency_records
    SELECT new.* FROM json_populate_recordset(NULL::idempotency_records, ${json}::json) new,
      LATERAL (SELECT FROM players WHERE id = new."playerId" FOR KEY SHARE SKIP LOCKED) player
    WHERE set_config('synchronous_commit', 'off', true) = 'off'
    ON CONFLICT DO NOTHING RETURNING *`,
);
