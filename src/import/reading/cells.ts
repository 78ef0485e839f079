import { badInput, type Refusal } from "../../common/errors.ts";
import { withoutControls } from "./clean-text.ts";

/**
 * These cells mean that the value is unknown. PowerShell writes `System.…` for a Playnite list that it did not join.
 */
const UNKNOWN =
  /^(|[-–—?]+|\[\]|#?n\/?a|nan|null|none|unknown|tb[ad]|coming soon\W*|to be announced|inconnue?|unbekannt|k\. ?a\.|desconocido|desconhecido|sconosciuto|onbekend|nieznany|brak|System\.\w+[.[].*)$/i;
const YES =
  /^([1-9]\d*([.,]0+)?|true|yes|y|x|[✓✔☑✅]\ufe0f?|own(ed)?|oui|vrai|ja|wahr|s[iíì]|verdadero|sim|verdadeiro|vero|waar|tak|prawda)( *[(,].*)?$/iu;
/** Python writes a list of objects as `[{'id': '1', 'description': 'Action'}]`. */
const OBJECT_LIST = /^\[\s*\{.*\}\s*\]$/s;
const LABELLED_ITEM = /['"](?:name|description)['"]:\s*(['"])((?:\\.|(?!\1)[^\\])*)\1/gis;
const BARE_LIST = /^\[([^[\]'"]*,[^[\]]*)\]$/;
/** Python writes a list as `['A', "B's"]`, and JSON in much the same way. */
const QUOTED_LIST = /^[[{]\s*['"].*['"],?\s*[\]}]$/s;
const QUOTED_ITEM = /(['"])((?:\\.|(?!\1)[^\\])*)\1/gs;
const ESCAPE = /\\(?:x([\da-f]{2})|u([\da-f]{4})|(.))/gi;
const MAX_NUMBER_LENGTH = 100;
const WHOLE_NUMBER = /^([-+]?\d+)(?:[.,]0{1,2})?$/;
const GROUPED_THOUSANDS = /^-?\d{1,2}[.,'\s]\d{3}(?:[.,]0{1,2})?$/;
/** `(2006)` and `2006-` may be a spreadsheet's negative number or a person's ordinary year. */
const UNCLEAR_SIGN = /^(\([\d,.]+\)|[\d,.]+-)$/;
const YEAR_IN_DATE = /(?<!\d)\d{4}(?!\d)|^\d{4}(?=[01]\d[0-3]\d$)/;

export function textIn(cell: string): string | null {
  return UNKNOWN.test(cell) ? null : cell;
}

export function hasValue(cell: string): boolean {
  return cell !== "0" && textIn(cell) !== null;
}

export function isYes(cell: string): boolean {
  return YES.test(cell);
}

function unescape(item: string): string {
  return item.replace(ESCAPE, (_escape, byte?: string, unit?: string, character = " ") => {
    const code = byte ?? unit;
    return code ? String.fromCharCode(parseInt(code, 16)) : String(character).replace(/[nrt]/, " ");
  });
}

export function splitAt(separator: RegExp, cell: string): string[] {
  return cell
    .split(separator)
    .map((item) => item.trim())
    .filter((item) => textIn(item) !== null);
}

/** Reads a list whose items are in quotes, or else are split by the separator. */
export function listIn(cell: string, separator: RegExp): string[] {
  const pattern = OBJECT_LIST.test(cell) ? LABELLED_ITEM : QUOTED_LIST.test(cell) && QUOTED_ITEM;
  if (!pattern) return splitAt(separator, BARE_LIST.exec(cell)?.[1] ?? cell);
  const items = Array.from(cell.matchAll(pattern), ([, , item = ""]) => withoutControls(unescape(item)).trim());
  return items.filter((item) => textIn(item) !== null);
}

/** A spreadsheet may have turned 13 into 13.0. */
export function idIn(cell: string): string | null {
  const id = textIn(WHOLE_NUMBER.exec(cell)?.[1] ?? cell);
  return id === "0" ? null : id;
}

export function badCell(field: string, expected: string, cell: string): Refusal {
  return badInput(field, `must be ${expected}, not ${JSON.stringify(cell.slice(0, 40))}`);
}

export function wholeNumberIn(cell: string): number | undefined {
  if (cell.length > MAX_NUMBER_LENGTH) return undefined;
  const signed = cell.normalize("NFKC").replace("−", "-");
  const digits = WHOLE_NUMBER.exec(GROUPED_THOUSANDS.test(signed) ? signed.replace(/[.,'\s]/, "") : signed)?.[1];
  return digits === undefined ? undefined : Number(digits);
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
