import { DAY, MINUTE } from "../../common/clock.ts";
import { MAX_DURATION_MINUTES } from "../../domain/sessions/session-facts.ts";
import type { Details } from "../../domain/sessions/session-writes.ts";
import { propertiesOf, textOf } from "./blocks.ts";
import { textsOf } from "./event-texts.ts";
import type { FileEvent } from "./file-event.ts";
import type { Occurrence } from "./occurrences.ts";
import { DEFAULT_MINUTES, type Remark, type Remarks } from "./remarks.ts";
import { noteUnkeptParts } from "./unkept-parts.ts";
import { instantAt, wallFrom, wallMilliseconds } from "./wall-times.ts";

/** An all-day event ends at midnight, though a change of the clocks gives one of its days 23 or 25 hours. */
export function lengthOf({ start, minutes }: Occurrence): number {
  if (!start.isDay || minutes > 366 * (DAY / MINUTE)) return minutes || DEFAULT_MINUTES;
  const end = instantAt({ ...start, wall: wallFrom(wallMilliseconds(start.wall) + minutes * MINUTE) });
  return Math.max(1, Math.ceil((end.getTime() - instantAt(start).getTime()) / MINUTE));
}

/** Turns a date into a session's fields, and remarks on all that this changes. `parent` is the event that it repeats. */
function detailsOf(occurrence: Occurrence, parent: FileEvent, remarks: Remarks): Details {
  const { source, start, minutes } = occurrence;
  const title = source.title || parent.title;
  const note = (remark: Remark): void => remarks.add(remark, title);
  const isPrivate = source.isPrivate || parent.isPrivate;
  const length = lengthOf(occurrence);
  if (isPrivate) note("private");
  if (start.isDay) note("allDay");
  if (minutes === 0) note("noEnd");
  if (length > MAX_DURATION_MINUTES) note("tooLong");
  if (textOf(source.block, "STATUS").toUpperCase() === "TENTATIVE") note("tentative");
  if (propertiesOf(source.block, "RECURRENCE-ID")[0]?.parameters.range) note("range");
  if (source.zoneRemark) remarks.addSentence(source.zoneRemark, title);
  return {
    ...textsOf({ ...source, title }, note),
    durationMinutes: Math.min(length, MAX_DURATION_MINUTES),
    timeZone: start.zone,
    visibility: isPrivate ? "PRIVATE" : "PUBLIC",
  };
}

/** Does the same once for each VEVENT and length, so that the dates of a rule share one copy of their texts. */
export function detailsReader(parent: FileEvent, remarks: Remarks): (occurrence: Occurrence) => Details {
  const bySource = new Map<FileEvent, Map<number, Details>>();
  return (occurrence) => {
    const { source } = occurrence;
    if (!bySource.has(source)) noteUnkeptParts(source.block, remarks);
    const byLength = bySource.get(source) ?? new Map<number, Details>();
    const length = lengthOf(occurrence);
    const details = byLength.get(length) ?? detailsOf(occurrence, parent, remarks);
    bySource.set(source, byLength.set(length, details));
    return details;
  };
}
