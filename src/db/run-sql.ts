import pg from "pg";
import { type Cells, type RowReader, rowReaderFor } from "./row-reader.ts";
import type { Sql } from "./sql.ts";

/** Takes its rows through the two handlers that pg calls on any query object, as pg-cursor does. */
class RowsQuery extends pg.Query {
  name = "";
  readonly found: unknown[] = [];
  failure: Error | undefined;
  private read: RowReader | undefined;

  handleRowDescription({ fields }: { fields: pg.FieldDef[] }): void {
    this.read = rowReaderFor(fields);
  }

  handleDataRow({ fields }: { fields: Cells }): void {
    try {
      this.found.push(this.read?.(fields));
    } catch (error) {
      // Thrown from here, inside the socket's listener, it would end the process.
      this.failure ??= error as Error;
    }
  }
}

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
  const query = new RowsQuery(text, values);
  query.name = nameOf(text, values.length);
  // A pool answers a query object with a promise, whatever its types say.
  await (pool.query(query) as unknown as Promise<unknown>);
  if (query.failure) throw query.failure;
  return query.found as Row[];
}
