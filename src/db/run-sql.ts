import pg from "pg";
import type { Sql } from "./sql.ts";

const { DATE, TIMESTAMPTZ, INT8 } = pg.types.builtins;
const INT4_LIST = 1007;

/** V8 reads PostgreSQL's format as it is, but would take the year 0045 for 2045. Every connection is in UTC. */
function parseInstant(text: string): Date {
  return new Date(text.startsWith("00") ? `${text.replace(" ", "T")}:00` : text);
}

/** As Prisma reads them. */
const PARSERS: Partial<Record<number, (text: string) => unknown>> = {
  [DATE]: (text) => new Date(text),
  [TIMESTAMPTZ]: parseInstant,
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
