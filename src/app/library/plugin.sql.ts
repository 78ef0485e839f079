import { CompiledQuery, sql } from "kysely";
import { anyOf, queryOf, type Query } from "../../db/sql.ts";

export function selectRowsBy(table: string, column: string, ids: number[]): Query<Record<string, unknown>> {
  return sql<
    Record<string, unknown>
  >`SELECT * FROM ${sql.table(table)} WHERE ${sql.id(column)} = ${anyOf(ids)} ORDER BY 1`;
}

export function countRowsBy(table: string, column: string, id: number): Query<{ count: number }> {
  return sql<{ count: number }>`SELECT count(*)::int FROM ${sql.table(table)} WHERE ${sql.id(column)} = ${id}`;
}

export function statementFromText<Row>(text: string, values: unknown[] = []): Query<Row> {
  return queryOf(CompiledQuery.raw(text, values));
}
