import { z } from "zod";
import { MINUTE } from "../../common/clock.ts";
import { badInput } from "../../common/errors.ts";
import { between, clearable, line, paragraphs } from "../../common/input.ts";
import { MAX_DURATION_MINUTES, type Session } from "../sessions/session-facts.ts";
import { liesWithin, type Span } from "./table-facts.ts";

const tableFields = z.strictObject({
  gameId: z.string().nullish(),
  title: clearable(line(100)),
  note: clearable(paragraphs(500)),
  capacity: between(1, 100),
  startsAt: z.date().nullish(),
  durationMinutes: between(1, MAX_DURATION_MINUTES).nullish(),
});

export const newTable = tableFields.extend({ hostTakesSeat: z.boolean().default(true) });
export const tableChanges = tableFields.partial();

export const WHOLE_NIGHT: Span = { startOffset: 0, endOffset: null };

/** A time that is left out stays, and one that is null becomes the session's. */
export function spanOf(
  session: Session,
  before: Span,
  { startsAt, durationMinutes }: Pick<z.output<typeof tableChanges>, "startsAt" | "durationMinutes">,
): Span {
  const startOffset =
    startsAt === undefined ? before.startOffset : (startsAt ?? session.startsAt).getTime() - session.startsAt.getTime();
  if (!liesWithin({ startOffset, endOffset: null }, session))
    throw badInput("startsAt", "must lie within the session", "OUTSIDE_SESSION");
  const former = before.endOffset && before.endOffset - before.startOffset;
  const length = durationMinutes === undefined ? former : durationMinutes && durationMinutes * MINUTE;
  const span = { startOffset, endOffset: length && startOffset + length };
  if (!liesWithin(span, session))
    throw badInput("durationMinutes", "must let the table end within the session", "OUTSIDE_SESSION");
  return span;
}
