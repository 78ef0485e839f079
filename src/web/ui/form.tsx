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
import { DialogContext, type Tone } from "./dialog.tsx";
import { Values } from "./form-values.ts";
import { toast } from "./toast.tsx";
import { type Drafts, type Saved, type Source, useDrafts } from "./use-drafts.ts";

/** Holds the text in each field now, by the field's name. A box that is not ticked has none. */
export type Typed = Partial<Record<string, string>>;

interface FormState {
  failure?: Failure;
  draftOf?: Drafts["of"];
  saved?: Saved | undefined;
  /** Holds the fields that were given a `defaultValue`, which counts as their saved one. */
  prefilled?: Set<Source>;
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
  /** Gives the present values of all fields at once, instead of a `defaultValue` on each. Send `values.changes(input)`. */
  saved?: Saved;
  /** An error that this throws is shown at the field that the server named, or else beside the button. */
  onSubmit: (values: Values) => Promise<unknown>;
  onCancel?: () => void;
  /** Empties the fields after a success, except for what was typed in the meantime. */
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

function clearSent(form: HTMLFormElement, sent: Typed): void {
  for (const field of form.querySelectorAll<HTMLInputElement>("input:not([type=checkbox], [type=hidden]), textarea")) {
    const text = sent[field.name] ?? "";
    if (field.value.startsWith(text)) field.value = field.value.slice(text.length).trimStart();
  }
}

/** What was typed survives a failed submit and a refresh. */
export function Form({ submit, tone = "primary", saved, onSubmit, onCancel, resets, children }: Props): ReactElement {
  const client = useApolloClient();
  const form = useRef<HTMLFormElement>(null);
  const [isComplete, setIsComplete] = useState(false);
  const [isBusy, setIsBusy] = useState(false);
  const [failure, setFailure] = useState<Failure>();
  const holdDialog = useContext(DialogContext);
  const drafts = useDrafts();
  const [prefilled] = useState(() => new Set<Source>());
  const sources = (): Source[] => [
    ...Object.entries(saved ?? {}).map(([name, current]) => ({ key: name, name, current })),
    ...prefilled,
  ];
  const latest = useRef({ drafts, sources, onSubmit });
  useLayoutEffect(() => void (latest.current = { drafts, sources, onSubmit }));
  const [typed, setTyped] = useState<Typed>({});
  function recheck(): void {
    if (!form.current) return;
    setIsComplete(isFilled(form.current));
    const now = typedIn(form.current);
    if (!isEqual(now, typed)) setTyped(now);
  }
  useEffect(recheck);

  const [isPlaced, setIsPlaced] = useState(false);
  useLayoutEffect(() => {
    const culprit = failure && form.current?.querySelector<HTMLElement>("[aria-invalid=true], [data-problem]");
    setIsPlaced(Boolean(culprit));
    culprit?.focus();
  }, [failure]);

  async function save(element: HTMLFormElement): Promise<void> {
    const seen = drafts.compare(sources());
    // The page may not have heard of another's change, and the user must see one before replacing it.
    if (sources().length > 0) await refresh(client);
    const now = latest.current;
    // A user who has left the page meanwhile still means the save, and the element still holds what they typed.
    const { edited, rivals } = form.current ? now.drafts.compare(now.sources()) : seen;
    if (Object.entries(rivals).some(([key, value]) => !isEqual(value, seen.rivals[key]))) {
      throw new Failure("Nothing was saved, because a field that you edited has just been changed elsewhere.");
    }
    const sent = typedIn(element);
    await now.onSubmit(new Values(new FormData(element), edited));
    now.drafts.markSaved();
    if (resets) clearSent(element, sent);
  }

  function send(event: SyntheticEvent<HTMLFormElement>): void {
    event.preventDefault();
    if (isBusy) return;
    setIsBusy(true);
    setFailure(undefined);
    const saving = save(event.currentTarget);
    holdDialog?.(saving);
    saving
      // The refresh after a refusal may have removed the form, as when its session is gone.
      .catch((error: unknown) =>
        form.current ? setFailure(failureOf(error)) : toast(failureOf(error).message, "error"),
      )
      .finally(() => setIsBusy(false));
  }

  return (
    <form ref={form} className="form" onSubmit={send} onChange={recheck} aria-busy={isBusy}>
      <FormContext value={{ failure, draftOf: drafts.of, saved, prefilled, typed, recheck }}>{children}</FormContext>
      {failure && !isPlaced && (
        <p className="notice error" role="alert">
          {failure.message}
        </p>
      )}
      <div className="actions">
        {onCancel && (
          <button type="button" className="button" aria-disabled={isBusy} onClick={() => void (isBusy || onCancel())}>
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
