import { MINUTE } from "../common/clock.ts";
import { Refusal } from "../common/errors.ts";

export const MAX_FILE_BYTES = 64 * 2 ** 20;
export const MAX_MEMBER_FILE_BYTES = 16 * 2 ** 20;
export const MAX_GAMES_OF_MEMBER = 5000;
export const MAX_IMPORTED_PLAYS = 20_000;
export const MAX_QUANTITY = 1000;
/** This counts each play as often as its quantity says. */
export const MAX_IMPORTED_RESULTS = 100_000;
/** Quantities may add this many results to those that a file spells out. */
export const MAX_REPEATED_RESULTS = 20_000;
export const MAX_PLAYS_CHARACTERS = 8_000_000;
/** Parsing makes an object of each value of a backup, however short its text. */
export const MAX_PLAYS_FILE_VALUES = 1_500_000;
export const MAX_ROW_BYTES = 2 ** 20;
export const MAX_ROWS = 250_000;
export const MAX_READING_TIME = MINUTE;
export const MAX_STORING_TIME = 10 * MINUTE;
export const MAX_COLUMNS = 500;
/** Only this much of a header is compared, since normalising a long run of accents takes seconds. */
export const HEADER_KEY_LENGTH = 250;
export const MAX_DISTINCT_GENRES = 2000;
export const MAX_LISTED_PROBLEMS = 1000;
/** The answers travel in the address, which must stay short. */
export const MAX_LISTED_MATCHES = 200;
export const MAX_LISTED_MEMBERS = 5000;
export const SAMPLE_SIZE = 5;

export const CALENDAR_LIMITS = {
  events: 50_000,
  comingDates: 10_000,
  /** An event is stored in one transaction, which these two keep short. */
  datesOfEvent: 750,
  seriesOfEvent: 20,
  /** A step is one time that a rule considers, from its first date on. */
  stepsOfRule: 20_000,
  steps: 500_000,
  ruleInterval: 365,
  zones: 100,
  /** No more of a text is looked at, since its markup may be most of it. */
  textCharacters: 50_000,
};

/** Says how far a file may expand while it is read. */
export interface FileLimits {
  /** This holds for a workbook as it is unpacked, and for the text of all rows, which may share it in the file. */
  bytes: number;
  /** This counts the empty ones too, in all of a workbook's sheets. */
  cells: number;
  games: number;
  megabytesOfMemory: number;
}

export const CATALOGUE_LIMITS: FileLimits = {
  bytes: MAX_FILE_BYTES,
  cells: 25_000_000,
  games: MAX_ROWS,
  megabytesOfMemory: 768,
};

export const MEMBER_LIMITS: FileLimits = {
  bytes: MAX_MEMBER_FILE_BYTES,
  cells: 1_000_000,
  games: 10_000,
  megabytesOfMemory: 192,
};

export function requireAtMost(limit: number, count: number, things: string, advice = "Split it."): void {
  if (count > limit)
    throw new Refusal("TOO_COMPLEX", "FILE_TOO_LARGE", `The file has more than ${limit} ${things}. ${advice}`);
}

export function requireImportableSize(bytes: number): void {
  requireAtMost(MAX_FILE_BYTES, bytes, "bytes");
}
