import { DAY, plus } from "../../common/clock.ts";
import { badInput, conflict } from "../../common/errors.ts";
import { digest } from "../../common/secrets.ts";
import type { Transaction } from "../../db/database.ts";
import type { IdempotencyRecord } from "../../db/generated/client.ts";
import { queryIn } from "../../db/run-sql.ts";
import { actorOf, type Scope } from "../core/scope.ts";
import type { Feature } from "../core/services.ts";
import { slowDigest } from "../players/passwords.ts";
import { insertRecord } from "./idempotency.sql.ts";

const LIFETIME = DAY;
const MAX_KEY_LENGTH = 255;
const CLAIM = "claim";
const REPLY = "reply";

/** Names the record of one mutation field, or of an operation's whole reply. */
export function partOf(positionInBatch: number, field: number | typeof REPLY): string {
  return `${positionInBatch}.${field}`;
}

/** Reads and writes what is stored under one player's key. The first outcome of each part is the one that stays. */
export class KeyRecords {
  private outcomes = new Map<string, string>();

  private constructor(
    private readonly scope: Scope,
    private readonly shared: Omit<IdempotencyRecord, "part" | "outcome">,
  ) {}

  /** Binds the key to the request that has this text, or throws CONFLICT if it belongs to another. */
  static async claim(scope: Scope, key: string, text: string): Promise<KeyRecords> {
    if (key === "" || key.length > MAX_KEY_LENGTH)
      throw badInput("Idempotency-Key", `must have from 1 to ${MAX_KEY_LENGTH} characters`);
    const playerId = actorOf(scope).id;
    // A fast hash would let someone with a copy of the database guess a password that the request held.
    const fingerprint = /password/i.test(text) ? await slowDigest(text, `${playerId} ${key}`) : digest(key + text);
    const expiresAt = plus(scope.clock(), LIFETIME);
    const records = new KeyRecords(scope, { playerId, keyHash: digest(key), fingerprint, expiresAt });
    await records.reload();
    if (records.outcomes.size === 0) await records.storeOrFindEarlier(CLAIM, "");
    return records;
  }

  async reload(): Promise<void> {
    const { idempotencyRecord } = this.scope.db.client;
    const { playerId, keyHash, fingerprint } = this.shared;
    const rows = await idempotencyRecord.findMany({ where: { playerId, keyHash } });
    const now = this.scope.clock();
    const live = rows.filter(({ expiresAt }) => expiresAt > now);
    if (live.length < rows.length)
      await idempotencyRecord.deleteMany({ where: { playerId, keyHash, expiresAt: { lte: now } } });
    if (live.some((row) => row.fingerprint !== fingerprint))
      throw conflict("This Idempotency-Key was used for another request. Send a new key with each.", "Idempotency-Key");
    this.shared.expiresAt = live[0]?.expiresAt ?? this.shared.expiresAt;
    this.outcomes = new Map(live.map(({ part, outcome }) => [part, outcome]));
  }

  /** Returns the part's outcome as of the last `reload`. */
  outcomeOf(part: string): string | undefined {
    return this.outcomes.get(part);
  }

  /** Stores an outcome with its change. If another request has stored one first, it throws, which undoes the change. */
  async storeWithChange(tx: Transaction, part: string, outcome: string): Promise<void> {
    if ((await queryIn(tx, insertRecord({ ...this.shared, part, outcome }))).length > 0) return;
    const isAccountGone = (await tx.player.count({ where: { id: this.shared.playerId } })) === 0;
    if (!isAccountGone) throw conflict("Another request with this Idempotency-Key has just made the change.");
  }

  /** Stores an outcome by itself, and returns the one that another request has stored first, if any. */
  async storeOrFindEarlier(part: string, outcome: string): Promise<string | undefined> {
    if ((await this.scope.db.query(insertRecord({ ...this.shared, part, outcome }))).length > 0) return undefined;
    await this.reload();
    return this.outcomeOf(part);
  }
}

export const storedReplies: Feature = {
  listeners: {
    // Anyone's stored reply may name the player. Without it, a repeat is answered from the rows as they are then.
    "player.deleted": (tx) => tx.idempotencyRecord.deleteMany({ where: { part: { endsWith: REPLY } } }),
  },
};
