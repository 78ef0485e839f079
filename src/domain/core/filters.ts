import { isNotNil } from "es-toolkit";
import { searchKey } from "../../common/fold.ts";
import { line } from "../../common/input.ts";

/** A filter may list this many ids. */
export const MAX_FILTER_IDS = 100;

/** Search keys never hold a `%`, so this pattern matches nothing. */
const MATCHES_NOTHING = "\\%";

function patternOf(text: string): string | null {
  if (text === "") return null;
  const key = searchKey(text);
  // Text that is only punctuation has an empty key, which would otherwise match every row.
  return key === "" ? MATCHES_NOTHING : `%${key}%`;
}

/** Turns a search text into a LIKE pattern for a column of search keys. A blank text means no filter. */
export const searchFilter = line(250).transform(patternOf).nullish();

export function isAnyFieldSet(filter: object): boolean {
  return Object.values(filter).some(isNotNil);
}

/** A trigram index can narrow only a search that has three letters or digits in a row. */
export function hasTrigram(pattern: string): boolean {
  return /[\p{L}\p{N}]{3}/u.test(pattern);
}
