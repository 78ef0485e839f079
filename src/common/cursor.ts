import { isStorableInstant } from "./calendar.ts";
import { MAX_INT } from "./id.ts";

export type KeyType = "int" | "bigint" | "text" | "timestamptz";
export type KeyValue = number | bigint | string | Date;

/** This is twice the length of the longest cursor that any list returns. */
const MAX_CURSOR_LENGTH = 10_000;

const IS_VALID: Record<KeyType, (value: string) => boolean> = {
  int: (value) => /^-?\d{1,10}$/.test(value) && Math.abs(Number(value)) <= MAX_INT,
  bigint: (value) => /^-?\d{1,18}$/.test(value),
  text: (value) => value.isWellFormed() && !value.includes("\0"),
  timestamptz: (value) => isStorableInstant(new Date(value)) && new Date(value).toISOString() === value,
};

/** A cursor holds the name of an order and a row's sort keys, so it still works after that row is deleted. */
export function encodeCursor(order: string, keys: KeyValue[]): string {
  const texts = keys.map((key) => (key instanceof Date ? key.toISOString() : String(key)));
  return Buffer.from(JSON.stringify([order, ...texts])).toString("base64url");
}

/** Returns the sort keys as text that PostgreSQL accepts for their types, or null if the cursor does not fit. */
export function decodeCursor(cursor: string, order: string, types: KeyType[]): string[] | null {
  const [name, ...keys] = readList(cursor);
  const fits = name === order && keys.length === types.length;
  return fits && types.every((type, index) => IS_VALID[type](keys[index] ?? "")) ? keys : null;
}

function readList(cursor: string): string[] {
  if (cursor.length > MAX_CURSOR_LENGTH) return [];
  try {
    const list: unknown = JSON.parse(Buffer.from(cursor, "base64url").toString());
    return Array.isArray(list) && list.every((item) => typeof item === "string") ? list : [];
  } catch {
    return [];
  }
}
