import { SECOND } from "./clock.ts";
import { rateLimited } from "./errors.ts";

const SWEEP_INTERVAL = SECOND / 10;
const MAX_WAITING = 5000;
/** The part of the time that a sender may use for ever. */
const SUSTAINED_SHARE = 0.5;
/** An outage makes everyone's work long, and must not be followed by as long a wait. */
const MAX_REST = 5 * SECOND;
/** After work that took longer than this, others get a turn of the event loop before the sender's next. */
const BRIEF_MILLISECONDS = 1;

export interface ShareRules {
  /** Names the work in a refusal. */
  what: string;
  /** The most weight that one sender may have in progress. A heavier piece runs alone. */
  capacity: number;
  /** The same, for a sender who is over their allowance. */
  reducedCapacity?: number;
  /** Work of this weight is charged all of its time, and lighter work in proportion. */
  fullWeight: number;
  /** The milliseconds that a sender may use beyond the sustained share. */
  allowance: number;
  /** Work that has waited this many milliseconds for its turn is refused. Without it, work waits for ever. */
  patience?: number;
  /** The most pieces that one sender may have waiting. */
  maxWaiting?: number;
}

interface Waiter {
  weight: number;
  start(): void;
}

interface Account {
  weight: number;
  /** Milliseconds used beyond the sustained share, as of `updatedAt`. */
  excess: number;
  updatedAt: number;
  waiting: Set<Waiter>;
}

/**
 * Keeps any one sender from taking all of something that everyone needs. Their work waits its turn beyond a
 * capacity. It is also timed, and once they are over their allowance each piece is followed by as long a rest.
 */
export class FairShare {
  private readonly accounts = new Map<string, Account>();
  private sweptAt = 0;

  constructor(
    private readonly rules: ShareRules,
    private readonly isOn: boolean,
  ) {}

  async run<Result>(sender: string, weight: number, work: () => Result | Promise<Result>): Promise<Result> {
    const entry = this.enter(sender, weight);
    // Work that need not wait starts at once, so that it is not timed together with whatever else is ready.
    const leave = entry instanceof Promise ? await entry : entry;
    try {
      const result = work();
      return result instanceof Promise ? await result : result;
    } finally {
      leave();
    }
  }

  /** Gives the function that ends the turn, as soon as it is the sender's turn. */
  enter(sender: string, weight: number): (() => void) | Promise<() => void> {
    if (!this.isOn) return () => undefined;
    const account = this.accountOf(sender);
    if (account.waiting.size === 0 && this.hasRoom(account, weight)) return this.begin(account, weight);
    const { what, patience, maxWaiting = MAX_WAITING } = this.rules;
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
        reject(rateLimited(what, (patience ?? 0) / SECOND));
      };
      const timer = patience === undefined ? undefined : setTimeout(giveUp, patience);
      account.waiting.add(waiter);
    });
  }

  /** Charges a sender's part of work that was done for several at once. */
  charge(sender: string, milliseconds: number): void {
    if (this.isOn) addTime(this.accountOf(sender), milliseconds);
  }

  /** The milliseconds that the sender has lately used beyond the sustained share. */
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
      if (addTime(account, used) > allowance) setTimeout(release, Math.min(used, MAX_REST)).unref();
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
