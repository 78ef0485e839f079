import { MAX_SCORE } from "../../domain/plays/play-fields.ts";

const MAX_LENGTH = 1000;
const UNIT = / ?(points?|pts?|vps?)\.?$/i;
const THOUSANDS = /(?<=(?<![\d.,])[1-9]\d{0,2}([, ]\d{3})*)[, ](?=\d{3}(?!\d))/g;
const NUMBER = String.raw`(\d+([.,]\d+)?|[.,]\d+)`;
const SUM = new RegExp(`^[-+]?${NUMBER}(([-+*]|\\+-)${NUMBER})*$`);

/**
 * Reads a number or a sum, such as `70+74-3`, which may have been left with a sign at its end. It returns undefined for
 * anything else, such as a time, a word, or the two numbers of `21, 17`.
 */
export function scoreIn(given: string): number | undefined {
  if (given.length > MAX_LENGTH) return undefined;
  const text = given
    .normalize("NFKC")

    .replace(/\s+/g, " ")
    .replaceAll("−", "-")
    .replace(UNIT, "")
    .replace(THOUSANDS, "")
    .replace(/ ?([-+*]) ?/g, "$1")
    // A minus after a single number may be a spreadsheet's sign.
    .replace(/(?<=\d)\+$|(?<=\d[-+*].*\d)-$/, "");
  if (/^-?\d(\.\d+)?e[-+]?\d\d?$/i.test(text) && Math.abs(Number(text)) <= MAX_SCORE) return Number(text);
  if (!SUM.test(text)) return undefined;
  const terms = text
    .replaceAll(",", ".")
    .replaceAll("+-", "-")
    .split(/(?=[-+])/);
  const sum = terms.reduce(
    (total, term) => total + term.split("*").reduce((product, factor) => product * Number(factor), 1),
    0,
  );
  return Math.abs(sum) <= MAX_SCORE ? Number(sum.toPrecision(15)) : undefined;
}
