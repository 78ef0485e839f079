import {
  type ChangeEvent,
  type ComponentProps,
  type ReactElement,
  type ReactNode,
  useContext,
  useId,
  useLayoutEffect,
} from "react";
import { FormContext } from "./form.tsx";
import { Label } from "./label.tsx";
import type { Draft, FieldValue } from "./use-drafts.ts";

export interface Labelled {
  name: string;
  label: string;
  hint?: string;
  /** In a repeated row, this is where the server's input has the field, such as `options[1].startsAt`. */
  path?: string | undefined;
  /** The field takes half a row where there is room. */
  isShort?: boolean;
}

interface Control {
  id: string;

  "aria-invalid": boolean;
  "aria-describedby": string | undefined;
}

/** Returns the draft of a field that has a saved value, from its form's `saved` or else from `prefill`. */
export function useDraft(name: string, prefill?: FieldValue): Draft | undefined {
  const { draftOf, saved, prefilled } = useContext(FormContext);
  const id = useId();
  const stored = saved?.[name];
  const own = stored === undefined && prefill !== undefined ? { key: id, name, current: prefill } : undefined;
  useLayoutEffect(() => {
    if (own) prefilled?.add(own);
    return () => void (own && prefilled?.delete(own));
  });
  const source = stored === undefined ? own : { key: name, name, current: stored };
  return source && draftOf?.(source);
}

interface TextControl<Element> {
  name: string;
  defaultValue?: string | number | readonly string[] | undefined;
  onChange?: ((event: ChangeEvent<Element>) => void) | undefined;
}

/** Returns a text control's draft, if it has one, and the props that tie it to that. */
function useTextDraft<Element extends { value: string }>({
  name,
  defaultValue,
  onChange,
}: TextControl<Element>): [Draft | undefined, object | undefined] {
  const draft = useDraft(name, defaultValue?.toString());
  function change(event: ChangeEvent<Element>): void {
    draft?.set(event.currentTarget.value);
    onChange?.(event);
  }
  return [draft, draft && { value: draft.value, defaultValue: undefined, onChange: change }];
}

/** Renders a label and a control, and under them the server's error, a warning of another's change, or the hint. */
export function FieldFrame({
  name,
  label,
  hint,
  isShort,
  path,
  rivalName,
  draft,
  children,
}: Labelled & {
  rivalName?: string | undefined;
  draft?: Draft | undefined;
  children: (control: Control) => ReactNode;
}): ReactElement {
  const id = useId();
  const { failure } = useContext(FormContext);
  const problem = (path ? failure?.at(path, label) : failure?.about(name, label)) ?? null;
  const savedDraft = useDraft(name);
  const rival = (draft ?? savedDraft)?.rival;
  const shown = rivalName ?? [rival].flat().join(", ");
  const change = shown ? `changed to “${shown}”` : "cleared";
  const warning = rival === undefined ? null : `This was ${change} meanwhile. Saving puts yours in its place.`;
  const note = problem ?? warning ?? hint;
  return (
    <div className={isShort ? "field short" : "field"}>
      <label htmlFor={id}>{label}</label>
      {children({ id, "aria-invalid": problem !== null, "aria-describedby": note && `${id}-note` })}
      {note && (
        <small id={`${id}-note`} className={(problem ?? warning) ? "problem" : "muted"}>
          {note}
        </small>
      )}
    </div>
  );
}

/** Shows what the server found wrong with a whole row or list, which the form calls `label`. */
export function ProblemAt({ path, label }: { path: string; label: string }): ReactElement | null {
  const problem = useContext(FormContext).failure?.at(path, label);
  return problem ? (
    <small className="problem" tabIndex={-1} data-problem>
      {problem}
    </small>
  ) : null;
}

export function Field({ label, hint, isShort, path, ...input }: Labelled & ComponentProps<"input">): ReactElement {
  const [draft, saved] = useTextDraft(input);
  return (
    <FieldFrame {...{ name: input.name, label, hint, isShort, path, draft }}>
      {(control) => <input {...control} {...input} {...saved} />}
    </FieldFrame>
  );
}

export function TextArea({ label, hint, ...area }: Labelled & ComponentProps<"textarea">): ReactElement {
  const [draft, saved] = useTextDraft(area);
  return (
    <FieldFrame {...{ name: area.name, label, hint, draft }}>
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
  const [draft, saved] = useTextDraft(select);
  return (
    <FieldFrame
      {...{ name: select.name, label, hint, isShort, draft }}
      rivalName={options.find(([value]) => value === draft?.rival)?.[1]}
    >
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
  const draft = useDraft(input.name ?? "", input.defaultChecked);
  function change(event: ChangeEvent<HTMLInputElement>): void {
    draft?.set(event.currentTarget.checked);
    input.onChange?.(event);
  }
  return (
    <label className="checkbox">
      <input
        type="checkbox"
        {...input}
        {...(draft && { checked: draft.value === true, defaultChecked: undefined, onChange: change })}
      />
      <Label>{label}</Label>
    </label>
  );
}

export function PasswordField({ isNew = false, ...field }: Labelled & { isNew?: boolean }): ReactElement {
  const hint = isNew ? "At least 8 characters." : undefined;
  return (
    <Field type="password" required autoComplete={isNew ? "new-password" : "current-password"} hint={hint} {...field} />
  );
}
