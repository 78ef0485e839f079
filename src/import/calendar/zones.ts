import { maxBy, range } from "es-toolkit";
import ICAL from "ical.js";
import { findIana } from "windows-iana";
import { inZone, normalizeTimeZone } from "../../common/calendar.ts";
import { DAY, plus, SECOND } from "../../common/clock.ts";
import { Refusal } from "../../common/errors.ts";
import { propertiesOf, textOf, type Block } from "./blocks.ts";
import type { FileRule, RuleWalker } from "./rule-walker.ts";
import { parseWall, wallFrom, wallMilliseconds } from "./wall-times.ts";

// A session has a zone of the IANA database, so each zone of a file must be traced to one.

const WEEKS_COMPARED = 54;

interface ClockChange {
  at: number;
  offsetSeconds: number;
}

/** Takes an IANA name, one behind a prefix such as `/mozilla.org/20050126_1/`, or a name from Windows. */
export function zoneNamed(name: string): string | null {
  const steps = name.split("/");
  const names = [findIana(name, "001")[0] ?? name, ...[-3, -2].map((count) => steps.slice(count).join("/"))];
  const zone = names.map(normalizeTimeZone).find((each) => each !== null) ?? null;
  return zone === "Etc/UTC" ? "UTC" : zone;
}

function changesOf(observance: Block, walker: RuleWalker, last: Date): ClockChange[] {
  const offset = (name: string): number => ICAL.UtcOffset.fromString(textOf(observance, name)).toSeconds();
  const [before, offsetSeconds] = [offset("TZOFFSETFROM"), offset("TZOFFSETTO")];
  // Outlook begins its rules in 1601.
  const start = parseWall(textOf(observance, "DTSTART").replace(/^1[0-8]\d\d/, "1970"))?.wall;
  if (!start) return [];
  const repeated = propertiesOf(observance, "RRULE").flatMap(({ values }) => {
    const rule = values[0] as FileRule;
    return walker.walk(rule, start, parseWall(rule.until)?.wall ?? wallFrom(last.getTime()), rule.count);
  });
  const listed = propertiesOf(observance, "RDATE").flatMap(({ values }) => parseWall(values[0])?.wall ?? []);
  return [start, ...repeated, ...listed].map((wall) => ({
    at: wallMilliseconds(wall) - before * SECOND,
    offsetSeconds,
  }));
}

/** Finds a zone whose clocks agree with a VTIMEZONE's in each week of the coming year, and tries `preferred` first. */
export function zoneLike(definition: Block, preferred: string, walker: RuleWalker, now: Date): string | null {
  try {
    const named = zoneNamed(textOf(definition, "X-LIC-LOCATION"));
    if (named) return named;
    const last = plus(now, WEEKS_COMPARED * 7 * DAY);
    const changes = definition.children.flatMap((observance) => changesOf(observance, walker, last));
    const samples = range(WEEKS_COMPARED).map((week) => {
      const instant = plus(now, week * 7 * DAY);
      const earlier = changes.filter(({ at }) => at <= instant.getTime());
      return { instant, offsetSeconds: maxBy(earlier, ({ at }) => at)?.offsetSeconds };
    });
    const agrees = (zone: string): boolean =>
      samples.every(({ instant, offsetSeconds }) => inZone(instant, zone).offsetNanoseconds / 1e9 === offsetSeconds);
    return [preferred, "UTC", ...Intl.supportedValuesOf("timeZone")].find(agrees) ?? null;
  } catch (error) {
    if (error instanceof Refusal && error.code === "TOO_COMPLEX") throw error;
    return null;
  }
}
