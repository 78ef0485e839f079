import { isNil } from "es-toolkit";
import { badInput } from "../../common/errors.ts";
import { cursorOf, readCursor, type Order } from "./order.ts";

export const MAX_PAGE_SIZE = 100;

export interface PageArgs {
  first?: number | null;
  after?: string | null;
  last?: number | null;
  before?: string | null;
}

export interface Page<Row> {
  nodes: Row[];
  hasNextPage: boolean;
  hasPreviousPage: boolean;
  cursorOf(row: Row): string;
  /** An empty page gives this as its `endCursor`. */
  emptyCursor?: string;
  count(): Promise<number>;
}

/** Asks for at most `limit` of the rows that lie between two sets of sort keys. */
export interface Range {
  limit: number;
  after: string[] | null;
  before: string[] | null;
  isFromEnd: boolean;
}

/** `first` has a default, so `last` wins where both are given. */
export function pageSizeOf({ first, last }: PageArgs): number {
  const size = last ?? first;
  if (isNil(size)) throw badInput("first", "must not be null, unless last is given");
  if (size >= 0 && size <= MAX_PAGE_SIZE) return size;
  throw badInput(isNil(last) ? "first" : "last", `must be from 0 to ${MAX_PAGE_SIZE}`);
}

function boundOf<Row>(order: Order<Row>, args: PageArgs, name: "after" | "before"): string[] | null {
  const cursor = args[name];
  if (isNil(cursor)) return null;
  const keys = readCursor(order, cursor);
  if (!keys) throw badInput(name, "must be a cursor from this list, in the same order");
  return keys;
}

/** Checks the arguments, and has `read` fetch one row more than the page holds, in the list's order. */
export async function readPage<Row>(
  order: Order<Row>,
  args: PageArgs,
  read: (range: Range) => Promise<Row[]>,
  count: () => Promise<number>,
): Promise<Page<Row>> {
  const size = pageSizeOf(args);
  const [after, before] = [boundOf(order, args, "after"), boundOf(order, args, "before")];
  const isFromEnd = !isNil(args.last);
  const rows = await read({ limit: size + 1, after, before, isFromEnd });
  const hasMore = rows.length > size;
  return {
    nodes: isFromEnd && hasMore ? rows.slice(1) : rows.slice(0, size),
    hasNextPage: isFromEnd ? before !== null : hasMore,
    hasPreviousPage: isFromEnd ? hasMore : after !== null,
    cursorOf: (row) => cursorOf(order, row),
    count,
  };
}
