import { badCell, textIn, wholeNumberIn } from "./cells.ts";

export interface PlayerCounts {
  minPlayers: number | null;
  maxPlayers: number | null;
}

export const UNKNOWN_COUNTS: PlayerCounts = { minPlayers: null, maxPlayers: null };

const MAX_RANGE_LENGTH = 100;
const WORDS = /\(.*?\)|\b(players?|people|joueurs?|spieler|personen|jugadores|from|de|von)\b|(?<=\d)p\b/g;
const THROUGH = /\s*(?:[-‐‑‒–—−~]+|\.{2,3}|(?<!\p{L})(?:to|à|a|bis)(?!\p{L}))\s*/gu;
const RANGE = /^(\d{1,4})?(?:-(\d{1,4}))?\s*(\+|-?∞|or more|et plus|o más)?$/;
const SEVERAL = /^\d\d?(\s*([,/;]|,? or|ou|oder|o)\s*\d\d?)+$/;
const MONTHS = ["jan", "feb", "mar", "apr", "may", "jun", "jul", "aug", "sep", "oct", "nov", "dec"];
/** A spreadsheet turns a typed `2-4` into a date. Its day and month are the two counts, in either order. */
const AS_DATE = /^(?:\d{4}-(\d\d)-(\d\d)|(\d\d?)-([a-z]{3}))$/;

function spanOf(counts: number[]): PlayerCounts {
  return { minPlayers: Math.min(...counts) || null, maxPlayers: Math.max(...counts) || null };
}

function countsInDate(text: string): PlayerCounts | undefined {
  const [, month, day, leadingDay, monthName = ""] = AS_DATE.exec(text) ?? [];
  const counts = [Number(day ?? leadingDay), Number(month ?? MONTHS.indexOf(monthName) + 1)];
  return counts.every((count) => count > 0) ? spanOf(counts) : undefined;
}

/** Reads `2-4`, `2`, `3+`, `up to 6` or `2 or 4`. Returns undefined for anything else. */
export function playerRangeIn(cell: string): PlayerCounts | undefined {
  if (textIn(cell) === null) return UNKNOWN_COUNTS;
  if (cell.length > MAX_RANGE_LENGTH) return undefined;
  const plain = cell.normalize("NFKC").toLowerCase().replace(WORDS, "").replace("up to", "-");
  const text = plain.replace("solo", "1").trim().replace(THROUGH, "-");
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
