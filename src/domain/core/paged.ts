import { badInput } from "../../common/errors.ts";
import { groupBy } from "../../common/maps.ts";
import { allOf, batchOf, given, raw, type Sql, sql } from "../../db/sql.ts";
import { batched, type Read } from "./batched.ts";
import { cursorOf, isAfter, type Order, orderBy, readCursor } from "./order.ts";
import { actorOf, type Scope } from "./scope.ts";
import { readingTerms, termsOf } from "./terms.ts";

export const MAX_PAGE_SIZE = 100;
/** The searches of one statement run one after another, within one time limit. */
const MAX_SHARED_SEARCHES = 32;

export interface PageArgs {
  first: number;
  after?: string | null;
}

export interface Page<Row> {
  nodes: Row[];
  hasNextPage: boolean;
  hasPreviousPage: boolean;
  cursorOf(row: Row): string;
  count(): Promise<number>;
}

interface List<Row, Criteria> {
  /** Selects the whole list, unordered. It may refer to `key.parent` and `key.viewer`, both ids. */
  rows(criteria: Criteria, now: Date): Sql;
  order(criteria: Criteria): Order<Row>;
  /** Selects the whole row for each `item` of a page, where `rows` has only what it takes to find and sort them. */
  details?: Sql;
  /** Needed for `key.viewer`. Without it, all viewers of one page share its rows. */
  isPerViewer?: boolean;
  /** Where the best plan depends on the values. PostgreSQL may settle on one plan for a prepared statement. */
  needsOwnPlan?: (criteria: Criteria) => boolean;
  /** Searches that differ only in their values share a statement too, which is planned without seeing them. */
  sharesSearches?: (criteria: Criteria) => boolean;
}

/** Requests of one shape differ only in parent, viewer and terms, and share a statement. */
interface Request<Criteria> {
  shape: string;
  parent: number;
  viewer: number;
  terms: string | null;
  criteria: Criteria;
}

interface PageRequest<Criteria> extends Request<Criteria> {
  limit: number;
  after: string[] | null;
}

export type ReadPage<Row, Criteria> = (
  scope: Scope,
  criteria: Criteria,
  args: PageArgs,
  parent?: number,
) => Promise<Page<Row>>;

export function checkPageSize(first: number): void {
  if (first < 0 || first > MAX_PAGE_SIZE) throw badInput("first", `must be from 0 to ${MAX_PAGE_SIZE}`);
}

/** Checks the arguments, has `read` fetch one row more than the page holds, and wraps the result. */
export async function readPage<Row>(
  order: Order<Row>,
  { first, after: cursor }: PageArgs,
  read: (limit: number, after: string[] | null) => Promise<Row[]>,
  count: () => Promise<number>,
): Promise<Page<Row>> {
  checkPageSize(first);
  const after = typeof cursor === "string" ? readCursor(order, cursor) : null;
  const rows = await read(first + 1, after);
  return {
    nodes: rows.slice(0, first),
    hasNextPage: rows.length > first,
    hasPreviousPage: after !== null,
    cursorOf: (row) => cursorOf(order, row),
    count,
  };
}

/** A list with keyset cursors. The pages of any number of parents, and of viewers, cost one statement. */
export function paged<Row, Criteria>(list: List<Row, Criteria>): ReadPage<Row, Criteria> {
  const details = list.details ? sql`, LATERAL (${list.details}) details` : raw("");
  const rowsOf = (criteria: Criteria, now: Date): Sql =>
    list.sharesSearches?.(criteria) ? readingTerms(list.rows(criteria, now)) : list.rows(criteria, now);
  const readRows = perRequest<Criteria, PageRequest<Criteria>, Row>(list, (keys, { criteria, limit, after }, now) => {
    const order = list.order(criteria);
    return sql`
      SELECT key.slot::int, ${raw(list.details ? "details" : "item")}.* FROM ${keys}, LATERAL (
        SELECT * FROM (${rowsOf(criteria, now)}) item
        WHERE ${allOf(given(after, (values) => isAfter(order, values)))}
        ORDER BY ${orderBy(order)} LIMIT ${raw(limit.toFixed())}
      ) item ${details} ORDER BY key.slot, ${orderBy(order)}`;
  });
  const readCount = perRequest<Criteria, Request<Criteria>, { count: number }>(
    list,
    (keys, { criteria }, now) =>
      sql`SELECT key.slot::int, (SELECT count(*)::int FROM (${rowsOf(criteria, now)}) item) FROM ${keys}`,
  );

  function shapeOf({ clock }: Scope, criteria: Criteria): Pick<Request<Criteria>, "shape" | "terms"> {
    if (!list.sharesSearches?.(criteria)) return { shape: JSON.stringify(criteria), terms: null };
    const rows = list.rows(criteria, clock());
    return { shape: `${list.order(criteria).name} ${rows.text}`, terms: termsOf(rows) };
  }

  return (scope, criteria, args, parent = 0) => {
    const viewer = list.isPerViewer ? actorOf(scope).id : 0;
    const request = { ...shapeOf(scope, criteria), parent, viewer, criteria };
    const shape = `${request.shape} ${args.first} ${args.after ?? ""}`;
    return readPage(
      list.order(criteria),
      args,
      (limit, after) => readRows(scope, { ...request, shape, limit, after }),
      async () => (await readCount(scope, request))[0]?.count ?? 0,
    );
  };
}

/** Runs one statement for each shape in a batch, and hands each request the rows of its slot. */
function perRequest<Criteria, Key extends Request<Criteria>, Row>(
  { needsOwnPlan }: Pick<List<unknown, Criteria>, "needsOwnPlan">,
  statement: (keys: Sql, sample: Key, now: Date) => Sql,
): Read<Key, Row[]> {
  return batched<Key, Row[]>(
    async ({ db, clock }, requests) => {
      const parents = batchOf(requests.map(({ parent }) => parent));
      const viewers = batchOf(requests.map(({ viewer }) => viewer));
      const terms = batchOf(
        requests.flatMap((request) => request.terms ?? []),
        "jsonb",
      );
      const keys = sql`unnest(${parents}, ${viewers}, ${terms}) WITH ORDINALITY AS key(parent, viewer, terms, slot)`;
      const sample = requests[0] as Key;
      const isPrepared = !needsOwnPlan?.(sample.criteria);
      const rows = await db.query<Row & { slot: number }>(statement(keys, sample, clock()), { isPrepared });
      const slots = groupBy(rows, (row) => row.slot);
      return requests.map((_request, index) => slots.get(index + 1) ?? []);
    },
    {
      identify: ({ shape, parent, viewer, terms }) => `${parent} ${viewer} ${terms} ${shape}`,
      groupOf: ({ shape }) => shape,
      maxKeys: ({ terms }) => (terms === null ? Number.MAX_SAFE_INTEGER : MAX_SHARED_SEARCHES),
    },
  );
}
