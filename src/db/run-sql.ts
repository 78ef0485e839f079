import pg from "pg";
import type { Sql } from "./sql.ts";

const { DATE, TIMESTAMPTZ, INT8 } = pg.types.builtins;
const INT4_LIST = 1007;

/** As Prisma reads them. Every connection is in UTC, where an instant ends in `+00`. */
const PARSERS: Partial<Record<number, (text: string) => unknown>> = {
  [DATE]: (text) => new Date(text),
  [TIMESTAMPTZ]: (text) => new Date(`${text.replace(" ", "T")}:00`),
  [INT8]: BigInt,
  [INT4_LIST]: (text) => JSON.parse(`[${text.slice(1, -1).replaceAll("NULL", "null")}]`) as unknown,
};

const types: pg.CustomTypesConfig = {
  getTypeParser: (oid) => PARSERS[oid] ?? (pg.types.getTypeParser(oid) as unknown),
};

/**
 * Runs one of Prisma's SQL templates straight on its pool. `$queryRaw` would convert every value three
 * times on the way back, which in a profile of a list took longer than the query.
 */
export async function runSql<Row>(
  pool: pg.Pool,
  nameOf: (text: string, parameters: number) => string,
  statement: Sql,
): Promise<Row[]> {
  const { text } = statement;
  // pg would write an instant in the machine's zone, which changes its day.
  const values = statement.values.map((value) => (value instanceof Date ? value.toISOString() : value));
  return (await pool.query({ name: nameOf(text, values.length), text, values, types })).rows as Row[];
}
