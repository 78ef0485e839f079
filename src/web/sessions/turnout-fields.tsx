import { union } from "es-toolkit";
import { type ReactElement, use } from "react";
import { Field, type Labelled, type Options, Select } from "../ui/fields.tsx";
import { FormContext } from "../ui/form.tsx";
import { count } from "../ui/format.ts";

const [HOUR, DAY] = [60, 24 * 60];
const LEADS = [HOUR, 2 * HOUR, 6 * HOUR, ...[1, 2, 3, 4, 5, 6, 7, 14, 28].map((days) => days * DAY)];

function wordLead(minutes: number): string {
  if (minutes === 0) return "At the start";
  if (minutes % DAY === 0) return `${count(minutes / DAY, "day")} before`;
  return `${minutes % HOUR === 0 ? count(minutes / HOUR, "hour") : count(minutes, "minute")} before`;
}

/** A program may have saved a time that is not on offer, which must stay. */
function LeadSelect({ name, label, none, leads }: Labelled & { none: string; leads: number[] }): ReactElement {
  const saved = use(FormContext).saved?.[name];
  const all = union(leads, saved ? [Number(saved)] : []).sort((one, other) => one - other);
  const options: Options = [["", none], ...all.map((lead): Options[number] => [String(lead), wordLead(lead)])];
  return <Select {...{ name, label, options }} isShort />;
}

export function TurnoutFields(): ReactElement {
  return (
    <>
      <LeadSelect name="signUpOpensMinutesBefore" label="Sign-up opens" none="At once" leads={LEADS} />
      <LeadSelect name="signUpClosesMinutesBefore" label="Sign-up closes" none="At the end" leads={[0, ...LEADS]} />
      <Field name="minPlayers" label="Fewest players" type="number" min={1} isShort hint="Optional." />
      <Select
        name="tableOpeners"
        label="Who opens tables"
        isShort
        options={[
          ["PLAYERS", "Any player"],
          ["HOSTS", "Only hosts"],
        ]}
      />
    </>
  );
}
