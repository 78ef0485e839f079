import { type ComponentProps, type ReactElement, type ReactNode, useContext, useId } from "react";
import { FormContext } from "./form.tsx";
import type { Draft } from "./use-drafts.ts";

export interface Labelled {
  name: string;
  label: string;
  hint?: string;
  /** The field takes half a row where there is room. */
  isShort?: boolean;
}

interface Control {
  id: string;
  "data-field": string;
  "aria-invalid": boolean;
  "aria-describedby": string | undefined;
}

export function useDraft(name: string): Draft | undefined {
  return useContext(FormContext).draftOf?.(name);
}

/** Returns the props that tie a control to its form's `saved` value, if the form has one for it. */
function useSavedText(name: string): object | undefined {
  const draft = useDraft(name);
  const onChange = ({ target }: { target: { value: string } }): void => draft?.set(target.value);
  return draft && { value: draft.value, defaultValue: undefined, onChange };
}

/** Renders a label and a control, and under them the server's error, a warning of another's change, or the hint. */
export function FieldFrame({
  name,
  label,
  hint,
  isShort,
  options,
  children,
}: Labelled & { options?: Options; children: (control: Control) => ReactNode }): ReactElement {
  const id = useId();
  const { failure } = useContext(FormContext);
  const problem = failure?.field === name ? failure.message.replace(new RegExp(`^${name} `), `${label} `) : null;
  const rival = useDraft(name)?.rival;
  const shown = options?.find(([value]) => value === rival)?.[1] ?? [rival].flat().join(", ");
  const change = shown ? `changed to “${shown}”` : "cleared";
  const warning = rival === undefined ? null : `This was ${change} meanwhile. Saving puts yours in its place.`;
  const note = problem ?? warning ?? hint;
  return (
    <div className={isShort ? "field short" : "field"}>
      <label htmlFor={id}>{label}</label>
      {children({ id, "data-field": name, "aria-invalid": problem !== null, "aria-describedby": note && `${id}-note` })}
      {note && (
        <small id={`${id}-note`} className={(problem ?? warning) ? "problem" : "muted"}>
          {note}
        </small>
      )}
    </div>
  );
}

export function Field({ label, hint, isShort, ...input }: Labelled & ComponentProps<"input">): ReactElement {
  const saved = useSavedText(input.name);
  return (
    <FieldFrame {...{ name: input.name, label, hint, isShort }}>
      {(control) => <input {...control} {...input} {...saved} />}
    </FieldFrame>
  );
}

export function TextArea({ label, hint, ...area }: Labelled & ComponentProps<"textarea">): ReactElement {
  const saved = useSavedText(area.name);
  return (
    <FieldFrame {...{ name: area.name, label, hint }}>
      {(control) => <textarea rows={3} {...control} {...area} {...saved} />}
    </FieldFrame>
  );
}

export type Options = [value: string, label: string][];

export function Select({
  label,
  hint,
  isShort,
  options,
  ...select
}: Labelled & { options: Options } & ComponentProps<"select">): ReactElement {
  const saved = useSavedText(select.name);
  return (
    <FieldFrame {...{ name: select.name, label, hint, isShort, options }}>
      {(control) => (
        <select {...control} {...select} {...saved}>
          {options.map(([value, text]) => (
            <option key={value} value={value}>
              {text}
            </option>
          ))}
        </select>
      )}
    </FieldFrame>
  );
}

export function Checkbox({ label, ...input }: { label: string } & ComponentProps<"input">): ReactElement {
  const draft = useDraft(input.name ?? "");
  return (
    <label className="checkbox">
      <input
        type="checkbox"
        {...input}
        {...(draft && { checked: draft.value === true, onChange: ({ target }) => draft.set(target.checked) })}
      />
      {label}
    </label>
  );
}

export function PasswordField({ isNew = false, ...field }: Labelled & { isNew?: boolean }): ReactElement {
  const hint = isNew ? "At least 8 characters." : undefined;
  return (
    <Field type="password" required autoComplete={isNew ? "new-password" : "current-password"} hint={hint} {...field} />
  );
}
