import { type ReactElement, useEffect, useState } from "react";
import { Checkbox, FieldFrame, useDraft } from "../ui/fields.tsx";
import { DAY, MINUTE } from "../ui/format.ts";
import { formatInZone, fromZonedInputs, toZonedInputs, type Zone } from "../ui/zoned-time.ts";

const USUAL_MINUTES = "180";
const MAX_DAYS = 7;

export function dateAfter(date: string, days: number): string {
  return new Date(Date.parse(date) + days * DAY).toISOString().slice(0, 10);
}

/** With no day of its own, the end is the next time after the start that the clocks show it. */
function endOf(start: string, zone: Zone, time: string, date: string | undefined): string | null {
  if (date !== undefined) return fromZonedInputs(date, time, zone);
  const [firstDay] = toZonedInputs(start, zone);
  const sameDay = fromZonedInputs(firstDay, time, zone);
  return sameDay && Date.parse(sameDay) > Date.parse(start)
    ? sameDay
    : fromZonedInputs(dateAfter(firstDay, 1), time, zone);
}

/** Asks for the end. Its form value is `durationMinutes`, so the end follows when the start is moved. */
export function EndFields({ start, zone }: { start: string | null; zone: Zone }): ReactElement {
  const draft = useDraft("durationMinutes", USUAL_MINUTES);
  const minutes = Number(draft?.value);
  const endAfter = (length: number): string => new Date(Date.parse(start ?? "") + length * MINUTE).toISOString();
  const [isTicked, setIsTicked] = useState(false);
  const isLong = isTicked || minutes * MINUTE > DAY;
  // What is typed stays as it is for as long as it gives no end that is possible.
  const [unfinished, setUnfinished] = useState<{ start: string | null; date: string; time: string }>();
  const [endDate = "", endTime = ""] = start ? toZonedInputs(endAfter(minutes), zone) : [];
  const { date, time } = unfinished?.start === start ? unfinished : { date: endDate, time: endTime };
  const isImpossible = unfinished?.start === start && date !== "" && time !== "";

  function change(typed: { date: string; time: string }, hasDate = isLong): void {
    const end = start && endOf(start, zone, typed.time, hasDate ? typed.date : undefined);
    const length = end ? Date.parse(end) - Date.parse(start) : 0;
    const isPossible = length > 0 && length <= MAX_DAYS * DAY;
    setIsTicked(hasDate);
    setUnfinished(isPossible ? undefined : { ...typed, start });
    if (isPossible) draft?.set(String(Math.round(length / MINUTE)));
  }
  // An end that was typed before the start is kept.
  useEffect(() => {
    if (start !== null && unfinished?.start === null && unfinished.time) change(unfinished);
  }, [start]);
  const refusal = isImpossible ? `The end must come after the start, by at most ${MAX_DAYS} days.` : "";
  const isNextDay = !isLong && start !== null && date !== toZonedInputs(start, zone)[0];
  return (
    <>
      <input type="hidden" name="durationMinutes" value={minutes} />
      <FieldFrame
        name="durationMinutes"
        label="End time"
        hint={refusal || (isNextDay ? "On the next day." : undefined)}
        isShort
        draft={draft}
        rivalName={start && draft?.rival ? formatInZone(endAfter(Number(draft.rival)), zone) : undefined}
      >
        {(control) => (
          <input
            {...control}
            ref={(input) => input?.setCustomValidity(refusal)}
            type="time"
            required
            value={time}
            onChange={({ target }) => change({ date, time: target.value })}
          />
        )}
      </FieldFrame>
      {isLong && (
        <FieldFrame name="endDate" label="End date">
          {(control) => (
            <input
              {...control}
              type="date"
              required
              value={date}
              onChange={({ target }) => change({ date: target.value, time })}
            />
          )}
        </FieldFrame>
      )}
      <Checkbox
        label="It lasts several days"
        checked={isLong}
        onChange={({ target }) => change({ date, time }, target.checked)}
      />
    </>
  );
}
