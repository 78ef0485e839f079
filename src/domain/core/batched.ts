import { setTimeout as sleep } from "node:timers/promises";
import DataLoader from "dataloader";
import { chunksOf } from "../../common/chunks.ts";
import { groupBy, remember } from "../../common/maps.ts";
import { batchOf, raw, type Sql, sql } from "../../db/sql.ts";
import { perApp, type Scope, type Services } from "./scope.ts";

/** So that a slow statement holds up no others for long. */
const MAX_GATHERING_MILLISECONDS = 10;

export type Read<Key, Value> = (scope: Scope, key: Key) => Promise<Value>;

/** Gets distinct keys and answers in their order. */
type Fetch<Key, Value> = (services: Pick<Services, "db" | "clock">, keys: Key[]) => Promise<Value[]>;

interface BatchOptions<Key> {
  /** Keys with the same identity are fetched once. */
  identify?: (key: Key) => unknown;
  /** Only keys of one group are fetched together, and no group waits for another. */
  groupOf?: (key: Key) => string;
  /** The most keys of this key's group to fetch together. */
  maxKeys?: (key: Key) => number;
}

interface Request<Key> {
  key: Key;
  sender: string | undefined;
}

/** A read that requests make together. Only the scope's memo remembers an answer, so no request sees a stale one. */
export function batched<Key, Value>(fetch: Fetch<Key, Value>, options: BatchOptions<Key> = {}): Read<Key, Value> {
  const { identify = (key) => key } = options;
  const read = gathered(fetch, options);
  return (scope, key) => {
    const memo = remember(scope.memo, fetch, () => new Map<unknown, Promise<unknown>>());
    return remember(memo, identify(key), () => read(scope, key)) as Promise<Value>;
  };
}

/**
 * Work that joins all other of its kind from the same turn of the event loop, whichever request it belongs to.
 * Its senders split the database's time, and one who has lately been slow is kept apart from the rest.
 */
export function gathered<Key, Value>(
  fetch: Fetch<Key, Value>,
  { identify = (key) => key, groupOf = () => "", maxKeys }: BatchOptions<Key> = {},
): (services: Services, key: Key) => Promise<Value> {
  const loaderOf = perApp(({ db, clock }): DataLoader<Request<Key>, unknown> => {
    let running: Promise<unknown> | null = null;

    function split(requests: readonly Request<Key>[]): Request<Key>[][] {
      const lanes = new Map<string, string>();
      const laneOf = ({ sender = "" }: Request<Key>): string =>
        remember(lanes, sender, () => (db.isSlowSender(sender) ? sender : ""));
      return [...groupBy(requests, laneOf).values()]
        .flatMap((lane) => [...groupBy(lane, ({ key }) => groupOf(key)).values()])
        .flatMap((group) => chunksOf(group, maxKeys?.((group[0] as Request<Key>).key) ?? group.length));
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

    // While one batch runs, the next gathers keys. So batches grow with the load, and a quiet server waits for nothing.
    function schedule(dispatch: () => void): void {
      const next = (): void => void setImmediate(dispatch);
      if (running) void Promise.race([running, sleep(MAX_GATHERING_MILLISECONDS)]).then(next);
      else next();
    }

    return new DataLoader(load, { cache: false, batchScheduleFn: schedule });
  });

  return (services, key) => loaderOf(services).load({ key, sender: services.db.senders[0] }) as Promise<Value>;
}

/** The rows in the order of their keys, with null where a key has none. */
export function alignRows<Key, Row>(keys: Key[], rows: Row[], keyOf: (row: Row) => Key): (Row | null)[] {
  const byKey = new Map(rows.map((row) => [keyOf(row), row]));
  return keys.map((key) => byKey.get(key) ?? null);
}

/** Reads rows by id; a null id gives null. `= ANY` keeps one prepared statement for any number of ids. */
export function rowsById<Row extends { id: number }>(
  table: string,
  columns: Sql = sql`*`,
): Read<number | null, Row | null> {
  const read = batched<number, Row | null>(async ({ db }, ids) => {
    const rows = await db.query<Row>(sql`SELECT ${columns} FROM ${raw(table)} WHERE id = ANY(${batchOf(ids)})`);
    return alignRows(ids, rows, (row) => row.id);
  });
  return (scope, id) => (id === null ? Promise.resolve(null) : read(scope, id));
}
