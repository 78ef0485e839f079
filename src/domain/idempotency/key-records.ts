import { DAY, plus } from "../../common/clock.ts";
import { badInput, conflict } from "../../common/errors.ts";
import { digest } from "../../common/secrets.ts";
import { violatedConstraint } from "../../db/failures.ts";
import type { IdempotencyRecord } from "../../db/generated/client.ts";
import type { Query } from "../../db/sql.ts";
import { openTransactionOf, writeAtCommit, type Transaction } from "../../db/transaction.ts";
import { alignRows, batchAcrossRequests } from "../core/batching.ts";
import type { Listeners } from "../core/feature.ts";
import { actorOf, type Scope } from "../core/scope.ts";
import { slowDigest } from "../players/passwords.ts";
import { insertRecords, insertReplies, selectRecords, type StoredRecord } from "./idempotency.sql.ts";

const LIFETIME = DAY;
const MAX_KEY_LENGTH = 255;
const CLAIM = "claim";
const REPLY = "reply";

/** Names the record of one mutation field, or of an operation's whole reply. */
export function partOf(positionInBatch: number, field: number | typeof REPLY): string {
  return `${positionInBatch}.${field}`;
}

/** Tells whether a write failed because another request with its key had stored a record first. */
export function isLostRace(error: unknown): boolean {
  return violatedConstraint(error) === "idempotency_records_pkey";
}

const identify = ({ playerId, keyHash, part }: IdempotencyRecord): string => `${playerId} ${keyHash} ${part}`;

const storeReplies = batchAcrossRequests(
  async ({ db }, replies: IdempotencyRecord[]) =>
    alignRows(replies.map(identify), await db.query(insertReplies({ json: JSON.stringify(replies) })), identify),
  { identify },
);

/**
 * Reads and writes what is stored under one player's key. The first outcome of each part is the one that stays. The
 * first write also stores the claim, which binds the key to its request.
 */
export class KeyRecords {
  private outcomes = new Map<string, string>();
  private isOfAnotherRequest = false;

  private constructor(
    private readonly scope: Scope,
    private readonly shared: Omit<IdempotencyRecord, "part" | "outcome">,
  ) {}

  /** `stored` holds the key's records. It throws CONFLICT if they are of a request with another text. */
  static async open(scope: Scope, key: string, text: string, stored: StoredRecord[]): Promise<KeyRecords> {
    if (key === "" || key.length > MAX_KEY_LENGTH)
      throw badInput("Idempotency-Key", `must have from 1 to ${MAX_KEY_LENGTH} characters`);
    const playerId = actorOf(scope).id;
    // A fast hash would let someone with a copy of the database guess a password that the request held.
    const fingerprint = /password/i.test(text) ? await slowDigest(text, `${playerId} ${key}`) : digest(key + text);
    const expiresAt = plus(scope.clock(), LIFETIME);
    const records = new KeyRecords(scope, { playerId, keyHash: digest(key), fingerprint, expiresAt });
    await records.accept(stored);
    return records;
  }

  async reload(): Promise<void> {
    await this.accept((await this.scope.db.query(selectRecords(this.shared)))[0]?.records ?? []);
  }

  /** Another request may take the key at any time until this one has stored its first record. */
  refuseIfTaken(): void {
    if (this.isOfAnotherRequest)
      throw conflict(
        "KEY_REUSED",
        "This Idempotency-Key was used for another request. Send a new key with each.",
        "Idempotency-Key",
      );
  }

  /** Returns the part's outcome as of the last read or write. */
  outcomeOf(part: string): string | undefined {
    return this.outcomes.get(part);
  }

  /** Stores an outcome with its change. If another request has stored one first, the commit fails with a lost race. */
  storeWithChange(tx: Transaction, part: string, outcome: string): void {
    writeAtCommit(tx, this.insert(part, outcome));
    openTransactionOf(tx).callbacks.push(() => this.noteStored(part, outcome));
  }

  /** Stores an outcome by itself, and returns the one that another request has stored first, if any. */
  async storeOrFindEarlier(part: string, outcome: string): Promise<string | undefined> {
    while (!this.outcomes.has(part)) {
      try {
        await this.scope.db.query(this.insert(part, outcome));
        this.noteStored(part, outcome);
        return undefined;
      } catch (error) {
        if (!isLostRace(error)) throw error;
        await this.reload();
      }
    }
    return this.outcomeOf(part);
  }

  /** Stores a reply under a key that is claimed, and returns the one that stays. */
  async storeReply(part: string, outcome: string): Promise<string> {
    const stored = await storeReplies(this.scope, { ...this.shared, part, outcome });
    if (!stored) await this.reload();
    return stored?.outcome ?? this.outcomeOf(part) ?? outcome;
  }

  /** Binds the key to its request, if no outcome has done so. */
  async claim(): Promise<void> {
    await this.storeOrFindEarlier(CLAIM, "");
  }

  private insert(part: string, outcome: string): Query<unknown> {
    const rows = { ...(!this.outcomes.has(CLAIM) && { [CLAIM]: "" }), [part]: outcome };

    return insertRecords({ ...this.shared, parts: Object.keys(rows), outcomes: Object.values(rows) });
  }

  private noteStored(part: string, outcome: string): void {
    this.outcomes.set(CLAIM, "").set(part, outcome);
  }

  private async accept(stored: StoredRecord[]): Promise<void> {
    const { playerId, keyHash, fingerprint } = this.shared;
    const now = this.scope.clock();
    const live = stored.filter(({ expiresAt }) => new Date(expiresAt) > now);
    if (live.length < stored.length)
      await this.scope.db.client.idempotencyRecord.deleteMany({
        where: { playerId, keyHash, expiresAt: { lte: now } },
      });
    this.isOfAnotherRequest = live.some((record) => record.fingerprint !== fingerprint);
    this.refuseIfTaken();
    if (live[0]) this.shared.expiresAt = new Date(live[0].expiresAt);
    this.outcomes = new Map(live.map(({ part, outcome }) => [part, outcome]));
  }
}

export const storedReplies: Listeners = {
  // Anyone's stored reply may name the player. Without it, a repeat is answered from the rows as they are then.
  "player.deleted": (tx) => tx.idempotencyRecord.deleteMany({ where: { part: { endsWith: REPLY } } }),
};
