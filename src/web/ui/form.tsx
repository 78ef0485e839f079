import {
  createContext,
  type ReactElement,
  type ReactNode,
  type SyntheticEvent,
  useEffect,
  useRef,
  useState,
} from "react";
import { type Failure, failureOf } from "../client/failure.ts";
import type { Tone } from "./dialog.tsx";

/** Reads a submitted form's values by field name. */
export class Values {
  constructor(private readonly data: FormData) {}

  text(name: string): string {
    return this.list(name)[0] ?? "";
  }

  /** Returns null if the field was left blank. */
  optional(name: string): string | null {
    return this.text(name).trim() || null;
  }

  number(name: string): number | null {
    return this.optional(name) === null ? null : Number(this.text(name));
  }

  list(name: string): string[] {
    return this.data.getAll(name).filter((value) => typeof value === "string");
  }

  has(name: string): boolean {
    return this.data.has(name);
  }

  file(name: string): File {
    return this.data.get(name) as File;
  }
}

export const FormContext = createContext<{ failure: Failure | null; recheck: () => void }>({
  failure: null,
  recheck: () => undefined,
});

interface Props {
  submit: string;
  tone?: Tone;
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

/** The fields are uncontrolled, so what was typed survives a failed submit. */
export function Form({ submit, tone = "primary", onSubmit, onCancel, resets = false, children }: Props): ReactElement {
  const form = useRef<HTMLFormElement>(null);
  const [isComplete, setIsComplete] = useState(false);
  const [isBusy, setIsBusy] = useState(false);
  const [failure, setFailure] = useState<Failure | null>(null);
  const recheck = (): void => setIsComplete(form.current !== null && isFilled(form.current));
  useEffect(recheck);

  const culprit = failure?.field && form.current?.querySelector<HTMLElement>(`[data-field="${failure.field}"]`);
  useEffect(() => void (culprit && culprit.focus()), [failure]);

  function send(event: SyntheticEvent<HTMLFormElement>): void {
    event.preventDefault();
    if (isBusy) return;
    setIsBusy(true);
    setFailure(null);
    onSubmit(new Values(new FormData(event.currentTarget)))
      .then(() => resets && form.current?.reset())
      .catch((error: unknown) => setFailure(failureOf(error)))
      .finally(() => setIsBusy(false));
  }

  return (
    <form ref={form} className="form" onSubmit={send} onChange={recheck}>
      <FormContext value={{ failure, recheck }}>{children}</FormContext>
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
