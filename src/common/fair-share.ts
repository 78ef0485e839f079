import { SECOND } from "./clock.ts";
import { rateLimited } from "./errors.ts";

const SWEEP_INTERVAL = SECOND / 10;
const MAX_WAITING = 5000;
/** A sender may use this fraction of the time without ever being slowed down. */
const SUSTAINED_SHARE = 0.5;
/** This caps a pause, since an outage makes everyone's work slow through no fault of theirs. */
const MAX_PAUSE = 5 * SECOND;
/** After work that takes longer than this, the sender's next task waits for one turn of the event loop. */
const BRIEF_MILLISECONDS = 1;

export interface ShareRules {
  /** Names the work in a refusal. */
  what: string;
  /** One sender may have this much weight in progress. A heavier task runs alone. */
  capacity: number;
  /** This replaces `capacity` for a sender who is over their allowance. */
  reducedCapacity?: number;
  /** Work of this weight is charged all of its time, and lighter work in proportion. */
  fullWeight: number;
  /** A sender may use this many milliseconds beyond the sustained share. */
  allowance: number;
  /** A task that has waited this many milliseconds is refused. If this is omitted, a task waits for ever. */
  maxWait?: number;
  /** One sender may have this many tasks waiting. */
  maxWaiting?: number;
}

interface Waiter {
  weight: number;
  start(): void;
}

interface Account {
  weight: number;
  /** This is the time used beyond the sustained share, in milliseconds, as of `updatedAt`. */
  excess: number;
  updatedAt: number;
  waiting: Set<Waiter>;
}

/**
 * Keeps any one sender from using up a shared resource. A sender's tasks queue once they exceed a capacity. Tasks are
 * also timed, and when a sender is over their allowance each task is followed by a pause of the same length.
 */
export class FairShare {
  private readonly accounts = new Map<string, Account>();
  private sweptAt = 0;

  constructor(
    private readonly rules: ShareRules,
    private readonly isOn: boolean,
  ) {}

  async run<Result>(sender: string, weight: number, work: () => Result | Promise<Result>): Promise<Result> {
    const entry = this.beginTurn(sender, weight);
    // A task that need not wait starts synchronously, so that its time does not include other ready work.
    const leave = entry instanceof Promise ? await entry : entry;
    try {
      const result = work();
      return result instanceof Promise ? await result : result;
    } finally {
      leave();
    }
  }

  /** Waits for the sender's turn, and returns the function that ends it. */
  beginTurn(sender: string, weight: number): (() => void) | Promise<() => void> {
    if (!this.isOn) return () => undefined;
    const account = this.accountOf(sender);
    if (account.waiting.size === 0 && this.hasRoom(account, weight)) return this.begin(account, weight);
    const { what, maxWait, maxWaiting = MAX_WAITING } = this.rules;
    if (account.waiting.size >= maxWaiting) return Promise.reject(rateLimited(what, 1));

    return new Promise((resolve, reject) => {
      const waiter: Waiter = {
        weight,
        start: () => {
          clearTimeout(timer);
          resolve(this.begin(account, weight));
        },
      };
      const giveUp = (): void => {
        account.waiting.delete(waiter);
        reject(rateLimited(what, (maxWait ?? 0) / SECOND));
      };
      const timer = maxWait === undefined ? undefined : setTimeout(giveUp, maxWait);
      account.waiting.add(waiter);
    });
  }

  /** Charges a sender's part of work that was done for several at once. */
  charge(sender: string, milliseconds: number): void {
    if (this.isOn) addTime(this.accountOf(sender), milliseconds);
  }

  /** Returns the milliseconds that the sender has recently used beyond the sustained share. */
  excessOf(sender: string): number {
    const account = this.accounts.get(sender);
    return account ? addTime(account, 0) : 0;
  }

  private accountOf(sender: string): Account {
    let account = this.accounts.get(sender);
    if (!account) {
      this.forgetIdleSenders();
      account = { weight: 0, excess: 0, updatedAt: performance.now(), waiting: new Set() };
      this.accounts.set(sender, account);
    }
    return account;
  }

  private forgetIdleSenders(): void {
    const now = performance.now();
    if (now - this.sweptAt < SWEEP_INTERVAL) return;
    this.sweptAt = now;
    for (const [sender, { weight, excess, updatedAt }] of this.accounts)
      if (weight === 0 && excess <= (now - updatedAt) * SUSTAINED_SHARE) this.accounts.delete(sender);
  }

  private hasRoom(account: Account, weight: number): boolean {
    const { capacity, reducedCapacity = capacity, allowance } = this.rules;
    if (account.weight === 0) return true;
    return account.weight + weight <= (addTime(account, 0) > allowance ? reducedCapacity : capacity);
  }

  private begin(account: Account, weight: number): () => void {
    const { fullWeight, allowance } = this.rules;
    const startedAt = performance.now();
    account.weight += weight;
    const release = (): void => {
      account.weight -= weight;
      for (const waiter of account.waiting) {
        if (!this.hasRoom(account, waiter.weight)) break;
        account.waiting.delete(waiter);
        waiter.start();
      }
    };
    return () => {
      const used = (performance.now() - startedAt) * Math.min(1, weight / fullWeight);
      if (addTime(account, used) > allowance) setTimeout(release, Math.min(used, MAX_PAUSE)).unref();
      else if (used > BRIEF_MILLISECONDS && account.waiting.size > 0) setImmediate(release);
      else release();
    };
  }
}

function addTime(account: Account, milliseconds: number): number {
  const now = performance.now();
  account.excess = Math.max(0, account.excess - (now - account.updatedAt) * SUSTAINED_SHARE) + milliseconds;
  account.updatedAt = now;
  return account.excess;
}
