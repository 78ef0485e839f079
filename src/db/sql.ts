import { difference } from "es-toolkit";
import {
  type CompiledQuery,
  DummyDriver,
  type Expression,
  expressionBuilder,
  Kysely,
  PostgresAdapter,
  PostgresIntrospector,
  PostgresQueryCompiler,
  type QueryResult,
  type RawBuilder,
  sql,
  type SqlBool,
} from "kysely";
import type { DB } from "./generated/kysely/tables.ts";

/** A pool of Kysely's own would bypass Prisma's transaction and the senders' shares. */
class NoDriver extends DummyDriver {
  override acquireConnection(): never {
    throw new Error("Kysely only builds statements here. Run one with `db.query` or `queryIn`.");
  }
}

/** Builds statements whose tables, columns and rows are typed from `schema.prisma`. */
export const kysely = new Kysely<DB>({
  dialect: {
    createAdapter: () => new PostgresAdapter(),
    createDriver: () => new NoDriver(),
    createIntrospector: (db) => new PostgresIntrospector(db),
    createQueryCompiler: () => new PostgresQueryCompiler(),
  },
});

/** Every Kysely builder fits this, and so does its `sql` template. `execute` is listed only to carry the rows' type. */
export interface Query<Row> {
  compile(compiler: Kysely<DB>): CompiledQuery;
  execute(executor: Kysely<DB>): Promise<Row[] | QueryResult<Row>>;
}

export type Condition = Expression<SqlBool>;

/** Joins the conditions that apply with AND. */
export function allOf(...conditions: (Condition | false | null | undefined)[]): Condition {
  return expressionBuilder().and(conditions.filter((condition) => !!condition));
}

/** Builds a condition only for a value that is neither null nor undefined. */
export function whenSet<Value>(
  value: Value | null | undefined,
  condition: (value: Value) => Condition,
): Condition | null {
  return value === null || value === undefined ? null : condition(value);
}

/**
 * Passes a batch's keys as one array. The subquery hides its length, for which PostgreSQL would otherwise make a new
 * plan.
 */
export function keyArray<Key>(keys: Key[], type: "int" | "text" | "boolean" | "jsonb"): RawBuilder<Key[]> {
  return sql`(SELECT ${keys}::${sql.raw(type)}[])::${sql.raw(type)}[]`;
}

/** Use it with `=`. Unlike `in`, it keeps one prepared statement for any number of ids. */
export function anyOf(ids: number[]): Expression<number> {
  return sql`ANY(${keyArray(ids, "int")})`;
}

/** Compiles a loader's statement once rather than for each batch. The keys must be its only parameter. */
export function compileForKeys<Key, Row>(build: (keys: Key[]) => Query<Row>): (keys: Key[]) => Query<Row> {
  const query = build([]);
  const compiled = query.compile(kysely);
  return (keys) => ({ compile: () => ({ ...compiled, parameters: [keys] }), execute: (db) => query.execute(db) });
}

/** Lists a model's columns from its `ScalarFieldEnum`, so that a new column is selected without being named. */
export function columnsExcept<Column extends string, Omitted extends Column>(
  fields: Record<string, Column>,
  omitted: readonly Omitted[],
): Exclude<Column, Omitted>[] {
  return difference(Object.values(fields), omitted) as Exclude<Column, Omitted>[];
}
