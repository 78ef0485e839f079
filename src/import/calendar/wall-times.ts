import { Temporal } from "temporal-polyfill";
import { inZone } from "../../common/calendar.ts";
import { instantOf } from "../../domain/series/recurrence.ts";

/** This is what a clock shows, written as `2030-03-21T19:00:00`. Such texts sort in the order of time. */
export type WallTime = string;

export interface Moment {
  wall: WallTime;
  zone: string;
  /** The file gives only the day. */
  isDay: boolean;
}

export function instantAt({ wall, zone }: Pick<Moment, "wall" | "zone">): Date {
  return instantOf(Temporal.PlainDateTime.from(wall), zone);
}

export function wallAt(instant: Date, zone: string): WallTime {
  return inZone(instant, zone).toPlainDateTime().toString({ smallestUnit: "second" });
}

/** Reads a moment on another zone's clock. A whole day is the same day everywhere. */
export function wallIn(moment: Moment, zone: string): WallTime {
  return moment.isDay || moment.zone === zone ? moment.wall : wallAt(instantAt(moment), zone);
}

export function dayOf(wall: WallTime): string {
  return wall.slice(0, 10);
}

/** Counts on the clock's face, where every day has 24 hours. */
export function wallMilliseconds(wall: WallTime): number {
  return Date.parse(`${wall}Z`);
}

export function wallFrom(milliseconds: number): WallTime {
  return new Date(milliseconds).toISOString().slice(0, 19);
}

/** Reads a jCal date or time without its zone. Returns null for a day or an hour that does not exist. */
export function parseWall(value: unknown): Omit<Moment, "zone"> | null {
  const [, day, clock, seconds = "00"] =
    /^([12]\d{3}-\d\d-\d\d)(?:T::|T(\d\d:\d\d):(\d\d)?Z?)?$/.exec(String(value)) ?? [];
  const wall = `${day ?? ""}T${clock ?? "00:00"}:${seconds}`;
  const milliseconds = wallMilliseconds(wall);
  if (!day || Number.isNaN(milliseconds)) return null;
  // Some programs write the midnight that ends a day as 24:00.
  if (clock !== "24:00" && wallFrom(milliseconds) !== wall) return null;
  return { wall: wallFrom(milliseconds), isDay: clock === undefined };
}
