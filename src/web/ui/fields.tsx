import { type ComponentProps, type ReactElement, type ReactNode, useContext, useId } from "react";
import { FormContext } from "./form.tsx";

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

/** Renders a label and a control, and under them the hint or the server's error for this field. */
export function FieldFrame({
  name,
  label,
  hint,
  isShort,
  children,
}: Labelled & { children: (control: Control) => ReactNode }): ReactElement {
  const id = useId();
  const { failure } = useContext(FormContext);
  const problem = failure?.field === name ? failure.message.replace(new RegExp(`^${name} `), `${label} `) : null;
  const note = problem ?? hint;
  return (
    <div className={isShort ? "field short" : "field"}>
      <label htmlFor={id}>{label}</label>
      {children({ id, "data-field": name, "aria-invalid": problem !== null, "aria-describedby": note && `${id}-note` })}
      {note && (
        <small id={`${id}-note`} className={problem ? "problem" : "muted"}>
          {note}
        </small>
      )}
    </div>
  );
}

export function Field({ label, hint, isShort, ...input }: Labelled & ComponentProps<"input">): ReactElement {
  return (
    <FieldFrame {...{ name: input.name, label, hint, isShort }}>
      {(control) => <input {...control} {...input} />}
    </FieldFrame>
  );
}

export function TextArea({ label, hint, ...area }: Labelled & ComponentProps<"textarea">): ReactElement {
  return (
    <FieldFrame {...{ name: area.name, label, hint }}>
      {(control) => <textarea rows={3} {...control} {...area} />}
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
  return (
    <FieldFrame {...{ name: select.name, label, hint, isShort }}>
      {(control) => (
        <select {...control} {...select}>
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
  return (
    <label className="checkbox">
      <input type="checkbox" {...input} />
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
