import { range, uniq } from "es-toolkit";
import { line } from "../../common/input.ts";
import { alikeKey, numberIn, withoutFillers, wordsOf } from "./game-words.ts";

const MAX_SEARCH_WORDS = 30;
/** A shorter word is one slip away from too many others. The upper bounds keep the patterns small. */
const SLIPS = { minLength: 4, maxLength: 15, maxWords: 4 };

/** A game matches a word if the column is LIKE one of the patterns, or its words match the expression `slips`. */
export type WordPatterns = { column: "nameSearch" | "nameWords"; patterns: string[]; slips?: string };

/** A game is found if it matches every word, or has one of the keys. */
export interface WordSearch {
  words: WordPatterns[];
  alikeKeys: string[];
}

/** A blank text is no filter, and one of punctuation alone has no words and so matches nothing. */
export const searchWords = line(250)
  .transform((text) => (text === "" ? null : wordsOf(text)))
  .refine((words) => (words?.length ?? 0) <= MAX_SEARCH_WORDS, `must have at most ${MAX_SEARCH_WORDS} words`)
  .nullish();

function patternsOf(word: string): WordPatterns {
  const number = numberIn(word);
  if ("and".startsWith(word)) return { column: "nameWords", patterns: [`%${word}%`] };
  if (number === null) return { column: "nameSearch", patterns: [`%${word}%`] };
  // Someone who has typed "vi" may be on their way to "Viticulture".
  return { column: "nameWords", patterns: /^\d/.test(word) ? [`% ${number} %`] : [`% ${number} %`, `% ${word}%`] };
}

/** Matches a whole word that has one letter more or less, another letter, or two swapped. */
function slipsOf(word: string): string | undefined {
  const letters = [...word];
  if (letters.length < SLIPS.minLength || letters.length > SLIPS.maxLength || numberIn(word) !== null) return undefined;
  const spellings = letters.flatMap((letter, at) => {
    const [before, next, rest] = [letters.slice(0, at).join(""), letters[at + 1] ?? "", letters.slice(at + 2).join("")];
    return [`.?${next}`, `.${letter}${next}`, next + letter].map((middle) => before + middle + rest);
  });
  return ` (${[...spellings, `${word}.`].join("|")}) `;
}

export function exactSearch(words: string[]): WordSearch {
  return { words: words.map(patternsOf), alikeKeys: words.length > 0 ? [alikeKey(words)] : [] };
}

/** Allows a slip in each word, and finds a game whose whole name is among the words. */
export function forgivingSearch(typed: string[]): WordSearch {
  const words = withoutFillers(typed);
  const runs = words.flatMap((_, start) => range(start, words.length).map((end) => words.slice(start, end + 1)));
  return {
    words: words.map((word) => ({
      ...patternsOf(word),
      slips: words.length > SLIPS.maxWords ? undefined : slipsOf(word),
    })),
    alikeKeys: uniq(runs.map(alikeKey)),
  };
}
