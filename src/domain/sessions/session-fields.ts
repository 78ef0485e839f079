import { z } from "zod";
import { dayInZone } from "../../common/calendar.ts";
import { DAY, MINUTE, plus } from "../../common/clock.ts";
import { badInput } from "../../common/errors.ts";
import { between, clearable, line, paragraphs } from "../../common/input.ts";
import type { Session } from "../../db/generated/client.ts";
import { Visibility } from "../../db/generated/enums.ts";
import { MAX_DURATION_MINUTES } from "./session-facts.ts";

/** A client's clock may be a little behind, and a form takes a while to fill in. */
const GRACE = 5 * MINUTE;
export const MAX_YEARS_AHEAD = 100;

const sessionFields = z.object({
  gameId: z.string(),
  capacity: between(1, 1000),
  startsAt: z.date(),
  durationMinutes: between(1, MAX_DURATION_MINUTES),
  timeZone: z.string(),
  visibility: z.enum(Visibility),
  title: clearable(paragraphs(200)),
  description: clearable(paragraphs(5000)),
  location: clearable(line(500)),
});

export const sessionChanges = sessionFields.partial();

export const newSession = sessionFields.extend({
  startsAt: z.date().nullish(),
  timeZone: z.string().nullish(),
  ownerTakesSeat: z.boolean().default(true),
  visibility: z.enum(Visibility).default("PUBLIC"),
});

export function isTooFarAhead(startsAt: Date, now: Date): boolean {
  return startsAt > plus(now, MAX_YEARS_AHEAD * 365 * DAY);
}

export function checkStart(startsAt: Date, now: Date): void {
  if (startsAt < plus(now, -GRACE)) throw badInput("startsAt", "must not be in the past");
  if (isTooFarAhead(startsAt, now)) throw badInput("startsAt", `must be within ${MAX_YEARS_AHEAD} years`);
}

export function timeColumns(
  startsAt: Date,
  durationMinutes: number,
  timeZone: string,
): Pick<Session, "startsAt" | "endsAt" | "timeZone" | "date"> {
  return { startsAt, endsAt: plus(startsAt, durationMinutes * MINUTE), timeZone, date: dayInZone(startsAt, timeZone) };
}
