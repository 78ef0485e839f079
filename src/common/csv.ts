import { stringify } from "csv-stringify/sync";

/** A spreadsheet would run a text that begins with = + - or @, so such a text gets an apostrophe in front. */
export function csvOf(rows: (string | number | null)[][]): string {
  // The library would take a negative number for a formula too.
  const cast = { number: (value: number) => ({ value: String(value), escape_formulas: false }) };
  return stringify(rows, { escape_formulas: true, quoted_string: true, record_delimiter: "windows", cast });
}
