import { z } from "zod";
import { badInput, conflict } from "../../common/errors.ts";
import { between, parseInput } from "../../common/input.ts";
import type { Series, Session } from "../../db/generated/client.ts";
import { MonthlyOn, RepeatUnit } from "../../db/generated/enums.ts";
import { checkStart, isTooFarAhead, MAX_YEARS_AHEAD } from "../sessions/session-fields.ts";
import { checkFirstDate, occurrences, type Rule, type Start } from "./recurrence.ts";

// These work out when the dates of a series fall. An action and its preview share them.

export const MAX_OCCURRENCES = 104;

export const dateCount = z.strictObject({ count: between(1, MAX_OCCURRENCES) });

export const repetition = dateCount
  .extend({ unit: z.enum(RepeatUnit), every: between(1, 365), monthlyOn: z.enum(MonthlyOn).default("DAY_OF_MONTH") })
  .refine(({ unit, monthlyOn }) => unit === "MONTH" || monthlyOn === "DAY_OF_MONTH", {
    error: "must be left out unless the unit is MONTH",
    path: ["monthlyOn"],
  });

export interface Slot {
  seriesSlot: number;
  startsAt: Date;
}

export function ruleOf({ unit, every, monthlyOn }: Series): Rule | null {
  return unit && { unit, every, monthlyOn };
}

export function requireRule(series: Series): Rule {
  const rule = ruleOf(series);
  if (!rule)
    throw conflict(
      "SERIES_HAS_NO_RULE",
      "The dates of this series follow no rule. Change them with updateSeries, or one by one.",
    );
  return rule;
}

export function slotOf({ seriesSlot }: Session): number {
  return seriesSlot ?? 0;
}

function checkWithinYears(startsAt: Date, now: Date): void {
  if (isTooFarAhead(startsAt, now)) throw badInput("count", `must let the series end within ${MAX_YEARS_AHEAD} years`);
}

export function startsOfNewSeries(first: Start, repeat: z.input<typeof repetition>, now: Date): Date[] {
  const { count, ...rule } = parseInput(repetition, repeat);
  checkStart(first.startsAt, now);
  checkFirstDate(first, rule);
  const all = occurrences(first, rule);
  return Array.from({ length: count }, () => {
    const startsAt = all.next().value;
    checkWithinYears(startsAt, now);
    return startsAt;
  });
}

/** Yields the starts that a series' rule gives, beginning with that of this slot. */
export function startsFromSlot(series: Series, rule: Rule, slot: number): Generator<Date, never> {
  return occurrences({ startsAt: series.anchorAt, timeZone: series.timeZone }, rule, slot - series.anchorSlot);
}

/** Returns the slots that follow the series' last. Those that have passed are left empty. */
export function nextSlots(series: Series, input: z.input<typeof dateCount>, now: Date): Slot[] {
  const { count } = parseInput(dateCount, input);
  const all = startsFromSlot(series, requireRule(series), series.lastSlot + 1);
  const slots: Slot[] = [];
  for (let slot = series.lastSlot + 1; slots.length < count; slot++) {
    const startsAt = all.next().value;
    checkWithinYears(startsAt, now);
    if (startsAt > now) slots.push({ seriesSlot: slot, startsAt });
  }
  return slots;
}

/**
 * Returns a function that gives each date the start of its own slot, where `all` begins with that of `from`. A deleted date
 * thus stays a gap. A date that was moved here from an earlier slot has none to go to, and keeps its start.
 */
export function layOut(from: Session, all: Generator<Date, never>): (date: Session) => Date {
  const starts: Date[] = [];
  return (date) => {
    const offset = slotOf(date) - slotOf(from);
    while (starts.length <= offset) starts.push(all.next().value);
    return starts[offset] ?? date.startsAt;
  };
}
