import { X } from "lucide-react";
import { type ReactElement, type SyntheticEvent, useContext, useEffect, useRef, useState } from "react";
import type { PollOptionInput } from "../generated/operations.ts";
import { Values } from "../ui/form-values.ts";
import { FormContext } from "../ui/form.tsx";
import { ZONE_NOTE } from "../ui/format.ts";
import { dayAfter, KindSelect, MAX_OPTIONS, OptionFields, optionIn, type OptionKind } from "./option-fields.tsx";

export function optionsIn(values: Values): PollOptionInput[] {
  return values.list("option").map((suffix) => optionIn(values, suffix));
}

/** Holds the options of a new poll. Each added one starts a day after the last. */
export function OptionListFields({ firstKind }: { firstKind: OptionKind }): ReactElement {
  const [kind, setKind] = useState(firstKind);
  const [rows, setRows] = useState(() => {
    const start = dayAfter(null);
    return [
      { key: 0, start },
      { key: 1, start: dayAfter(start.toISOString()) },
    ];
  });
  const adder = useRef<HTMLButtonElement>(null);
  useEffect(useContext(FormContext).recheck, [rows, kind]);
  const isFull = rows.length >= MAX_OPTIONS;

  function add({ currentTarget: { form } }: SyntheticEvent<HTMLButtonElement>): void {
    if (!form || isFull) return;
    const last = optionsIn(new Values(new FormData(form), [])).at(-1);
    const start = dayAfter(last?.startsAt ?? rows.at(-1)?.start.toISOString());
    setRows([...rows, { key: (rows.at(-1)?.key ?? 0) + 1, start }]);
  }
  function remove(key: number): void {
    setRows(rows.filter((row) => row.key !== key));
    adder.current?.focus({ preventScroll: true });
  }

  return (
    <>
      <KindSelect kind={kind} onChange={setKind} />
      {rows.map(({ key, start }, index) => (
        <fieldset key={key} className="form poll-option">
          <legend>Option {index + 1}</legend>
          <input type="hidden" name="option" value={key} />
          <OptionFields kind={kind} start={start} suffix={String(key)} path={`options[${index}]`} />
          {rows.length > 1 && (
            <button type="button" aria-label={`Remove option ${index + 1}`} onClick={() => remove(key)}>
              <X />
            </button>
          )}
        </fieldset>
      ))}
      <div className="actions" data-repeats>
        <button ref={adder} type="button" className="button" aria-disabled={isFull} onClick={add}>
          Add an option
        </button>
        <span className="muted">{isFull ? `A poll holds up to ${MAX_OPTIONS} options.` : ZONE_NOTE}</span>
      </div>
    </>
  );
}
