import { MAX_GAME_MINUTES } from "../../domain/games/game-fields.ts";
import { badCell, isYes, textIn, wholeNumberIn } from "./cells.ts";

const NUMBER = "(\\d{1,6}(?:[.,]\\d{1,9})?)";
const HOURS = "(?:h|hrs?|hours?|heures?|std|stunden?|horas?|or[ae]|uur|godz)";
const MINUTES = "(?:m|mn|mins?|minut\\p{L}*|['’])";
/** Of a range, only the upper end is captured, since that is what BoardGameGeek calls the playing time. */
const LOWER_END = `(?:${NUMBER}(?:${HOURS}|${MINUTES})?(?:[-–—/~]|to|a|à|bis|tot|do))?`;
const DURATION = new RegExp(`^${LOWER_END}(?:${NUMBER}${HOURS})?(?:(\\d{1,6})(?:[.,]0+)?${MINUTES}?)?$`, "u");
const HOURS_IN_HEADER = new RegExp(`[([](in )?${HOURS}\\.?[)\\]]`, "i");
const CLOCK = /^(\d{1,2}):([0-5]\d)(:\d\d)?$/;
const ROUGHLY = /^(~|≈|<|±|ca\.?|about|approx\.?|env\.?|up to)|[\s+]|\.(?!\d)/g;
const EXPANSION =
  /^((board)?game ?)?(expansion|extension|erweiterung|expansi[oó]n|expans[aã]o|espansione|uitbreiding|dodatek|dlc)$/i;
const NO_ANSWER = /^((board ?)?game|0|n|no|false|non|faux|nein|falsch|não|falso|nee|nie)$/i;
const STANDALONE = /^(standalone|base ?(game)?)$/i;

/** Gives a bare number the unit that its header names. */
export function withUnitOf(header: string | undefined, cell: string): string {
  return HOURS_IN_HEADER.test(header ?? "") && /^[\d.,\s–-]*\d$/.test(cell) ? `${cell}h` : cell;
}

/** Reads `45`, `30-45 min`, `1h30`, `2 hours` or `1:30`. Programs write 0 for unknown. */
export function minutesIn(cell: string): number | null {
  if (textIn(cell) === null) return null;
  const text = String(wholeNumberIn(cell) ?? cell.slice(0, 100).normalize("NFKC"))
    .toLowerCase()
    .replace(ROUGHLY, "");
  const [, hours, minutes] = CLOCK.exec(text) ?? DURATION.exec(text)?.slice(1) ?? [];
  const total = Math.round(60 * Number(hours?.replace(",", ".") ?? 0) + Number(minutes ?? 0));
  if ((hours ?? minutes) === undefined || total > MAX_GAME_MINUTES)
    throw badCell("minutes", "a length, such as 45 or 1h30", cell);
  return total || null;
}

export function weightIn(cell: string): number | null {
  if (textIn(cell) === null) return null;
  const weight = Number(
    cell
      .slice(0, 100)
      .normalize("NFKC")
      .replace(/ ?\/ ?5$/, "")
      .replace(",", "."),
  );
  if (weight !== 0 && !(weight >= 1 && weight <= 5)) throw badCell("weight", "from 1 to 5", cell);
  return weight || null;
}

/** BoardGameGeek's XML often says `boardgame` of expansions too, and a sheet may list a game's expansions there. */
export function isExpansionIn(cell: string): boolean | null {
  if (EXPANSION.test(cell) || (isYes(cell) && !(Number(cell) > 1))) return true;
  if (STANDALONE.test(cell)) return false;
  if (textIn(cell) === null || NO_ANSWER.test(cell)) return null;
  throw badCell("isExpansion", "yes or no", cell);
}
