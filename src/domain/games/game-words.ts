import { searchKey } from "../../common/fold.ts";
import { line } from "../../common/input.ts";

const MAX_SEARCH_WORDS = 30;

/** Numerals beyond 89 are left out, since they spell words such as "mix" and "div". */
const ROMAN_NUMERAL = /^(?=.)(xl|l?x{0,3})(ix|iv|v?i{0,3})$/;
const ROMAN_DIGITS: Record<string, number> = { i: 1, v: 5, x: 10, l: 50 };

/** Returns the search key of each word. A number is a word of its own, as in "witcher3", and "40,000" is one. */
function wordsOf(text: string): string[] {
  return text
    .replace(/[&＆]/g, " and ")
    .replace(/['’]|(?<=\d)[,.](?=\d{3}(?!\d))/g, "")
    .split(/[\s\p{P}]+/u)
    .flatMap((word) => searchKey(word).match(/\d+|\D+/g) ?? []);
}

function numberIn(word: string): string | null {
  if (/^\d/.test(word)) return word.replace(/^0+(?=\d)/, "");
  if (!ROMAN_NUMERAL.test(word)) return null;
  const values = [...word].map((letter) => ROMAN_DIGITS[letter] ?? 0);
  return String(values.reduce((sum, value, index) => sum + (value < (values[index + 1] ?? 0) ? -value : value), 0));
}

/** Gives a name's words with a space on each side, and with every number in digits. */
export function wordsKey(name: string): string {
  return ` ${wordsOf(name)
    .map((word) => numberIn(word) ?? word)
    .join(" ")} `;
}

/** Each number gets its length in front, so that 2 sorts before 10. */
export function naturalKey(name: string): string {
  const withLength = (digits: string): string => String(digits.length).padStart(3, "0") + digits;
  return (name.normalize("NFKC").match(/\d+|\D+/g) ?? [])
    .map((part) => (/^\d/.test(part) ? withLength(numberIn(part) ?? "") : searchKey(part)))
    .join("");
}

/** A game matches a word if one of these columns is LIKE one of its patterns. */
export type WordPatterns = { column: "nameSearch" | "nameWords"; patterns: string[] };

function patternsOf(word: string): WordPatterns {
  const number = numberIn(word);
  if ("and".startsWith(word)) return { column: "nameWords", patterns: [`%${word}%`] };
  if (number === null) return { column: "nameSearch", patterns: [`%${word}%`] };
  // Someone who has typed "vi" may be on their way to "Viticulture".
  return { column: "nameWords", patterns: /^\d/.test(word) ? [`% ${number} %`] : [`% ${number} %`, `% ${word}%`] };
}

/** A blank text is no filter, and one of punctuation alone has no words and so matches nothing. */
export const wordSearch = line(250)
  .transform((text) => (text === "" ? null : wordsOf(text).map(patternsOf)))
  .refine((words) => (words?.length ?? 0) <= MAX_SEARCH_WORDS, `must have at most ${MAX_SEARCH_WORDS} words`)
  .nullish();
