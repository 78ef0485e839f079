import { setTimeout as sleep } from "node:timers/promises";
import DataLoader from "dataloader";
import { remember } from "../../common/maps.ts";
import { batchOf, raw, type Sql, sql } from "../../db/sql.ts";
import { perApp, type Scope, type Services } from "./scope.ts";

/** So that a slow statement holds up no others for long. */
const MAX_GATHERING_MILLISECONDS = 10;

export type Read<Key, Value> = (scope: Scope, key: Key) => Promise<Value>;

/** Gets distinct keys and answers in their order. An Error fails its own key alone. */
type Fetch<Key, Value> = (services: Pick<Services, "db" | "clock">, keys: Key[]) => Promise<(Value | Error)[]>;

/** A read that requests make together. Only the scope's memo remembers an answer, so no request sees a stale one. */
export function batched<Key, Value>(
  fetch: Fetch<Key, Value>,
  identify: (key: Key) => unknown = (key) => key,
): Read<Key, Value> {
  const read = gathered(fetch, identify);
  return (scope, key) => {
    const memo = remember(scope.memo, fetch, () => new Map<unknown, Promise<unknown>>());
    return remember(memo, identify(key), () => read(scope, key)) as Promise<Value>;
  };
}

/** Work that joins all other of its kind from the same turn of the event loop, whichever request it belongs to. */
export function gathered<Key, Value>(fetch: Fetch<Key, Value>, identify: (key: Key) => unknown): Read<Key, Value> {
  const loaderOf = perApp(({ db, clock }): DataLoader<unknown, unknown> => {
    let running: Promise<unknown> | null = null;

    async function load(keys: readonly unknown[]): Promise<unknown[]> {
      const identities = (keys as Key[]).map(identify);
      const distinct = new Map(identities.map((identity, index) => [identity, keys[index] as Key]));
      const batch = (running = fetch({ db, clock }, [...distinct.values()]));
      const values = await batch.finally(() => running === batch && (running = null));
      const answers = new Map([...distinct.keys()].map((identity, index) => [identity, values[index]]));
      return identities.map((identity) => answers.get(identity));
    }

    // While one batch runs, the next gathers keys. So batches grow with the load, and a quiet server waits for nothing.
    function schedule(dispatch: () => void): void {
      const next = (): void => void setImmediate(dispatch);
      if (running) Promise.race([running, sleep(MAX_GATHERING_MILLISECONDS)]).then(next, next);
      else next();
    }

    return new DataLoader(load, { cache: false, batchScheduleFn: schedule });
  });

  return (scope, key) => loaderOf(scope).load(key) as Promise<Value>;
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
