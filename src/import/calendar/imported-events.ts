import type { Schedule } from "../../domain/series/series.ts";
import type { Details, NewDate } from "../../domain/sessions/session-writes.ts";

export interface ImportedDate extends Required<NewDate> {
  /** This tells the date from the others of its event. */
  dateKey: string;
  digest: string;
}

/** Holds dates that become one series, or with no `series` single sessions. */
export interface DateGroup {
  series: { schedule: Schedule; pattern: Details } | null;
  dates: ImportedDate[];
}

/** Holds the coming dates of all that a file has under one UID. It has none if they are over or called off. */
export interface ImportedEvent {
  eventKey: string;
  title: string;
  /** It does not repeat, so it is the same night wherever it has been moved. */
  isSingle: boolean;
  groups: DateGroup[];
}

const DATES_IN_STEP = 100;
const SERIES_IN_STEP = 10;
const EVENTS_IN_STEP = 500;

export function datesOf({ groups }: Pick<ImportedEvent, "groups">): ImportedDate[] {
  return groups.flatMap(({ dates }) => dates);
}

export function seriesCount({ groups }: Pick<ImportedEvent, "groups">): number {
  return groups.filter(({ series }) => series).length;
}

export function shareOfStep(event: ImportedEvent): number {
  return 1 / EVENTS_IN_STEP + datesOf(event).length / DATES_IN_STEP + seriesCount(event) / SERIES_IN_STEP;
}
