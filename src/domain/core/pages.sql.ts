import { mapValues } from "es-toolkit";
import { sql, type Expression } from "kysely";
import { allOf, keyArray, type Condition, type Query } from "../../db/sql.ts";
import { reversed, type Order } from "./order.ts";
import type { Range } from "./pages.ts";

/** A list's SQL can refer to these values, which differ for each request that shares its statement. */
export const key = {
  /** This is the id of the row that the list belongs to, such as the game in `Game.sessions`. */
  parent: sql.ref<number>("key.parent"),
};

/** This is a player's id, in SQL. */
export type Viewer = Expression<number>;

/** A list gets this only through `rowsSeenBy`, since it is set for no other. */
export const viewerOfKey: Viewer = sql.ref("key.viewer");

export interface RequestKey {
  parent: number | null;
  viewer: number | null;
  /** Holds the values of a shared search, as JSON. */
  terms: string | null;
}

/** `slot` is the position in the batch, from 1, of the request that a row answers. */
export interface Slot {
  slot: number;
}

export type Operands<Terms> = { [Name in keyof Terms]: Expression<unknown> };

/** Passes a search's values as ordinary parameters, for a statement that is not shared. */
export function asParameters<Terms extends object>(terms: Terms): Operands<Terms> {
  return mapValues(terms, (value) => sql.val(value));
}

/**
 * Reads a search's values from `key.terms`, for a shared statement. They arrive as text, so a condition must cast them.
 */
export function asSharedTerms<Terms extends object>(terms: Terms): Operands<Terms> {
  return mapValues(terms, (value, name) =>
    Array.isArray(value)
      ? sql`array(SELECT jsonb_array_elements_text(key.terms -> ${sql.lit(name)}))`
      : sql`(key.terms ->> ${sql.lit(name)})`,
  );
}

export function orderBy<Row>({ direction, keys }: Order<Row>): Expression<unknown> {
  return sql.join(keys.map(([column]) => sql`${sql.id("item", column)} ${sql.raw(direction)}`));
}

/** This is a single row comparison, which an index on the keys answers equally fast on any page. */
function isAfter<Row>({ direction, keys }: Order<Row>, values: string[]): Condition {
  const columns = sql.join(keys.map(([column]) => sql.id("item", column)));
  const bounds = sql.join(keys.map(([, type], index) => sql`${values[index]}::${sql.raw(type)}`));
  return sql`(${columns}) ${sql.raw(direction === "ASC" ? ">" : "<")} (${bounds})`;
}

/** Selects a range of `rows`. One from the end comes in reverse order. */
export function selectRange<Row>(
  rows: Expression<unknown>,
  order: Order<Row>,
  { limit, after, before, isFromEnd }: Range,
): Expression<Row> {
  const isInRange = allOf(after && isAfter(order, after), before && isAfter(reversed(order), before));
  const sorting = orderBy(isFromEnd ? reversed(order) : order);
  return sql`(SELECT * FROM ${rows} item WHERE ${isInRange} ORDER BY ${sorting} LIMIT ${sql.lit(limit)})`;
}

function tableOfKeys(keys: RequestKey[]): Expression<unknown> {
  const parents = keyArray(
    keys.map(({ parent }) => parent),
    "int",
  );
  const viewers = keyArray(
    keys.map(({ viewer }) => viewer),
    "int",
  );
  const terms = keyArray(
    keys.flatMap((request) => request.terms ?? []),
    "jsonb",
  );
  return sql`unnest(${parents}, ${viewers}, ${terms}) WITH ORDINALITY AS key(parent, viewer, terms, slot)`;
}

export interface PageQuery<Row> {
  rows: Expression<unknown>;
  details: Expression<Row> | undefined;
  order: Order<Row>;
  range: Range;
}

/** Selects one page for each key. Prisma's nested `take` would fetch every child of every parent. */
export function selectPages<Row>(
  keys: RequestKey[],
  { rows, details, order, range }: PageQuery<Row>,
): Query<Row & Slot> {
  const page = sql`${selectRange(rows, order, range)} item`;
  const source = details ? sql`${page}, LATERAL ${details} details` : page;
  return sql<Row & Slot>`
    SELECT key.slot::int, ${sql.raw(details ? "details" : "item")}.* FROM ${tableOfKeys(keys)}, LATERAL ${source}
    ORDER BY key.slot, ${orderBy(order)}`;
}

export function selectCounts(keys: RequestKey[], rows: Expression<unknown>): Query<Slot & { count: number }> {
  return sql<
    Slot & { count: number }
  >`SELECT key.slot::int, (SELECT count(*)::int FROM ${rows} item) FROM ${tableOfKeys(keys)}`;
}
