import { searchKey } from "../../common/fold.ts";

/** A search key can be 18 times as long as its name, and must still fit in an index entry. */
const MAX_KEY_LENGTH = 600;

/** People put these into a title, or leave them out. */
const FILLERS = new Set("the a an of and game boardgame board edition der die das le la les el il het".split(" "));
const REMARK = /\s\(.*\)$/;
const SAME_SOUNDS: Record<string, string> = { c: "k", q: "k", y: "i", z: "s", ph: "f" };

/** Numerals beyond 89 are left out, since they spell words such as "mix" and "div". */
const ROMAN_NUMERAL = /^(?=.)(xl|l?x{0,3})(ix|iv|v?i{0,3})$/;
const ROMAN_DIGITS: Record<string, number> = { i: 1, v: 5, x: 10, l: 50 };

/** Returns the search key of each word. A number is a word of its own, as in "witcher3", and "40,000" is one. */
export function wordsOf(text: string): string[] {
  return text
    .replace(/[&＆]/g, " and ")
    .replace(/['’]|(?<=\d)[,.](?=\d{3}(?!\d))/g, "")
    .split(/[\s\p{P}]+/u)
    .flatMap((word) => searchKey(word).match(/\d+|\D+/g) ?? []);
}

export function numberIn(word: string): string | null {
  if (/^\d/.test(word)) return word.replace(/^0+(?=\d)/, "");
  if (!ROMAN_NUMERAL.test(word)) return null;
  const values = [...word].map((letter) => ROMAN_DIGITS[letter] ?? 0);
  return String(values.reduce((sum, value, index) => sum + (value < (values[index + 1] ?? 0) ? -value : value), 0));
}

/** Gives a name's words with a space on each side, and with every number in digits. */
export function wordsKey(words: string[]): string {
  return ` ${words.map((word) => numberIn(word) ?? word).join(" ")} `;
}

export function fitIndex(key: string): string {
  return key.slice(0, MAX_KEY_LENGTH).toWellFormed();
}

/** A title that has only such words keeps them. */
export function withoutFillers(words: string[]): string[] {
  const others = words.filter((word) => !FILLERS.has(word));
  return others.length > 0 ? others : words;
}

export function alikeKey(words: string[]): string {
  const letters = withoutFillers(words)
    .map((word) => numberIn(word) ?? word)
    .join("");
  return fitIndex(
    letters
      .replace(/[cqyz]|ph/g, (sound) => SAME_SOUNDS[sound] ?? sound)
      .replace(/([a-z])\1+/g, "$1")
      .replace(/(?<=...)s$/, ""),
  );
}

/** Gives the same key to names that differ only in fillers, a remark in brackets, a plural, or the spelling of a sound. */
export function alikeKeyOf(name: string, words = wordsOf(name)): string {
  return alikeKey(REMARK.test(name) ? wordsOf(name.replace(REMARK, "")) : words) || fitIndex(name);
}

/** Each number gets its length in front, so that 2 sorts before 10. */
export function naturalKey(name: string): string {
  const withLength = (digits: string): string => String(digits.length).padStart(3, "0") + digits;
  return (name.normalize("NFKC").match(/\d+|\D+/g) ?? [])
    .map((part) => (/^\d/.test(part) ? withLength(numberIn(part) ?? "") : searchKey(part)))
    .join("");
}
