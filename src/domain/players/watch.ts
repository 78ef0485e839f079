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
/** What one that sends many times a second counts for. */
const WEIGHT_OF_STREAM = 20;
const MAX_BACKLOG = 1000;
const CHECK_ACCESS = Symbol("check access");

/** A value for a subscriber, and the fresh scope in which to resolve its fields. */
export interface Update<Value> {
  scope: Scope;
  value: Value;
}

/** Each item reads its update when it is called, which must be before the next is taken. Null means no news. */
export type Updates<Value> = AsyncIterableIterator<() => Promise<Update<Value> | null>>;

interface Source<Signal, Value> {
  /** Puts a signal in the inbox whenever there may be news, and returns the function that stops. */
  listen(inbox: Pick<Inbox<Signal>, "put">): () => void;
  /** For news too frequent for any SQL: the value that this signal itself carries to all subscribers, if it does. */
  shared?(signal: Signal): Value | null;
  /** Reads the news as it is now; null if there is none for this caller. */
  read(scope: Scope, signal: Signal): Promise<{ value: Value; isLast?: boolean } | null>;
}

/**
 * A subscription. Only signals wait in its queue, and each is turned into a value when the reader
 * is ready for it, under a token that has just been checked. So nothing stale or forbidden is sent.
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
        let news: ReturnType<typeof readPatiently> | undefined;
        yield () => (news = readPatiently(item));
        if ((await news)?.isLast) return;
      }
      if (inbox.state === "overflowed") {
        throw new Refusal(
          "TOO_COMPLEX",
          `This subscription fell more than ${MAX_BACKLOG} updates behind. Reload, and subscribe again.`,
        );
      }
    } finally {
      for (const stop of stops) stop();
    }
  }

  /** Waits out an absent or busy database, so that subscriptions resume unaided. */
  async function readPatiently(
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

/** How many subscriptions each player has open on this server. */
export const watchCountsOf = perApp(() => new Quota<number>(MAX_WATCHES));

function countWatch(scope: Scope, playerId: number, weight: number): () => void {
  const release = watchCountsOf(scope).take(playerId, weight);
  if (release) return release;
  throw new Refusal(
    "TOO_COMPLEX",
    `You may have ${MAX_WATCHES} subscriptions open, and frames count as ${WEIGHT_OF_STREAM}. End one first.`,
  );
}
