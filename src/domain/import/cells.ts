import { badInput, type Refusal } from "../../common/errors.ts";

/**
 * These cells mean that the value is unknown. PowerShell writes `System.…` for a Playnite list that it did not join.
 */
const UNKNOWN = /^(|[-–—?]|#?n\/?a|nan|null|none|unknown|tb[ad]|coming soon|to be announced|System\.\w+[.[].*)$/i;
const MAX_NUMBER_LENGTH = 100;
const WHOLE_NUMBER = /^([-+]?\d+)(?:[.,]0{1,2})?$/;
const GROUPED_THOUSANDS = /^-?\d{1,2}[.,'\s]\d{3}(?:[.,]0{1,2})?$/;
/** `(2006)` and `2006-` may be a spreadsheet's negative number or a person's ordinary year. */
const UNCLEAR_SIGN = /^(\([\d,.]+\)|[\d,.]+-)$/;
const YEAR_IN_DATE = /(?<!\d)\d{4}(?!\d)|^\d{4}(?=[01]\d[0-3]\d$)/;

export function textIn(cell: string): string | null {
  return UNKNOWN.test(cell) ? null : cell;
}

export function listIn(cell: string, separator: RegExp): string[] {
  return cell
    .split(separator)
    .map((item) => item.trim())
    .filter((item) => textIn(item) !== null);
}

/** A spreadsheet may have turned 13 into 13.0. */
export function idIn(cell: string): string | null {
  const id = textIn(WHOLE_NUMBER.exec(cell)?.[1] ?? cell);
  return id === "0" ? null : id;
}

function badCell(field: string, expected: string, cell: string): Refusal {
  return badInput(field, `must be ${expected}, not ${JSON.stringify(cell.slice(0, 40))}`);
}

function wholeNumberIn(cell: string): number | undefined {
  if (cell.length > MAX_NUMBER_LENGTH) return undefined;
  const signed = cell.normalize("NFKC").replace("−", "-");
  const digits = WHOLE_NUMBER.exec(GROUPED_THOUSANDS.test(signed) ? signed.replace(/[.,'\s]/, "") : signed)?.[1];
  return digits === undefined ? undefined : Number(digits);
}

/** BoardGameGeek writes 0 for an unknown count. */
export function countIn(cell: string, field: string): number | null {
  if (textIn(cell) === null) return null;
  const count = wholeNumberIn(cell);
  if (count === undefined) throw badCell(field, "a whole number", cell);
  return count === 0 ? null : count;
}

/** Only the year of a date is read, so the order of its day and month does not matter. */
export function yearIn(cell: string): number | null {
  if (textIn(cell) === null) return null;
  if (UNCLEAR_SIGN.test(cell)) throw badCell("year", "written as 2006 or -2200", cell);
  const number = wholeNumberIn(cell);
  const year = number !== undefined && Math.abs(number) <= 9999 ? number : Number(YEAR_IN_DATE.exec(cell)?.[0]);
  if (Number.isNaN(year)) throw badCell("year", "a year, or a date with all four digits of its year", cell);
  if (year === 0) return null;
  return /\bBCE?$/i.test(cell) ? -year : year;
}
