import { badCell, textIn, wholeNumberIn } from "./cells.ts";

export interface PlayerCounts {
  minPlayers: number | null;
  maxPlayers: number | null;
}

export const UNKNOWN_COUNTS: PlayerCounts = { minPlayers: null, maxPlayers: null };

const MAX_RANGE_LENGTH = 100;
const WORDS =
  /\(.*?\)|\b(players?|people|joueurs?|spieler|pers(onen|onnes|onas)?|jugadores|jogadores|giocatori|spelers|graczy|da|van|od|from|de|von)\b\.?|(?<=\d)p\b/g;
const NO_LIMIT = /^(∞|unlimited|any|illimité|unbegrenzt|ilimitado)$/i;
/** Each phrase is replaced by the way in which a range would say it. */
const PHRASES: [RegExp, string][] = [
  [/^(?:ab|à partir|desde|at least)\s*(\d+)$/, "$1+"],
  [/\s*(?:or|et|ou|und|oder|o)\s*(?:\+|more|plus|mehr|más)$|-∞$/, "+"],
  [/^(?:up to|jusqu['’]à|hasta)/, "-"],
  [/\bsolo\b/, "1"],
  [/\bduo\b/, "2"],
];
const THROUGH = /\s*(?:[-‐‑‒–—−~]+|\.{2,3}|(?<!\p{L})(?:to|à|a|bis|tot|do|até)(?!\p{L}))\s*/gu;
const RANGE = /^(\d{1,4})?(?:-(\d{1,4}))?\s*(\+)?$/;
const SEVERAL = /^\d\d?(\s*([,/;]|,? or|ou|oder|o)\s*\d\d?)+$/;
/** Holds the English, French, German and Spanish abbreviations. */
const MONTHS =
  "jan|ene feb|fév mar|mär|mrz apr|avr|abr may|mai jun|juin jul|juil aug|aoû|ago sep oct|okt nov dec|déc|dez|dic"
    .split(" ")
    .map((names) => new RegExp(`^(${names})`));
/** A spreadsheet turns a typed `2-4` into a date. Its day and month are the two counts, in either order. */
const NUMERIC_DATE = /^\d{4}-(\d\d)-(\d\d)$|^(\d\d?)[./](\d\d?)[./]20\d\d$/;
const NAMED_DATE = /^(\d\d?)[-. ]+(\p{L}{3,5})\.?$|^(\p{L}{3,5})-(\d\d?)$/u;

function spanOf(counts: number[]): PlayerCounts {
  return { minPlayers: Math.min(...counts) || null, maxPlayers: Math.max(...counts) || null };
}

function countsInDate(text: string): PlayerCounts | undefined {
  const parts = (NUMERIC_DATE.exec(text) ?? NAMED_DATE.exec(text))?.slice(1).filter(Boolean) ?? [""];
  const counts = parts.map((part) => Number(part) || MONTHS.findIndex((month) => month.test(part)) + 1);
  return counts.every((count) => count > 0) ? spanOf(counts) : undefined;
}

/** Reads `2-4`, `2`, `3+`, `up to 6` or `2 or 4`. Returns undefined for anything else. */
export function playerRangeIn(cell: string): PlayerCounts | undefined {
  if (textIn(cell) === null || NO_LIMIT.test(cell)) return UNKNOWN_COUNTS;
  if (cell.length > MAX_RANGE_LENGTH) return undefined;
  const plain = cell.normalize("NFKC").toLowerCase().replace(WORDS, "").trim();
  const text = PHRASES.reduce((range, [phrase, form]) => range.replace(phrase, form), plain).replace(THROUGH, "-");
  const single = wholeNumberIn(text);
  if (single !== undefined && !text.startsWith("-")) return single > 9999 ? undefined : spanOf([single]);
  if (SEVERAL.test(text)) return spanOf(text.split(/\D+/).map(Number));
  const [, low, high, orMore] = RANGE.exec(text) ?? [];
  if (low === undefined && high === undefined) return countsInDate(text);
  if (Number(low) > Number(high)) return undefined;
  return { minPlayers: Number(low) || null, maxPlayers: orMore ? null : Number(high) || null };
}

/** Reads the column of one bound, which may hold a range too. BoardGameGeek writes 0 for an unknown count. */
export function playerCountIn(cell: string, field: keyof PlayerCounts): number | null {
  const count = wholeNumberIn(cell) ?? playerRangeIn(cell)?.[field];
  if (count === undefined) throw badCell(field, "a whole number", cell);
  return count === 0 ? null : count;
}
