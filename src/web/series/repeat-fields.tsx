import { skipToken, useQuery } from "@apollo/client/react";
import type { ReactElement } from "react";
import { useViewer } from "../app/viewer.tsx";
import { type MonthlyOn, PreviewSeries, type RepeatInput, type RepeatUnit } from "../generated/operations.ts";
import { typedStart } from "../sessions/session-values.ts";
import { Field, Select } from "../ui/fields.tsx";
import { useTyped } from "../ui/form.tsx";
import { DatePreview } from "./date-preview.tsx";
import { monthlyChoices } from "./rule-words.ts";

const STEPS: Record<RepeatUnit, string> = { DAY: "Days", WEEK: "Weeks", MONTH: "Months" };

export function repeatInput(unit: RepeatUnit, textOf: (name: string) => string | undefined): RepeatInput {
  return {
    unit,
    every: Number(textOf("every")),
    count: Number(textOf("count")),
    monthlyOn: (textOf("monthlyOn") || "DAY_OF_MONTH") as MonthlyOn,
  };
}

function RuleFields({ unit }: { unit: RepeatUnit }): ReactElement {
  const typed = useTyped();
  const viewer = useViewer();
  const startsAt = typedStart(typed);
  // The server gives a session that names no zone its owner's.
  const timeZone = typed.timeZone || viewer.timeZone || "UTC";
  const repeat = repeatInput(unit, (name) => typed[name]);
  const isReady = startsAt && typed.every && typed.count;
  const { data, error } = useQuery(
    PreviewSeries,
    isReady ? { variables: { startsAt, timeZone, repeat }, fetchPolicy: "no-cache" } : skipToken,
  );
  return (
    <>
      {unit === "MONTH" && (
        <Select name="monthlyOn" label="Each month" options={startsAt ? monthlyChoices(typed.startsAt ?? "") : []} />
      )}
      <Field name="every" label={`${STEPS[unit]} apart`} type="number" min={1} required isShort defaultValue={1} />
      <Field name="count" label="Number of sessions" type="number" min={1} required isShort defaultValue={8} />
      {isReady && <DatePreview starts={data?.previewSeries} error={error} zone={timeZone} />}
    </>
  );
}

interface Props {
  unit: RepeatUnit | "";
  onUnit: (unit: RepeatUnit | "") => void;
}

/** Turns a form with `SessionFields` into one for a series, and previews its dates. */
export function RepeatFields({ unit, onUnit }: Props): ReactElement {
  return (
    <>
      <Select
        name="unit"
        label="Repeat"
        options={[
          ["", "Never"],
          ["DAY", "Daily"],
          ["WEEK", "Weekly"],
          ["MONTH", "Monthly"],
        ]}
        onChange={({ target }) => onUnit(target.value as RepeatUnit | "")}
      />
      {unit && <RuleFields unit={unit} />}
    </>
  );
}
