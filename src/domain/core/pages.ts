import { badInput } from "../../common/errors.ts";
import { cursorOf, type Order, readCursor } from "./order.ts";

export const MAX_PAGE_SIZE = 100;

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
