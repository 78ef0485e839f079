import { Temporal } from "temporal-polyfill";
import { z } from "zod";
import { clip } from "../../common/clip.ts";
import { badInput } from "../../common/errors.ts";
import { identityKey } from "../../common/fold.ts";
import { line, paragraphs, parseInput, type Text } from "../../common/input.ts";
import type { Play } from "../../db/generated/client.ts";
import { gameFields } from "../../domain/games/game-fields.ts";
import * as fields from "../../domain/plays/play-fields.ts";
import type { ImportedGame } from "../imported-games.ts";
import { MAX_QUANTITY } from "../limits.ts";
import { textIn, wholeNumberIn } from "../reading/cells.ts";
import { cleanCell, withoutControls } from "../reading/clean-text.ts";
import type { Remark } from "../reading/findings.ts";
import type { RowProblem } from "../reading/table.ts";
import { scoreIn } from "./scores.ts";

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

const gameName = z.strictObject({ game: gameFields.shape.name });

export function gameNameIn(cell: string): string {
  return parseInput(gameName, { game: cleanCell(cell) }).game;
}

export function quantityIn(cell: string): number {
  const quantity = cell === "" ? 1 : (wholeNumberIn(cell.replace(/^x|x$/i, "")) ?? -1);
  if (quantity < 0 || quantity > MAX_QUANTITY) throw badInput("quantity", `must be from 0 to ${MAX_QUANTITY}`);
  return quantity;
}

export interface RawResult {
  isOwner: boolean;
  name: unknown;
  score: unknown;
  place?: unknown;
  team?: unknown;
  isWinner: boolean;
}

/** Holds a play as its file has it. */
export interface RawPlay {
  /** It stands for one play under each of these. */
  keys: string[];
  game: ImportedGame;
  /** The file has this name of its own for the game, such as that of a variant. */
  entryName?: string;
  expansions: ImportedGame[];
  /** This is in the form of ISO 8601, and needs no time and no offset. */
  date: string;
  minutes: unknown;
  note: unknown;
  location: unknown;
  results: RawResult[];
}

/** A format gives one of these for each play of a file. `read` throws a Refusal for a bad one, and gives null to skip it. */
export interface PlaySource {
  line: number;
  read(remark: Remark): RawPlay | null;
}

export interface PlayFile {
  format: string;
  sources: Iterable<PlaySource | RowProblem>;
  /** This is called once the plays have been read. */
  warnings: () => string[];

  /** The file's dates can be read with the day or the month first, as this one shows. */
  unclearDate?: string;
  /** No game of the file is another with less about it. */
  hasDistinctGames?: boolean;
}

export interface ImportedPlay extends Pick<Play, "playedAt" | "month" | "minutes" | "note" | "location"> {
  importKey: string;
  /** These are the identities of games. */
  game: string;
  expansions: string[];
  gameName: string;
  /** This is the note without the entry's name. */
  comment: string | null;
  day: { name: string; from: Date; to: Date };
  results: fields.Result[];
}

/** Only the start of a text is read, since a backup can give one long name to every result. */
function textOf(value: unknown, length = 2000): string {
  if (typeof value !== "string" && typeof value !== "number") return "";
  return withoutControls(String(value).slice(0, length).toWellFormed()).trim();
}

function shortened(
  max: number,
  schema: (max: number) => Text,
  what: string,
): (value: unknown, remark: Remark) => string | null {
  const storable = schema(max);
  return (value, remark) => {
    const text = textOf(value, 4 * max);
    if (text === "") return null;
    if (text.length > max) remark(`${what} has over ${max} characters, and only its start is kept`);
    return storable.safeParse(text.length > max ? clip(text, max) : text).data || null;
  };
}

const nameOf = shortened(fields.MAX_NAME_LENGTH, line, "A name");
const locationOf = shortened(fields.MAX_LOCATION_LENGTH, line, "A location");
const noteOf = shortened(fields.MAX_NOTE_LENGTH, paragraphs, "A comment");

