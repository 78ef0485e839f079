import { mapValues } from "es-toolkit";
import {
  RateLimiterMemory,
  RateLimiterPostgres,
  RateLimiterRes,
  type RateLimiterAbstract,
} from "rate-limiter-flexible";
import { rateLimited } from "../../common/errors.ts";
import { digest } from "../../common/secrets.ts";
import type { Database } from "../../db/database.ts";

export interface Budget {
  /** This is stored with the counts. */
  name: string;
  points: number;
  seconds: number;
  /** A shared budget is counted in the database, so it holds across servers and restarts. */
  isShared: boolean;
  what: string;
}

export class RateLimits {
  private readonly limiters: Map<Budget, RateLimiterAbstract | undefined>;

  constructor(
    db: Database,
    budgets: Budget[],
    readonly isOn: boolean,
  ) {
    this.limiters = new Map(budgets.map((budget) => [budget, isOn ? createLimiter(db, budget) : undefined]));
  }

  async spend(budget: Budget, key: string, points = 1): Promise<void> {
    try {
      await this.limiterOf(budget)?.consume(storedKey(budget, key), points);
    } catch (error) {
      if (!(error instanceof RateLimiterRes)) throw error;
      throw rateLimited(budget.what, Math.max(1, Math.ceil(error.msBeforeNext / 1000)));
    }
  }

  /** Spends a point on something that has happened already, and so is never refused. */
  async count(budget: Budget, key: string): Promise<void> {
    await this.limiterOf(budget)?.penalty(storedKey(budget, key));
  }

  async remaining(budget: Budget, key: string): Promise<number> {
    return (await this.limiterOf(budget)?.get(storedKey(budget, key)))?.remainingPoints ?? budget.points;
  }

  /** Returns null where rates are not limited. */
  async standing(budget: Budget, key: string): Promise<{ remaining: number; resetsInSeconds: number } | null> {
    const used = await this.limiterOf(budget)?.get(storedKey(budget, key));
    return used ? { remaining: used.remainingPoints, resetsInSeconds: Math.ceil(used.msBeforeNext / 1000) } : null;
  }

  async reset(budget: Budget, key: string): Promise<void> {
    await this.limiterOf(budget)?.delete(storedKey(budget, key));
  }

  private limiterOf(budget: Budget): RateLimiterAbstract | undefined {
    if (!this.limiters.has(budget)) throw new Error(`No feature declares the budget ${budget.name}.`);
    return this.limiters.get(budget);
  }
}

/** Stored keys are hashed, since they may hold whatever was typed into a login form. */
function storedKey({ isShared }: Budget, key: string): string {
  return isShared ? digest(key) : key;
}

function createLimiter(db: Database, { name: keyPrefix, points, seconds, isShared }: Budget): RateLimiterAbstract {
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

/** Names each budget by its key. */
export function budgetsOf<Name extends string>(budgets: Record<Name, Omit<Budget, "name">>): Record<Name, Budget> {
  return mapValues(budgets, (budget, name) => ({ ...budget, name }));
}

export const API_BUDGETS = budgetsOf({
  requests: { points: 1_500_000, seconds: 60, isShared: false, what: "requests" },
  documents: { points: 1_500_000, seconds: 60, isShared: false, what: "new or refused documents" },
  moves: { points: 6_000_000, seconds: 60, isShared: false, what: "game moves" },
  replyBytes: { points: 8 * 1024 * 1024, seconds: 3600, isShared: false, what: "stored replies" },
});
