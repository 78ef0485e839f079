import { MINUTE } from "../../common/clock.ts";
import { Refusal } from "../../common/errors.ts";

/** This holds for a file as it is sent, and for a workbook as it is unpacked. */
export const MAX_FILE_BYTES = 64 * 2 ** 20;
export const MAX_MEMBER_FILE_BYTES = 16 * 2 ** 20;
export const MAX_GAMES_OF_MEMBER = 5000;
export const MAX_IMPORTED_PLAYS = 20_000;
export const MAX_ROW_BYTES = 2 ** 20;
export const MAX_ROWS = 250_000;
export const MAX_READING_TIME = MINUTE;
export const MAX_READING_MEGABYTES = 768;
export const MAX_STORING_TIME = 10 * MINUTE;
export const MAX_COLUMNS = 500;
export const MAX_SHEET_CELLS = 25_000_000;
/** Only this much of a header is compared, since normalising a long run of accents takes seconds. */
export const HEADER_KEY_LENGTH = 250;
export const MAX_DISTINCT_GENRES = 2000;
export const MAX_LISTED_PROBLEMS = 1000;

export function requireAtMost(limit: number, count: number, things: string, advice = "Split it."): void {
  if (count > limit) throw new Refusal("TOO_COMPLEX", `The file has more than ${limit} ${things}. ${advice}`);
}

export function requireImportableSize(bytes: number): void {
  requireAtMost(MAX_FILE_BYTES, bytes, "bytes");
}
