import { type ReactElement, useState } from "react";
import { GamePicker } from "../games/game-picker.tsx";
import type { PollOptionInput } from "../generated/operations.ts";
import { Checkbox, Field, ProblemAt, Select } from "../ui/fields.tsx";
import type { Values } from "../ui/form-values.ts";
import { toLocalInputs } from "../ui/format.ts";

export const MAX_OPTIONS = 50;

export type OptionKind = "times" | "games" | "both";

export function KindSelect({
  kind,
  onChange,
}: {
  kind: OptionKind;
  onChange: (kind: OptionKind) => void;
}): ReactElement {
  return (
    <Select
      name="kind"
      label="Choose between"
      options={[
        ["times", "Times"],
        ["games", "Games"],
        ["both", "Times with games"],
      ]}
      value={kind}
      onChange={({ target }) => onChange(target.value as OptionKind)}
    />
  );
}

/** Returns the same time of day on the next day, or tomorrow evening if there is nothing to follow. */
export function dayAfter(instant: string | null | undefined): Date {
  const start = new Date(instant ?? new Date().setHours(19, 0, 0, 0));
  return new Date(start.setDate(start.getDate() + 1));
}

/** Reads the pair of fields that `TimeFields` gives this name, or returns null if either is blank or missing. */
export function instantIn(values: Values, name: string): string | null {
  const instant = new Date(`${values.text(name)}T${values.text(`${name}Time`)}`);
  return Number.isNaN(instant.getTime()) ? null : instant.toISOString();
}

export function TimeFields({
  name,
  start,
  path,
}: {
  name: string;
  start: Date;
  path?: string | undefined;
}): ReactElement {
  const [date, time] = toLocalInputs(start);
  return (
    <>
      <Field name={name} path={path} label="Date" type="date" max="9999-12-30" required isShort defaultValue={date} />
      <Field name={`${name}Time`} label="Time" type="time" required isShort defaultValue={time} />
    </>
  );
}

/** Its form value is the instant `closesAt`, if the box is ticked. */
export function DeadlineFields(): ReactElement {
  const [isTicked, setIsTicked] = useState(false);
  return (
    <>
      <Checkbox
        label="End the voting at a set time"
        checked={isTicked}
        onChange={({ target }) => setIsTicked(target.checked)}
      />
      {isTicked && (
        <fieldset className="form">
          <legend>Voting ends</legend>
          <TimeFields name="closesAt" start={dayAfter(null)} />
        </fieldset>
      )}
    </>
  );
}

/** `suffix` tells apart the options of one form. */
export function optionIn(values: Values, suffix = ""): PollOptionInput {
  return { startsAt: instantIn(values, `startsAt${suffix}`), gameId: values.optional(`gameId${suffix}`) };
}

export function OptionFields({
  kind,
  start,
  suffix = "",
  path,
}: {
  kind: OptionKind;
  start: Date;
  suffix?: string;
  /** In a list, this is where the server's input has the option. */
  path?: string;
}): ReactElement {
  return (
    <>
      {kind !== "games" && <TimeFields name={`startsAt${suffix}`} start={start} path={path && `${path}.startsAt`} />}
      {kind !== "times" && <GamePicker name={`gameId${suffix}`} required />}
      <ProblemAt path={path ?? "option"} label="This option" />
    </>
  );
}
