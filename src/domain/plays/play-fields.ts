import { groupBy, isNil } from "es-toolkit";
import { z } from "zod";
import { dayInZone } from "../../common/calendar.ts";
import { MINUTE, plus } from "../../common/clock.ts";
import { badInput, badInputs } from "../../common/errors.ts";
import { identityKey } from "../../common/fold.ts";
import { UNKNOWN_ID } from "../../common/id.ts";
import { between, clearable, idOf, line, listOf, paragraphs } from "../../common/input.ts";
import type { PlayResult } from "../../db/generated/client.ts";
import { MAX_FILTER_IDS } from "../core/filters.ts";

export const MAX_RESULTS = 100;
export const MAX_NAME_LENGTH = 100;
export const MAX_NOTE_LENGTH = 2000;
export const MAX_LOCATION_LENGTH = 250;
export const MAX_EXPANSIONS = 100;
export const MAX_MINUTES = 100_000;
export const MAX_PLACE = 10_000;
export const MAX_SCORE = 1e15;

/** This stands for someone who has disowned a play, or deleted their account. */
export const NO_NAME = "Anonymous";

/** A client's clock may be a little ahead, so such a time is taken as now. */
const GRACE = 5 * MINUTE;
const EARLIEST = new Date("1900-01-01T00:00:00Z");

export type Result = Pick<PlayResult, "playerId" | "name" | "score" | "place" | "team" | "isWinner">;

export const resultFields = z.strictObject({
  playerId: idOf("Player").nullish(),
  name: clearable(line(MAX_NAME_LENGTH)),
  score: between(-MAX_SCORE, MAX_SCORE).nullish(),
  place: between(1, MAX_PLACE).nullish(),
  team: clearable(line(MAX_NAME_LENGTH)),
  isWinner: z.boolean().default(false),
});

export const playFields = z.strictObject({
  gameId: z.string(),
  sessionId: z.string().nullish(),
  tableId: z.string().nullish(),
  playedAt: z.date().nullish(),
  minutes: between(1, MAX_MINUTES).nullish(),
  note: clearable(paragraphs(MAX_NOTE_LENGTH)),
  location: clearable(line(MAX_LOCATION_LENGTH)),
  expansionIds: listOf(z.string(), MAX_EXPANSIONS).nullish(),
  results: listOf(resultFields, MAX_RESULTS).min(1, "must name at least one player"),
});

export const playChanges = playFields.partial();

export const statsFilter = z.strictObject({
  gameId: idOf("Game").nullish(),
  from: z.date().nullish(),
  to: z.date().nullish(),
});

export const playFilter = statsFilter.extend({
  ids: listOf(idOf("Play"), MAX_FILTER_IDS).nullish(),
  isConfirmed: z.boolean().nullish(),
  playerId: idOf("Player").nullish(),
  sessionId: idOf("Session").nullish(),
  loggedById: idOf("Player").nullish(),
  viewerCanConfirm: z.boolean().nullish(),
  viewerHasDisowned: z.boolean().nullish(),
  isImported: z.boolean().nullish(),
  sharesDetails: z.boolean().nullish(),
});

export type StatsFilter = z.output<typeof statsFilter>;
export type PlayFilter = z.output<typeof playFilter>;
export type PlayOrder = "LATEST" | "EARLIEST";

/** The month is stored, since the database may not know the zone. */
export function timeColumns(given: Date, timeZone: string, now: Date): { playedAt: Date; month: Date } {
  if (given > plus(now, GRACE)) throw badInput("playedAt", "must not be in the future");
  if (given < EARLIEST) throw badInput("playedAt", "must not be before 1900");
  const playedAt = given > now ? now : given;
  return { playedAt, month: new Date(dayInZone(playedAt, timeZone).setUTCDate(1)) };
}

export function hasPlaces(results: Pick<Result, "place">[]): boolean {
  return results.some(({ place }) => place !== null);
}

/** Each result with no team is a side of its own. */
export function sidesOf<Item extends Pick<Result, "team">>(results: Item[]): Item[][] {
  const sideOf = (result: Item): string =>
    result.team === null ? `alone ${results.indexOf(result)}` : `team ${identityKey(result.team)}`;
  return Object.values(groupBy(results, sideOf));
}

function withWinnersByPlace(results: Result[]): Result[] {
  return hasPlaces(results) ? results.map((result) => ({ ...result, isWinner: result.place === 1 })) : results;
}

/** Names the teams A, B, C and so on. */
export function teamLetter(index: number): string {
  return (index < 26 ? "" : teamLetter(Math.floor(index / 26) - 1)) + String.fromCharCode(65 + (index % 26));
}

function differsFromTeam(results: Result[]): (result: Result) => boolean {
  const sides = sidesOf(results);
  return (result) => {
    const first = sides.find((side) => side.includes(result))?.[0];
    return result.place !== first?.place || result.isWinner !== first.isWinner;
  };
}

export function hasSplitTeam(results: Result[]): boolean {
  return results.some(differsFromTeam(results));
}

export function memberIdsOf(results: Pick<Result, "playerId">[]): number[] {
  return results.flatMap(({ playerId }) => playerId ?? []);
}

/** Gives a text that is equal for results that say the same. */
export function contentOf({ playerId, name, score, place, team, isWinner }: Result): string {
  return JSON.stringify([playerId, name, score, place, team, isWinner]);
}

/** Checks the results against each other, and returns them as they are stored. */
export function settleResults(given: z.output<typeof resultFields>[]): Result[] {
  const results = given.map(({ playerId = null, name = null, score = null, place = null, team = null, isWinner }) => {
    return { playerId, name: playerId === null && name !== NO_NAME ? name : null, score, place, team, isWinner };
  });
  const settled = withWinnersByPlace(results);
  const isRepeated = ({ playerId }: Result, index: number): boolean =>
    playerId !== null && playerId !== UNKNOWN_ID && memberIdsOf(results.slice(0, index)).includes(playerId);
  const isPlaced = hasPlaces(results);
  const rules: [firstToBreakIt: number, message: string, reason?: string][] = [
    [given.findIndex(({ playerId, name }) => isNil(playerId ?? name)), "must each have a playerId or a name"],
    [results.findIndex(isRepeated), "must not name a member twice"],
    [
      results.findIndex(({ isWinner, place }) => isPlaced && isWinner && place !== 1),
      "must not mark a winner who is not in place 1",
    ],
    [
      settled.findIndex(differsFromTeam(settled)),
      "must give all of a team the same place, and the same win or loss",
      "SPLIT_TEAM",
    ],
  ];
  const broken = rules.filter(([index]) => index >= 0);
  if (broken.length > 0)
    throw badInputs(broken.map(([index, message, reason]) => ({ steps: ["results", index], message, reason })));
  return settled;
}

/** Gives the points of the first place, the second and so on, in a tournament or a league. */
export const placePointsField = listOf(between(0, 10_000), MAX_RESULTS)
  .min(1, "must have the points of the first place")
  .refine(
    (all) => all.every((points, place) => points <= (all[place - 1] ?? points)),
    "must not rise from one place to the next",
  );
