import { isNil } from "es-toolkit";
import { z } from "zod";
import { dayInZone } from "../../common/calendar.ts";
import { DAY, MINUTE, plus } from "../../common/clock.ts";
import { badInput, badInputs } from "../../common/errors.ts";
import { between, clearable, idOf, line, listOf, paragraphs } from "../../common/input.ts";
import type { Session } from "../../db/generated/client.ts";
import { TableOpeners, Visibility } from "../../db/generated/enums.ts";
import { MAX_FILTER_IDS, searchFilter } from "../core/filters.ts";
import { gameFilter } from "../games/game-fields.ts";
import { MAX_CAPACITY, MAX_DURATION_MINUTES } from "./session-facts.ts";

/** A client's clock may be a little behind, and a form takes a while to fill in. */
const GRACE = 5 * MINUTE;
export const MAX_YEARS_AHEAD = 100;
export const MAX_CHARACTERS = { title: 200, description: 5000, location: 500 };

const minutesBefore = between(0, 365 * 24 * 60).nullish();

/** A field that is named after a column is stored as it is, with no further code. */
const sessionFields = z.strictObject({
  gameId: z.string().nullish(),
  capacity: between(1, MAX_CAPACITY),
  guestsPerPlayer: between(0, 20),
  startsAt: z.date(),
  durationMinutes: between(1, MAX_DURATION_MINUTES),
  timeZone: z.string(),
  visibility: z.enum(Visibility),
  showsDetailsPublicly: z.boolean(),
  tableOpeners: z.enum(TableOpeners),
  minPlayers: between(1, MAX_CAPACITY).nullish(),
  signUpOpensMinutesBefore: minutesBefore,
  signUpClosesMinutesBefore: minutesBefore,
  title: clearable(paragraphs(MAX_CHARACTERS.title)),
  description: clearable(paragraphs(MAX_CHARACTERS.description)),
  location: clearable(line(MAX_CHARACTERS.location)),
});

export const sessionChanges = sessionFields.partial();

export const newSession = sessionFields.extend({
  startsAt: z.date().nullish(),
  timeZone: z.string().nullish(),
  guestsPerPlayer: sessionFields.shape.guestsPerPlayer.default(0),
  ownerTakesSeat: z.boolean().default(true),
  showsDetailsPublicly: z.boolean().default(false),
  tableOpeners: z.enum(TableOpeners).default("PLAYERS"),
  visibility: z.enum(Visibility).default("PUBLIC"),
});

export const sessionFilter = z.strictObject({
  ids: listOf(idOf("Session"), MAX_FILTER_IDS).nullish(),
  gameId: idOf("Game").nullish(),
  gameName: searchFilter,
  developer: searchFilter,
  genres: gameFilter.shape.genres,
  date: z.date().nullish(),
  from: z.date().nullish(),
  to: z.date().nullish(),
  state: z.enum(["OPEN", "CLOSED"]).nullish(),
  hasEnded: z.boolean().nullish(),
  playerId: idOf("Player").nullish(),
  username: searchFilter,
  ownerId: idOf("Player").nullish(),
  seriesId: line(250).nullish(),
  visibility: z.enum(Visibility).nullish(),
  viewerIsWaiting: z.boolean().nullish(),
  viewerTakesPart: z.boolean().nullish(),
  isPlayNow: z.boolean().nullish(),
  search: searchFilter,
  title: searchFilter,
  includeCancelled: z.boolean().nullish(),
  overlapping: z.boolean().nullish(),
});

export type NewSession = z.output<typeof newSession>;
export type SessionChanges = z.output<typeof sessionChanges>;
export type SessionFilter = z.output<typeof sessionFilter>;
export type SessionOrder = "EARLIEST" | "LATEST";

export function isTooFarAhead(startsAt: Date, now: Date): boolean {
  return startsAt > plus(now, MAX_YEARS_AHEAD * 365 * DAY);
}

/** `within` is the path to the input that holds the start. */
export function checkStart(startsAt: Date, now: Date, within: (string | number)[] = []): void {
  const steps = [...within, "startsAt"];
  if (startsAt < plus(now, -GRACE))
    throw badInputs([{ steps, message: "must not be in the past", reason: "IN_THE_PAST" }]);
  if (isTooFarAhead(startsAt, now)) throw badInputs([{ steps, message: `must be within ${MAX_YEARS_AHEAD} years` }]);
}

type Related = Pick<NewSession, "capacity" | "minPlayers" | "signUpOpensMinutesBefore" | "signUpClosesMinutesBefore">;

/** Checks the fields that depend on each other. */
export function checkRelated(fields: Related): void {
  const { capacity, minPlayers, signUpOpensMinutesBefore: opens, signUpClosesMinutesBefore: closes } = fields;
  if ((minPlayers ?? 0) > capacity) throw badInput("minPlayers", `must not be above the ${capacity} seats`);
  if (!isNil(opens) && !isNil(closes) && closes >= opens)
    throw badInput("signUpClosesMinutesBefore", "must lie after the opening");
}

export function timeColumns(
  startsAt: Date,
  durationMinutes: number,
  timeZone: string,
): Pick<Session, "startsAt" | "endsAt" | "timeZone" | "date"> {
  return { startsAt, endsAt: plus(startsAt, durationMinutes * MINUTE), timeZone, date: dayInZone(startsAt, timeZone) };
}
