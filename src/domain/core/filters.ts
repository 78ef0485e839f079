import { z } from "zod";
import { searchKey } from "../../common/fold.ts";
import { parseId } from "../../common/id.ts";
import { line, listOf } from "../../common/input.ts";
import { join, raw, type Sql, sql } from "../../db/sql.ts";

export const idsFilter = listOf(z.string().transform(parseId), 100).nullish();
export const textFilter = line(250).nullish();

/** Whether the client has set any part of a filter. */
export function hasAny(filter: object): boolean {
  return Object.values(filter).some((value) => value !== null && value !== undefined);
}

/** Matches where any of the folded columns contains the text. A blank text is no filter. */
export function contains(text: string | null | undefined, ...columns: string[]): Sql | null {
  if (!text) return null;
  const key = searchKey(text);
  // Mere punctuation folds to nothing, which would be a part of everything.
  if (key === "") return sql`FALSE`;
  return join(
    columns.map((column) => sql`${raw(column)} LIKE ${`%${key}%`}`),
    " OR ",
    "(",
    ")",
  );
}

/** A plan made without seeing the text takes the trigram index, and reads all of it for a text without one. */
export function lacksTrigram(text: string | null | undefined): boolean {
  return text ? !/[\p{L}\p{N}]{3}/u.test(searchKey(text)) : false;
}
