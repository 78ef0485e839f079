import { useApolloClient } from "@apollo/client/react";
import { isEqual } from "es-toolkit";
import {
  createContext,
  type ReactElement,
  type ReactNode,
  type SyntheticEvent,
  useContext,
  useEffect,
  useLayoutEffect,
  useRef,
  useState,
} from "react";
import { Failure, failureOf } from "../client/failure.ts";
import { refresh } from "../client/refresh.ts";
import type { Tone } from "./dialog.tsx";
import { Values } from "./form-values.ts";
import { toast } from "./toast.tsx";
import { type Drafts, type Saved, useDrafts } from "./use-drafts.ts";

/** Holds the text in each field now, by the field's name. A box that is not ticked has none. */
export type Typed = Partial<Record<string, string>>;

interface FormState {
  failure?: Failure;
  draftOf?: Drafts["of"];
  typed: Typed;
  recheck: () => void;
}

export const FormContext = createContext<FormState>({ typed: {}, recheck: () => undefined });

/** Lets a part of a form follow its fields, as a preview does. */
export function useTyped(): Typed {
  return useContext(FormContext).typed;
}

interface Props {
  submit: string;
  tone?: Tone;
  /** A form that edits something is given its present values, and sends `values.changes(input)`. */
  saved?: Saved;
  /** An error that this throws is shown at the field that the server named, or else beside the button. */
  onSubmit: (values: Values) => Promise<unknown>;
  onCancel?: () => void;
  /** Empties the fields after a success. */
  resets?: boolean;
  children: ReactNode;
}

function isFilled(form: HTMLFormElement): boolean {
  return [...form.querySelectorAll<HTMLInputElement>("[required]")].every(({ value }) => value.trim() !== "");
}

function typedIn(form: HTMLFormElement): Typed {
  const typed: Typed = {};
  new FormData(form).forEach((value, name) => void (typeof value === "string" && (typed[name] = value)));
  return typed;
}

/** What was typed survives a failed submit and a refresh. */
export function Form({ submit, tone = "primary", saved, onSubmit, onCancel, resets, children }: Props): ReactElement {
  const client = useApolloClient();
  const form = useRef<HTMLFormElement>(null);
  const [isComplete, setIsComplete] = useState(false);
  const [isBusy, setIsBusy] = useState(false);
  const [failure, setFailure] = useState<Failure>();
  const drafts = useDrafts(saved ?? {});
  const latest = useRef({ drafts, onSubmit });
  useLayoutEffect(() => void (latest.current = { drafts, onSubmit }));
  const [typed, setTyped] = useState<Typed>({});
  function recheck(): void {
    if (!form.current) return;
    setIsComplete(isFilled(form.current));
    const now = typedIn(form.current);
    if (!isEqual(now, typed)) setTyped(now);
  }
  useEffect(recheck);

  const culprit = failure?.field && form.current?.querySelector<HTMLElement>(`[data-field="${failure.field}"]`);
  useEffect(() => void (culprit && culprit.focus()), [failure]);

  async function save(): Promise<void> {
    // The page may not have heard of another's change, and the user must see one before replacing it.
    if (saved) await refresh(client);
    const element = form.current;
    if (!element) throw new Failure("Nothing was saved, because the form was closed before it could be sent.");
    const now = latest.current;
    if (Object.entries(now.drafts.rivals).some(([name, value]) => !isEqual(value, drafts.rivals[name]))) {
      throw new Failure("Nothing was saved, because a field that you edited has just been changed elsewhere.");
    }
    await now.onSubmit(new Values(new FormData(element), now.drafts.edited));
    now.drafts.markSaved();
    if (resets) element.reset();
  }

  function send(event: SyntheticEvent): void {
    event.preventDefault();
    if (isBusy) return;
    setIsBusy(true);
    setFailure(undefined);
    save()
      // The refresh after a refusal may have removed the form, as when its session is gone.
      .catch((error: unknown) =>
        form.current ? setFailure(failureOf(error)) : toast(failureOf(error).message, "error"),
      )
      .finally(() => setIsBusy(false));
  }

  return (
    <form ref={form} className="form" onSubmit={send} onChange={recheck} aria-busy={isBusy}>
      <FormContext value={{ failure, draftOf: drafts.of, typed, recheck }}>{children}</FormContext>
      {failure && !culprit && (
        <p className="notice error" role="alert">
          {failure.message}
        </p>
      )}
      <div className="actions">
        {onCancel && (
          <button type="button" className="button" onClick={onCancel}>
            Cancel
          </button>
        )}
        <button className={`button ${tone}`} disabled={!isComplete} aria-disabled={isBusy || !isComplete}>
          {submit}
        </button>
      </div>
    </form>
  );
}
