import { Temporal } from "temporal-polyfill";
import { clip } from "../../common/clip.ts";
import { badInput } from "../../common/errors.ts";
import { identityKey } from "../../common/fold.ts";
import { line, paragraphs } from "../../common/input.ts";
import type { Play } from "../../db/generated/client.ts";
import * as fields from "../../domain/plays/play-fields.ts";
import type { ImportedGame } from "../imported-games.ts";
import { withoutControls } from "../reading/clean-text.ts";

/** Says whose file it is. Its times name no zone, and so are read in the owner's. */
export interface Owner {
  id: number;
  names: string[];
  timeZone: string;
  now: Date;
}

export function isOwnersName({ names }: Pick<Owner, "names">, name: unknown): boolean {
  return typeof name === "string" && name !== "" && names.map(identityKey).includes(identityKey(name));
}

/** Holds a play as its file has it. */
export interface RawPlay {
  /** It stands for one play under each of these. */
  keys: string[];
  game: ImportedGame;
  date: string;
  minutes: unknown;
  note: unknown;
  results: { isOwner: boolean; name: unknown; score: unknown; place?: unknown; team?: unknown; isWinner: boolean }[];
}

/** A format gives one of these for each play of a file. `read` throws a Refusal for a bad one, and gives null to skip it. */
export interface PlaySource {
  line: number;
  read(): RawPlay | null;
}

export interface PlayFile {
  format: string;
  sources: Iterable<PlaySource>;
  warnings: string[];
}

export interface ImportedPlay extends Pick<Play, "playedAt" | "month" | "minutes" | "note"> {
  importKey: string;
  gameIdentity: string;
  results: fields.Result[];
}

const nameText = line(fields.MAX_NAME_LENGTH);
const noteText = paragraphs(fields.MAX_NOTE_LENGTH);

const NUMBER = /[-+]?(\d+([.,]\d+)?|[.,]\d+)/g;
const THOUSANDS_COMMA = /(?<=\b[1-9]\d{0,2}(,\d{3})*),(?=\d{3}(?!\d))/g;

/** Only the start of a text is read, since a backup can give one long name to every result. */
function textOf(value: unknown, length = 2000): string {
  if (typeof value !== "string" && typeof value !== "number") return "";
  return withoutControls(String(value).slice(0, length).toWellFormed());
}

function nameOf(value: unknown): string | null {
  const text = textOf(value, 4 * fields.MAX_NAME_LENGTH);
  return text === "" ? null : nameText.safeParse(clip(text, fields.MAX_NAME_LENGTH)).data || null;
}

function noteOf(value: unknown): string | null {
  const text = textOf(value, 4 * fields.MAX_NOTE_LENGTH).trim();
  const start = text.length > fields.MAX_NOTE_LENGTH ? clip(text, fields.MAX_NOTE_LENGTH) : text;
  return noteText.safeParse(start).data || null;
}

/** A score may be a sum, such as 70+74-3. Anything else, such as a time or a word, is no score. */
function scoreOf(value: unknown): number | null {
  const given = textOf(value).replace(/\s/g, "");
  const text = given.length > 1000 ? "" : given.replace(THOUSANDS_COMMA, "");
  const terms = text.match(NUMBER);
  if (terms?.join("") !== text || terms.slice(1).some((term) => !/^[-+]/.test(term))) return null;
  const sum = terms.reduce((total, term) => total + Number(term.replace(",", ".")), 0);
  return Math.abs(sum) <= fields.MAX_SCORE ? Number(sum.toPrecision(15)) : null;
}

/** Both programs write 0 for unknown. */
function countOf(value: unknown, max: number): number | null {
  const count = Math.round(Number(textOf(value)));
  return count >= 1 && count <= max ? count : null;
}

function instantOf(date: string, { timeZone, now }: Owner): Date {
  try {
    const hasTime = /\d:\d/.test(date);
    const start = Temporal.PlainDateTime.from(date.trim()).toZonedDateTime(timeZone);
    // A day with no time is taken at noon, so that it is the same day in most zones.
    const noon = Math.max(start.epochMilliseconds, Math.min(start.with({ hour: 12 }).epochMilliseconds, now.getTime()));
    return new Date(hasTime ? start.epochMilliseconds : noon);
  } catch {
    throw badInput("date", `must be a real day, not ${JSON.stringify(clip(date, 40))}`);
  }
}

/** The file's winners are kept as they are, so places or teams that contradict them are dropped. */
function resultsOf({ results: given }: RawPlay, owner: Owner): fields.Result[] {
  if (given.length > fields.MAX_RESULTS) throw badInput("players", `must be at most ${fields.MAX_RESULTS}`);
  const listed = given.length > 0 ? given : [{ isOwner: true, name: null, score: null, isWinner: false }];
  const own = listed.find(({ isOwner }) => isOwner);
  let results = listed.map((result) => ({
    playerId: result === own ? owner.id : null,
    name: result === own ? null : nameOf(result.name),
    score: scoreOf(result.score),
    place: countOf(result.place, fields.MAX_RESULTS),
    team: nameOf(result.team),
    isWinner: result.isWinner,
  }));
  if (results.some(({ place, isWinner }) => isWinner !== (place === 1)))
    results = results.map((result) => ({ ...result, place: null }));
  return fields.hasSplitTeam(results) ? results.map((result) => ({ ...result, team: null })) : results;
}

export function importedPlayOf(raw: RawPlay, owner: Owner): Omit<ImportedPlay, "importKey"> {
  return {
    gameIdentity: raw.game.identity,
    ...fields.timeColumns(instantOf(raw.date, owner), owner.timeZone, owner.now),
    minutes: countOf(raw.minutes, fields.MAX_MINUTES),
    note: noteOf(raw.note),
    results: resultsOf(raw, owner),
  };
}
