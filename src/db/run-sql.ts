import pg from "pg";
import { kysely, type Query } from "./sql.ts";
import type { StatementNamer } from "./statement-names.ts";

/** pg would parse a date in the machine's zone and a bigint as text. These parsers do as Prisma does. */
const types = new pg.TypeOverrides();
types.setTypeParser(pg.types.builtins.DATE, (text) => new Date(text));
types.setTypeParser(pg.types.builtins.INT8, BigInt);
// `Date` parses a timestamp twice as fast as pg does, but needs ISO form to tell the year 0045 from 2045.
types.setTypeParser(
  pg.types.builtins.TIMESTAMPTZ,
  (text) => new Date(text.startsWith("00") ? `${text.replace(" ", "T")}:00` : text),
);

export function statementOf(query: Query<unknown>, nameOf?: StatementNamer): pg.QueryConfig<unknown[]> {
  const { sql: text, parameters } = query.compile(kysely);
  // pg would write an instant in the machine's zone, which can change its day.
  const values = parameters.map((value) => (value instanceof Date ? value.toISOString() : value));
  return { name: nameOf?.(text, values.length), text, values, types };
}

/** Runs a statement straight on the pool, since Prisma's conversion of a page's rows takes longer than the query. */
export async function queryPool<Row>(pool: pg.Pool, query: Query<Row>, nameOf?: StatementNamer): Promise<Row[]> {
  return (await pool.query(statementOf(query, nameOf))).rows as Row[];
}
