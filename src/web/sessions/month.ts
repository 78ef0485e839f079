import { range } from "es-toolkit";
import { toLocalInputs } from "../ui/format.ts";

const MONDAY = 1;

/** Returns the viewer's midnight on the first of a month such as 2030-03. Anything else gives the present month. */
export function firstOfMonth(month: string | null): Date {
  const now = new Date();
  return /^[1-9]\d{3}-(0[1-9]|1[0-2])$/.test(month ?? "")
    ? new Date(`${month ?? ""}-01T00:00`)
    : new Date(now.getFullYear(), now.getMonth());
}

export function monthsLater(first: Date, months: number): Date {
  return new Date(first.getFullYear(), first.getMonth() + months);
}

export function daysLater(day: Date, days: number): Date {
  return new Date(day.getFullYear(), day.getMonth(), day.getDate() + days);
}

export function dayKey(day: Date): string {
  return toLocalInputs(day)[0];
}

export function monthKey(day: Date): string {
  return dayKey(day).slice(0, 7);
}

export function daysOfMonth(first: Date): Date[] {
  return range(daysLater(monthsLater(first, 1), -1).getDate()).map((days) => daysLater(first, days));
}

/** Counts the days of the week that come before this one where the viewer lives. Not every browser knows. */
export function placeInWeek(day: Date): number {
  const locale: object & { getWeekInfo?: () => { firstDay: number } } = new Intl.Locale(navigator.language);
  return (day.getDay() + 7 - (locale.getWeekInfo?.().firstDay ?? MONDAY)) % 7;
}
