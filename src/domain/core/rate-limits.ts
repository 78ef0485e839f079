import {
  type RateLimiterAbstract,
  RateLimiterMemory,
  RateLimiterPostgres,
  RateLimiterRes,
} from "rate-limiter-flexible";
import { rateLimited } from "../../common/errors.ts";
import { digest } from "../../common/secrets.ts";
import type { Database } from "../../db/database.ts";

interface Budget {
  points: number;
  seconds: number;
  /** A shared budget is counted in the database, so it holds across servers and restarts. */
  isShared: boolean;
  what: string;
}

export const BUDGETS = {
  requests: { points: 1_500_000, seconds: 60, isShared: false, what: "requests" },
  documents: { points: 1_500_000, seconds: 60, isShared: false, what: "new or refused documents" },
  moves: { points: 6_000_000, seconds: 60, isShared: false, what: "game moves" },
  replyBytes: { points: 8 * 1024 * 1024, seconds: 3600, isShared: false, what: "stored replies" },
  signUpsFromAddress: { points: 100, seconds: 3600, isShared: true, what: "sign-ups from this address" },
  wrongLoginsFromAddress: { points: 100, seconds: 600, isShared: true, what: "wrong logins from this address" },
  passwordsFromSender: { points: 10, seconds: 900, isShared: true, what: "wrong passwords for this account" },
  passwordsForAccount: { points: 100, seconds: 900, isShared: true, what: "wrong passwords for this account" },
  importsOfPlayer: { points: 100, seconds: 3600, isShared: true, what: "imports and previews" },
  resetsFromAddress: { points: 30, seconds: 3600, isShared: true, what: "requests for a reset from this address" },
  verificationsOfPlayer: { points: 3, seconds: 3600, isShared: true, what: "e-mails to confirm an address" },
  addressChangesOfPlayer: { points: 20, seconds: 3600, isShared: true, what: "changes of address" },
  accountMailsToInbox: { points: 4, seconds: 3600, isShared: true, what: "e-mails to this address" },
  newsToPlayer: { points: 20, seconds: 3600, isShared: true, what: "e-mails to this player" },
} satisfies Record<string, Budget>;

export type BudgetName = keyof typeof BUDGETS;

export class RateLimits {
  private readonly limiters = new Map<string, RateLimiterAbstract>();

  constructor(
    db: Database,
    readonly isOn: boolean,
  ) {
    if (!isOn) return;
    for (const [name, budget] of Object.entries(BUDGETS)) this.limiters.set(name, createLimiter(db, name, budget));
  }

  async spend(name: BudgetName, key: string, points = 1): Promise<void> {
    try {
      await this.limiters.get(name)?.consume(storedKey(name, key), points);
    } catch (error) {
      if (!(error instanceof RateLimiterRes)) throw error;
      throw rateLimited(BUDGETS[name].what, Math.max(1, Math.ceil(error.msBeforeNext / 1000)));
    }
  }

  /** Spends a point on something that has happened already, and so is never refused. */
  async count(name: BudgetName, key: string): Promise<void> {
    await this.limiters.get(name)?.penalty(storedKey(name, key));
  }

  async remaining(name: BudgetName, key: string): Promise<number> {
    return (await this.limiters.get(name)?.get(storedKey(name, key)))?.remainingPoints ?? BUDGETS[name].points;
  }

  async reset(name: BudgetName, key: string): Promise<void> {
    await this.limiters.get(name)?.delete(storedKey(name, key));
  }
}

/** Stored keys are hashed, since they may hold whatever was typed into a login form. */
function storedKey(name: BudgetName, key: string): string {
  return BUDGETS[name].isShared ? digest(key) : key;
}

function createLimiter(db: Database, keyPrefix: string, { points, seconds, isShared }: Budget): RateLimiterAbstract {
  const options = { keyPrefix, points, duration: seconds };
  if (!isShared) return new RateLimiterMemory(options);
  return new RateLimiterPostgres({
    ...options,
    storeClient: db.connection.pool,
    storeType: "pool",
    tableName: "rate_limits",
    tableCreated: true,
    clearExpiredByTimeout: false,
  });
}
