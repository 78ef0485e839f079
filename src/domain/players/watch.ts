import { setTimeout as sleep } from "node:timers/promises";
import { SECOND } from "../../common/clock.ts";
import { Refusal } from "../../common/errors.ts";
import { Inbox } from "../../common/inbox.ts";
import { Quota } from "../../common/quota.ts";
import { interruptible } from "../../common/stream.ts";
import { isOutage } from "../../db/failures.ts";
import { actorOf, badToken, createScope, type Scope } from "../core/scope.ts";
import { perApp } from "../core/services.ts";
import { callerByTokenHash } from "./authenticate.ts";
import { accessChanges } from "./tokens.ts";

const MAX_WATCHES = 200;
/** A subscription to frames counts as this many, since it sends many times a second. */
const WEIGHT_OF_STREAM = 20;
const MAX_BACKLOG = 1000;
const CHECK_ACCESS = Symbol("check access");

/** Holds a value for a subscriber, and the fresh scope in which to resolve its fields. */
export interface Update<Value> {
  scope: Scope;
  value: Value;
}

/** Each item is a function that reads the update. Call it before taking the next item. Null means nothing to send. */
export type Updates<Value> = AsyncIterableIterator<() => Promise<Update<Value> | null>>;

interface Source<Signal, Value> {
  /** Puts a signal in the inbox whenever there may be an update, and returns the function that stops listening. */
  listen(inbox: Pick<Inbox<Signal>, "put">): () => void;
  /**
   * Returns the value if the signal itself carries it, as a frame does. It is then sent with no SQL and no token check.
   */
  shared?(signal: Signal): Value | null;
  /** Reads the current value, or returns null if there is nothing to send to this caller. */
  read(scope: Scope, signal: Signal): Promise<{ value: Value; isLast?: boolean } | null>;
}

/**
 * Runs a subscription. Its queue holds only signals. Each is turned into a value when the client is ready for it, after
 * the token has been checked again, so nothing stale or forbidden is sent.
 */
export function watch<Signal, Value>(scope: Scope, source: Source<Signal, Value>): Updates<Value> {
  const { id } = actorOf(scope);
  const inbox = new Inbox<Signal | typeof CHECK_ACCESS>(MAX_BACKLOG);

  async function* updates(): AsyncGenerator<() => Promise<Update<Value> | null>, void> {
    const checkAccess = (): void => inbox.put(CHECK_ACCESS, CHECK_ACCESS);
    const stops = [
      countWatch(scope, id, source.shared ? WEIGHT_OF_STREAM : 1),
      accessChanges.listen(scope.db.bus, id, checkAccess),
      source.listen(inbox),
    ];
    // The token may have been revoked between its check and now.
    checkAccess();
    try {
      for (let next = await inbox.take(); next; next = await inbox.take()) {
        const { item } = next;
        let news: ReturnType<typeof readWithRetries> | undefined;
        yield () => (news = readWithRetries(item));
        if ((await news)?.isLast) return;
      }
      if (inbox.state === "overflowed") {
        throw new Refusal(
          "TOO_COMPLEX",
          "SUBSCRIPTION_BEHIND",
          `This subscription fell more than ${MAX_BACKLOG} updates behind. Reload, and subscribe again.`,
        );
      }
    } finally {
      for (const stop of stops) stop();
    }
  }

  /** Retries while the database is unreachable or busy, so that a subscription survives an outage. */
  async function readWithRetries(
    signal: Signal | typeof CHECK_ACCESS,
  ): Promise<(Update<Value> & { isLast?: boolean }) | null> {
    const value = signal === CHECK_ACCESS ? null : source.shared?.(signal);
    if (value) return { scope, value };
    while (inbox.state === "open") {
      try {
        const fresh = await reauthenticate(scope);
        const news = signal === CHECK_ACCESS ? null : await source.read(fresh, signal);
        return news && { ...news, scope: fresh };
      } catch (error) {
        if (!isOutage(error) && !(error instanceof Refusal && error.code === "RATE_LIMITED")) throw error;
        await sleep(SECOND);
      }
    }
    return null;
  }

  return interruptible(updates(), () => inbox.close());
}

async function reauthenticate(scope: Scope): Promise<Scope> {
  const caller = await callerByTokenHash(scope, scope.caller?.token?.hash ?? "");
  if (!caller) throw badToken();
  return createScope(scope, caller, scope.address);
}

/** Counts the subscriptions that each player has open on this server. */
export const watchCountsOf = perApp(() => new Quota<number>(MAX_WATCHES));

function countWatch(scope: Scope, playerId: number, weight: number): () => void {
  const release = watchCountsOf(scope).take(playerId, weight);
  if (release) return release;
  throw new Refusal(
    "TOO_COMPLEX",
    "TOO_MANY_SUBSCRIPTIONS",
    `You may have ${MAX_WATCHES} subscriptions open, and frames count as ${WEIGHT_OF_STREAM}. End one first.`,
  );
}
