import DataLoader from "dataloader";
import { remember } from "../../common/maps.ts";
import { raw, type Sql, sql } from "../../db/sql.ts";
import { perApp, type Scope, type Services } from "./scope.ts";

export type Read<Key, Value> = (scope: Scope, key: Key) => Promise<Value>;

/** Gets distinct keys and answers in their order. An Error fails its own key alone. */
type Fetch<Key, Value> = (services: Pick<Services, "db" | "clock">, keys: Key[]) => Promise<(Value | Error)[]>;

/**
 * A read that joins all others of its kind from the same turn of the event loop, whichever request
 * they belong to. Only the scope's memo remembers an answer, so no request sees a stale one.
 */
export function batched<Key, Value>(
  fetch: Fetch<Key, Value>,
  identify: (key: Key) => unknown = (key) => key,
): Read<Key, Value> {
  const loaderOf = perApp(
    ({ db, clock }): DataLoader<unknown, unknown> =>
      new DataLoader(
        async (keys) => {
          const identities = (keys as Key[]).map(identify);
          const distinct = new Map(identities.map((identity, index) => [identity, keys[index] as Key]));
          const values = await fetch({ db, clock }, [...distinct.values()]);
          const answers = new Map([...distinct.keys()].map((identity, index) => [identity, values[index]]));
          return identities.map((identity) => answers.get(identity));
        },
        { cache: false, batchScheduleFn: setImmediate },
      ),
  );

  return (scope, key) => {
    const memo = remember(scope.memo, fetch, () => new Map<unknown, Promise<unknown>>());
    return remember(memo, identify(key), () => loaderOf(scope).load(key)) as Promise<Value>;
  };
}

/** The rows in the order of their keys, with null where a key has none. */
export function alignRows<Key, Row>(keys: Key[], rows: Row[], keyOf: (row: Row) => Key): (Row | null)[] {
  const byKey = new Map(rows.map((row) => [keyOf(row), row]));
  return keys.map((key) => byKey.get(key) ?? null);
}

/** Reads rows by id; a null id gives null. `= ANY` keeps one prepared statement for any number of ids. */
export function rowsById<Row extends { id: number }>(table: string, columns: Sql = sql`*`): Read<number | null, Row | null> {
  const read = batched<number, Row | null>(async ({ db }, ids) => {
    const rows = await db.query<Row>(sql`SELECT ${columns} FROM ${raw(table)} WHERE id = ANY(${ids}::int[])`);
    return alignRows(ids, rows, (row) => row.id);
  });
  return (scope, id) => (id === null ? Promise.resolve(null) : read(scope, id));
}
