import { difference, once } from "es-toolkit";
import {
  CompiledQuery,
  DummyDriver,
  expressionBuilder,
  Kysely,
  PostgresAdapter,
  PostgresIntrospector,
  PostgresQueryCompiler,
  sql,
  type Expression,
  type QueryResult,
  type RawBuilder,
  type SqlBool,
} from "kysely";
import type { DB } from "./generated/kysely/tables.ts";

/** A pool of Kysely's own would bypass our transactions and the senders' shares. */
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
export function keyArray<Key>(
  keys: Key[] | Expression<Key[]>,
  type: "int" | "text" | "boolean" | "jsonb",
): RawBuilder<Key[]> {
  return sql`(SELECT ${keys}::${sql.raw(type)}[])::${sql.raw(type)}[]`;
}

/** Use it with `=`. Unlike `in`, it keeps one prepared statement for any number of ids. */
export function anyOf(ids: number[] | Expression<number[]>): Expression<number> {
  return sql`ANY(${keyArray(ids, "int")})`;
}

export function queryOf<Row>(compiled: CompiledQuery): Query<Row> {
  return { compile: () => compiled, execute: (db) => db.executeQuery<Row>(compiled) };
}

class Placeholder {
  constructor(readonly name: string) {}
}

/** Compiles a statement at its first use rather than at each. `build` gets an expression for each of the values. */
export function compileOnce<Values extends object, Row>(
  build: (values: { [Name in keyof Values]: Expression<Values[Name]> }) => Query<Row>,
): (values: Values) => Query<Row> {
  const placeholders = new Proxy({}, { get: (_, name: string) => sql.val(new Placeholder(name)) });
  const compile = once(() => build(placeholders as never).compile(kysely));
  return (values) => {
    const parameters = compile().parameters.map((value) =>
      value instanceof Placeholder ? values[value.name as keyof Values] : value,
    );
    return queryOf({ ...compile(), parameters });
  };
}

/** Joins writes into one statement, which returns the rows of `last`. With nothing to run, it is null. */
export function inOneStatement<Row>(writes: Query<unknown>[], last: Query<Row> | null): Query<Row> | null {
  if (writes.length === 0) return last;
  const parameters: unknown[] = [];
  function textOf(query: Query<unknown>): string {
    const [compiled, offset] = [query.compile(kysely), parameters.length];
    parameters.push(...compiled.parameters);
    return compiled.sql.replace(/\$(\d+)/g, (_, number: string) => `$${Number(number) + offset}`);
  }
  const parts = writes.map((write, index) => `write${index} AS (${textOf(write)})`);
  const text = `WITH ${parts.join(", ")} ${last ? textOf(last) : "SELECT WHERE false"}`;
  return queryOf(CompiledQuery.raw(text, parameters));
}

/** Lists a model's columns from its `ScalarFieldEnum`, so that a new column is selected without being named. */
export function columnsExcept<Column extends string, Omitted extends Column>(
  fields: Record<string, Column>,
  omitted: readonly Omitted[],
): Exclude<Column, Omitted>[] {
  return difference(Object.values(fields), omitted) as Exclude<Column, Omitted>[];
}
