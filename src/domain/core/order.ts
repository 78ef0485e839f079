import { decodeCursor, encodeCursor, type KeyType, type KeyValue } from "../../common/cursor.ts";

/** Sorts a list's rows by some of their columns. The last key must be unique. */
export interface Order<Row> {
  /** The name is stored in each cursor, so that one list refuses the cursors of another. */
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

export function readCursor<Row>({ name, keys }: Order<Row>, cursor: string): string[] | null {
  return decodeCursor(
    cursor,
    name,
    keys.map(([, type]) => type),
  );
}

export function reversed<Row>(order: Order<Row>): Order<Row> {
  return { ...order, direction: order.direction === "ASC" ? "DESC" : "ASC" };
}