function scoreOf(value: unknown, remark: Remark): number | null {
  const text = textIn(textOf(value));
  const score = text === null ? null : scoreIn(text);
  if (score === undefined) remark("A score is no number or sum, and is left out", text ?? "");
  return score ?? null;
}

/** Programs write 0 for unknown. */
function countOf(value: unknown, max: number, what: string, remark: Remark): number | null {
  const text = textOf(value);
  const count = Math.round(Number(text));
  if (count >= 1 && count <= max) return count;
  if (count !== 0 && textIn(text) !== null) remark(`${what} cannot be read, and is left out`, text);
  return null;
}

function startOf(date: string, timeZone: string): Temporal.ZonedDateTime {
  try {
    return /T.*[Z+-]/.test(date)
      ? Temporal.Instant.from(date).toZonedDateTimeISO(timeZone)
      : Temporal.PlainDateTime.from(date.trim()).toZonedDateTime(timeZone);
  } catch {
    throw badInput("date", `must be a real day, not ${JSON.stringify(clip(date, 40))}`);
  }
}

function timesOf(date: string, { timeZone, now }: Owner): Pick<ImportedPlay, "playedAt" | "month" | "day"> {
  const start = startOf(date, timeZone);
  const dateOf = ({ epochMilliseconds }: Temporal.ZonedDateTime): Date => new Date(epochMilliseconds);
  const midnight = start.startOfDay();
  // A day with no time is taken at noon, so that it is the same day in most zones.
  const noon = (): Date => new Date(Math.max(+dateOf(start), Math.min(+dateOf(start.with({ hour: 12 })), +now)));
  return {
    ...fields.timeColumns(/\d:\d/.test(date) ? dateOf(start) : noon(), timeZone, now),
    day: { name: start.toPlainDate().toString(), from: dateOf(midnight), to: dateOf(midnight.add({ days: 1 })) },
  };
}

/** The file's winners are kept as they are, so places or teams that contradict them are dropped. */
function resultsOf({ results: given }: RawPlay, owner: Owner, remark: Remark): fields.Result[] {
  if (given.length > fields.MAX_RESULTS) throw badInput("players", `must be at most ${fields.MAX_RESULTS}`);
  const listed = given.length > 0 ? given : [{ isOwner: true, name: null, score: null, isWinner: false }];
  const own = listed.find(({ isOwner }) => isOwner);
  let results = listed.map((result) => ({
    playerId: result === own ? owner.id : null,
    name: result === own || result.name === fields.NO_NAME ? null : nameOf(result.name, remark),
    score: scoreOf(result.score, remark),
    place: countOf(result.place, fields.MAX_PLACE, "A place", remark),
    team: nameOf(result.team, remark),
    isWinner: result.isWinner,
  }));
  if (fields.hasPlaces(results) && results.some(({ place, isWinner }) => isWinner !== (place === 1))) {
    remark("The places do not agree with the winners, and are left out");
    results = results.map((result) => ({ ...result, place: null }));
  }
  if (!fields.hasSplitTeam(results)) return results;
  remark("A team's players did not all fare alike, so the teams are left out");
  return results.map((result) => ({ ...result, team: null }));
}

export function importedPlayOf(raw: RawPlay, owner: Owner, remark: Remark): Omit<ImportedPlay, "importKey"> {
  if (raw.expansions.length > fields.MAX_EXPANSIONS)
    throw badInput("expansions", `must be at most ${fields.MAX_EXPANSIONS}`);
  const comment = noteOf(raw.note, remark);
  return {
    game: raw.game.identity,
    gameName: raw.game.name,
    expansions: raw.expansions.map(({ identity }) => identity),
    ...timesOf(raw.date, owner),
    minutes: countOf(raw.minutes, fields.MAX_MINUTES, "A length", remark),
    comment,
    note: raw.entryName ? noteOf(`Logged as ${raw.entryName}\n${comment ?? ""}`, remark) : comment,
    location: locationOf(raw.location, remark),
    results: resultsOf(raw, owner, remark),
  };
}
