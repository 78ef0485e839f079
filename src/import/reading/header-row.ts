import { identityKey, searchKey } from "../../common/fold.ts";
import { HEADER_KEY_LENGTH } from "../limits.ts";

/** With one of these remarks, a header means something else, as in `Players (best)`, `Year (bought)` and `Weight (kg)`. */
const OTHER_MEANING =
  /[([].*(best|rec|ideal|optim|bought|purchas|acqui|added|played|owner|borrow|\b(k?g|grams?|lbs?|oz|10)\b)/i;

/** Says what one kind of list holds. */
export interface Vocabulary<Field extends string = string> {
  /** Lists the headers that can fill each field, the best first. A column goes to the first field that wants it. */
  headers: Record<Field, RegExp[]>;
  /** No row can be read without these. In a file with no header, the first of them is its first column. */
  required: [Field, ...Field[]];
}

export function fieldsIn<Field extends string>({ headers }: Vocabulary<Field>): Field[] {
  return Object.keys(headers) as Field[];
}

/** Each word is a pattern for a whole search key, which has no accents, spaces or punctuation. */
export function patterns(words: string): RegExp[] {
  return words.split(/\s+/).map((word) => new RegExp(`^(${word})$`, "u"));
}

/** Returns the same key for headers that differ only in case or Unicode form. */
export function headerIdentity(header: string): string {
  return identityKey(header.slice(0, HEADER_KEY_LENGTH));
}

export function headerKey(header: string): string {
  return searchKey(header.slice(0, HEADER_KEY_LENGTH).replace(/(?<=\w ?)#$/, "number"));
}

export function quoteCells(cells: string[]): string {
  return cells.map((cell) => JSON.stringify(cell.slice(0, 60))).join(", ");
}

/** Finds the headers that fit a field. A header with a remark, such as `Year (BGG)`, ranks after all those without. */
export class HeaderRow {
  readonly keys: string[];
  readonly keysWithoutRemark: string[];

  constructor(readonly headers: string[]) {
    this.keys = headers.map(headerKey);
    this.keysWithoutRemark = headers.map((header) =>
      OTHER_MEANING.test(header.slice(0, HEADER_KEY_LENGTH)) ? "" : headerKey(header.split(/[([]/, 1)[0] ?? ""),
    );
  }

  /** Returns the positions of those that fit, the best first. */
  fitting(wanted: RegExp[]): number[] {
    const rankOf = (key = ""): number => wanted.findIndex((pattern) => pattern.test(key));
    return this.keys
      .flatMap((key, position) => {
        const [whole, bare] = [rankOf(key), rankOf(this.keysWithoutRemark[position])];
        return whole < 0 && bare < 0 ? [] : { position, rank: whole < 0 ? wanted.length + bare : whole };
      })
      .sort((one, other) => one.rank - other.rank)
      .map(({ position }) => position);
  }

  /** Finds the column that a user named, by its header or else by its number. */
  positionOf(wanted: string): number | undefined {
    const named = this.headers.findIndex((header) => headerIdentity(header) === headerIdentity(wanted));
    if (named >= 0) return named;
    return /^[1-9]\d*$/.test(wanted) && Number(wanted) <= this.headers.length ? Number(wanted) - 1 : undefined;
  }
}
