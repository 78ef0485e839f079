import { groupBy } from "es-toolkit";
import type { Expression } from "kysely";
import type { Query } from "../../db/sql.ts";
import { createLoader, type Loader } from "./loaders.ts";
import type { Order } from "./order.ts";
import { selectCounts, selectPages, viewerOfKey, type RequestKey, type Slot, type Viewer } from "./pages.sql.ts";
import { readPage, type Page, type PageArgs, type Range } from "./pages.ts";
import { actorOf, type Scope } from "./scope.ts";

/** The searches in one statement run one after another and share its time limit, so their number is capped. */
const MAX_SHARED_SEARCHES = 32;

/** Describes a paged list in SQL. `Criteria` holds everything that decides its rows and their order. */
export type List<Row, Criteria> = {
  order(criteria: Criteria): Order<Row>;
  /**
   * Return true when the best plan depends on the values, since a prepared statement may settle on one plan for all.
   */
  needsOwnPlan?(criteria: Criteria): boolean;
  /**
   * Searches with the same `shape` share one statement, although their `terms` differ. `rows` must then read the terms
   * through `asSharedTerms`.
   */
  sharedSearch?(criteria: Criteria): { shape: unknown; terms: object } | null;
} & (
  | {
      /** Selects the whole list, unordered, as one player sees it. It may refer to `key.parent`. */
      rowsSeenBy(viewer: Viewer, criteria: Criteria, now: Date): Expression<Row>;
      details?: undefined;
    }
  | {
      /** Does the same for a list that all players see alike, and whose pages they share. */
      rows(criteria: Criteria, now: Date): Expression<Row>;
      details?: undefined;
    }
  | {
      /** Selects only the columns that the order needs. */
      rows(criteria: Criteria, now: Date): Expression<Partial<Row>>;
      /** Selects the whole row for each `item` of a page. */
      details: Expression<Row>;
    }
);

export type PageLoader<Row, Criteria> = (
  scope: Scope,
  criteria: Criteria,
  args: PageArgs,
  /** A list that has a parent is empty where this is null. */
  parent?: number | null,
) => Promise<Page<Row>>;

/** Requests with the same `shape` differ only in their `RequestKey`, so one statement answers them all. */
interface Request<Criteria> extends RequestKey {
  shape: string;
  criteria: Criteria;
}

interface PageRequest<Criteria> extends Request<Criteria> {
  range: Range;
}

/** Makes a loader of pages with keyset cursors. The pages of any number of parents and viewers take one statement. */
export function createPageLoader<Row, Criteria>(list: List<Row, Criteria>): PageLoader<Row, Criteria> {
  const rowsOf = (criteria: Criteria, now: Date): Expression<unknown> =>
    "rowsSeenBy" in list ? list.rowsSeenBy(viewerOfKey, criteria, now) : list.rows(criteria, now);
  const loadRows = createShapeLoader<Criteria, PageRequest<Criteria>, Row>(list, (keys, { criteria, range }, now) =>
    selectPages(keys, {
      rows: rowsOf(criteria, now),
      details: list.details,
      order: list.order(criteria),
      range,
    }),
  );
  const loadCount = createShapeLoader<Criteria, Request<Criteria>, { count: number }>(list, (keys, { criteria }, now) =>
    selectCounts(keys, rowsOf(criteria, now)),
  );

  return (scope, criteria, args, parent = null) => {
    const viewer = "rowsSeenBy" in list ? actorOf(scope).id : null;
    const shared = list.sharedSearch?.(criteria);
    const terms = shared ? JSON.stringify(shared.terms) : null;
    const shape = JSON.stringify(shared ? shared.shape : criteria);
    return readPage(
      list.order(criteria),
      args,
      (range) => loadRows(scope, { shape: shape + JSON.stringify(range), parent, viewer, terms, criteria, range }),
      async () => (await loadCount(scope, { shape, parent, viewer, terms, criteria }))[0]?.count ?? 0,
    );
  };
}

/** Runs one statement for each shape in a batch, and gives each request the rows that carry its slot number. */
function createShapeLoader<Criteria, Key extends Request<Criteria>, Row>(
  list: Pick<List<unknown, Criteria>, "needsOwnPlan">,
  build: (keys: Key[], sample: Key, now: Date) => Query<Row & Slot>,
): Loader<Key, Row[]> {
  return createLoader<Key, Row[]>(
    async ({ db, clock }, requests) => {
      const sample = requests[0] as Key;
      const rows = await db.query(build(requests, sample, clock()), {
        isPrepared: !list.needsOwnPlan?.(sample.criteria),
      });
      const bySlot = groupBy(rows, ({ slot }) => slot);
      return requests.map((_request, index) => bySlot[index + 1] ?? []);
    },
    {
      identify: ({ shape, parent, viewer, terms }) => `${parent} ${viewer} ${terms} ${shape}`,
      groupOf: ({ shape }) => shape,
      maxKeys: ({ terms }) => (terms === null ? Number.MAX_SAFE_INTEGER : MAX_SHARED_SEARCHES),
    },
  );
}
