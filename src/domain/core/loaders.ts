import { groupBy } from "es-toolkit";
import { getOrCreate } from "../../common/get-or-create.ts";
import type { Database } from "../../db/database.ts";
import { alignRows, batchAcrossRequests, type BatchOptions, type Fetch } from "./batching.ts";
import type { Scope } from "./scope.ts";

export type Loader<Key, Value> = (scope: Scope, key: Key) => Promise<Value>;

/** Creates a batched read. Answers are cached only in the scope that asked, so no request sees a stale one. */
export function createLoader<Key, Value>(
  fetch: Fetch<Key, Value>,
  options: BatchOptions<Key> = {},
): Loader<Key, Value> {
  const { identify = (key) => key } = options;
  const load = batchAcrossRequests(fetch, options);
  return (scope, key) => {
    const loaded = getOrCreate(scope.loaded, fetch, () => new Map<unknown, Promise<unknown>>());
    return getOrCreate(loaded, identify(key), () => load(scope, key)) as Promise<Value>;
  };
}

/** Makes a loader of rows by id, from a function that finds them in any order. A null id gives null. */
export function createIdLoader<Row extends { id: number }>(
  findRows: (db: Database, ids: number[]) => Promise<Row[]>,
): Loader<number | null, Row | null> {
  const load = createLoader<number, Row | null>(async ({ db }, ids) =>
    alignRows(ids, await findRows(db, ids), ({ id }) => id),
  );
  return (scope, id) => (id === null ? Promise.resolve(null) : load(scope, id));
}

/** Makes a loader of the rows that belong to a parent, from a function that finds those of many parents in order. */
export function createChildLoader<Row>(
  findRows: (db: Database, parentIds: number[]) => Promise<Row[]>,
  parentIdOf: (row: Row) => number,
): Loader<number, Row[]> {
  return createLoader<number, Row[]>(async ({ db }, ids) => {
    const byParent = groupBy(await findRows(db, ids), parentIdOf);
    return ids.map((id) => byParent[id] ?? []);
  });
}
