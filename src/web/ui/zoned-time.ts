import { DAY, MINUTE } from "./format.ts";

/** Names a time zone. Null stands for the device's own, where the browser has no name for it. */
export type Zone = string | null;

function offsetAt(instant: number, zone: Zone): number {
  const text = new Date(instant).toLocaleString("en", { timeZone: zone ?? undefined, timeZoneName: "longOffset" });
  const [, sign, hours = 0, minutes = 0] = /GMT(\D)(\d\d):(\d\d)/.exec(text) ?? [];
  return (sign === "+" ? 1 : -1) * (Number(hours) * 60 + Number(minutes)) * MINUTE;
}

/** Formats an instant for a date field and a time field, as the zone's clocks show it. */
export function toZonedInputs(instant: string | number, zone: Zone): [date: string, time: string] {
  const time = new Date(instant).getTime();
  const wall = new Date(time + offsetAt(time, zone)).toISOString();
  return [wall.slice(0, 10), wall.slice(11, 16)];
}

/**
 * Reads a date field and a time field on the zone's clocks, or returns null if either is unfinished. As on the server,
 * a time that a clock change skips moves forward, and one that occurs twice means the first.
 */
export function fromZonedInputs(date: string, time: string, zone: Zone): string | null {
  const wall = Date.parse(`${date}T${time}Z`);
  if (!date || !time || Number.isNaN(wall)) return null;
  const [before, after] = [offsetAt(wall - DAY, zone), offsetAt(wall + DAY, zone)];
  const offset = [before, after].find((candidate) => offsetAt(wall - candidate, zone) === candidate) ?? before;
  return new Date(wall - offset).toISOString();
}

export function formatInZone(instant: string, zone: Zone): string {
  return new Date(instant).toLocaleString(undefined, {
    timeZone: zone ?? undefined,
    weekday: "short",
    day: "numeric",
    month: "short",
    year: "numeric",
    hour: "numeric",
    minute: "2-digit",
  });
}

export function zoneName(zone: Zone): string {
  return zone ?? "this device's time";
}

/** Lists the browser's zones for a `Select`, with the chosen one even if the browser does not know it. */
export function zoneOptions(chosen: string): [zone: string, label: string][] {
  const zones = [...new Set([chosen, "UTC", ...Intl.supportedValuesOf("timeZone")])].sort();
  return zones.map((zone) => [zone, zone.replaceAll("_", " ")]);
}
