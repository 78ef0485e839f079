import { decodeCursor, encodeCursor, type KeyType, type KeyValue } from "../../common/cursor.ts";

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
