import { skipToken, useQuery } from "@apollo/client/react";
import type { ReactElement } from "react";
import { useMutate } from "../client/use-mutate.ts";
import { ExtendSeries, NextStarts, type SeriesStandingFragment } from "../generated/operations.ts";
import { Field } from "../ui/fields.tsx";
import { FormButton } from "../ui/form-button.tsx";
import { useTyped } from "../ui/form.tsx";
import { DatePreview } from "./date-preview.tsx";

interface Props {
  series: SeriesStandingFragment;
}

function NewDates({ series: { id, timeZone } }: Props): ReactElement | null {
  const count = Number(useTyped().count);
  const { data, error } = useQuery(
    NextStarts,
    count ? { variables: { id, count }, fetchPolicy: "no-cache" } : skipToken,
  );
  return count ? <DatePreview starts={data?.series?.nextStarts} error={error} zone={timeZone} /> : null;
}

export function ExtendButton({ series }: Props): ReactElement {
  const mutate = useMutate();
  return (
    <FormButton
      label="Add dates"
      submit="Add"
      onSubmit={(values) => mutate(ExtendSeries, { id: series.id, count: Number(values.text("count")) })}
    >
      <Field
        name="count"
        label="Number of sessions"
        type="number"
        min={1}
        required
        defaultValue={4}
        hint="They get the series' own title, place and seats, which “Also the later sessions” edits. The regulars are seated first."
      />
      <NewDates series={series} />
    </FormButton>
  );
}
