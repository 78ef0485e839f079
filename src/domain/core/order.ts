import { decodeCursor, encodeCursor, type KeyType, type KeyValue } from "../../common/cursor.ts";
import { join, raw, type Sql, sql } from "../../db/sql.ts";

/** A total order over the columns of a list's rows: the last key must be unique. */
export interface Order<Row> {
  /** Goes into cursors, so that one list refuses the cursors of another. */
  name: string;
  direction: "ASC" | "DESC";
  keys: [column: keyof Row & string, type: KeyType][];
}

export function cursorOf<Row>({ name, keys }: Order<Row>, row: Row): string {
  return encodeCursor(
    name,
    keys.map(([column]) => row[column] as KeyValue),
  );
}

export function readCursor<Row>({ name, keys }: Order<Row>, cursor: string): string[] {
  return decodeCursor(
    cursor,
    name,
    keys.map(([, type]) => type),
  );
}

export function orderBy<Row>({ direction, keys }: Order<Row>): Sql {
  return raw(keys.map(([column]) => `item."${column}" ${direction}`).join(", "));
}

/** One row comparison, which an index on the keys answers at any depth. */
export function isAfter<Row>({ direction, keys }: Order<Row>, values: string[]): Sql {
  const columns = raw(keys.map(([column]) => `item."${column}"`).join(", "));
  const bounds = join(keys.map(([, type], index) => sql`${values[index]}::${raw(type)}`));
  return sql`(${columns}) ${raw(direction === "ASC" ? ">" : "<")} (${bounds})`;
}
