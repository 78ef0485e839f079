import { setTimeout as sleep } from "node:timers/promises";
import DataLoader from "dataloader";
import { chunk, groupBy, memoize } from "es-toolkit";
import { perApp, type Services } from "./services.ts";

/** A batch waits no longer than this for the one before it, so that a slow statement holds up no others. */
const MAX_WAIT_MILLISECONDS = 10;

/** Takes distinct keys, and returns their values in the same order. */
export type Fetch<Key, Value> = (services: Pick<Services, "db" | "clock">, keys: Key[]) => Promise<Value[]>;

export interface BatchOptions<Key> {
  /** Keys with the same identity are fetched once. */
  identify?: (key: Key) => unknown;
  /** Only keys of one group are fetched together, and no group waits for another. */
  groupOf?: (key: Key) => string;
  /** Returns the most keys of this key's group that may be fetched together. */
  maxKeys?: (key: Key) => number;
}

interface Request<Key> {
  key: Key;
  sender: string | undefined;
}

/**
 * Creates a DataLoader that all requests share, with no cache. A batch's database time is split among its senders, and
 * a sender who has recently been slow gets a separate batch.
 */
export function batchAcrossRequests<Key, Value>(
  fetch: Fetch<Key, Value>,
  { identify = (key) => key, groupOf = () => "", maxKeys }: BatchOptions<Key> = {},
): (services: Services, key: Key) => Promise<Value> {
  const loaderOf = perApp(({ db, clock }): DataLoader<Request<Key>, unknown> => {
    let running: Promise<unknown> | null = null;

    function split(requests: readonly Request<Key>[]): Request<Key>[][] {
      const isSlow = memoize((sender: string) => db.isSlowSender(sender));
      const groups = groupBy(requests, ({ key, sender = "" }) => `${isSlow(sender) ? sender : ""}:${groupOf(key)}`);
      return Object.values(groups).flatMap((group) =>
        chunk(group, maxKeys?.((group[0] as Request<Key>).key) ?? group.length),
      );
    }

    async function fetchTogether(requests: Request<Key>[]): Promise<Map<unknown, Value | undefined>> {
      const distinct = new Map(requests.map(({ key }) => [identify(key), key]));
      const senders = requests.flatMap(({ sender }) => sender ?? []);
      const values = await fetch({ db: db.chargedTo(senders), clock }, [...distinct.values()]);
      return new Map([...distinct.keys()].map((identity, index) => [identity, values[index]]));
    }

    // Each request is answered with a promise, so that it settles as soon as its own group does.
    function load(requests: readonly Request<Key>[]): Promise<unknown[]> {
      const answers = new Map<Request<Key>, Promise<unknown>>();
      const fetches = split(requests).map((group) => {
        const found = fetchTogether(group);
        for (const request of group)
          answers.set(
            request,
            found.then((values) => values.get(identify(request.key))),
          );
        return found;
      });
      const batch: Promise<unknown> = Promise.allSettled(fetches).then(() => running === batch && (running = null));
      running = batch;
      return Promise.resolve(requests.map((request) => answers.get(request)));
    }

    // The next batch collects keys while this one runs. Batches therefore grow with the load, and an idle server adds
    // no delay.
    function schedule(dispatch: () => void): void {
      const next = (): void => void setImmediate(dispatch);
      if (running) void Promise.race([running, sleep(MAX_WAIT_MILLISECONDS)]).then(next);
      else next();
    }

    return new DataLoader(load, { cache: false, batchScheduleFn: schedule });
  });

  return (services, key) => loaderOf(services).load({ key, sender: services.db.senders[0] }) as Promise<Value>;
}

/** Returns the rows in the order of their keys, with null where a key has none. */
export function alignRows<Key, Row>(keys: Key[], rows: Row[], keyOf: (row: Row) => Key): (Row | null)[] {
  const byKey = new Map(rows.map((row) => [keyOf(row), row]));
  return keys.map((key) => byKey.get(key) ?? null);
}
