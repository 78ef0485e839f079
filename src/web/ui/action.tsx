import { type ReactElement, type ReactNode, useState } from "react";
import { failureOf } from "../client/failure.ts";
import { DialogButton, type Tone } from "./dialog.tsx";
import { Form } from "./form.tsx";
import { toast } from "./toast.tsx";

interface Props {
  run: () => Promise<unknown>;
  tone?: Tone;
  children: ReactNode;
}

/** Renders a button that calls the server, ignores clicks until the reply, and reports a failure. */
export function Action({ run, tone = "plain", children }: Props): ReactElement {
  const [isBusy, setIsBusy] = useState(false);
  function click(): void {
    if (isBusy) return;
    setIsBusy(true);
    run()
      .catch((error: unknown) => toast(failureOf(error).message, "error"))
      .finally(() => setIsBusy(false));
  }
  // `disabled` would drop the keyboard's focus.
  return (
    <button type="button" className={`button ${tone}`} aria-disabled={isBusy} onClick={click}>
      {children}
    </button>
  );
}

interface ConfirmProps {
  label: string;
  question: string;
  consequence: string;
  run: () => Promise<unknown>;
}

/** Asks for confirmation first. Use it for an action that cannot be undone. */
export function ConfirmedAction({ label, question, consequence, run }: ConfirmProps): ReactElement {
  return (
    <DialogButton label={label} title={question}>
      {(close) => (
        <Form submit={label} tone="danger" onSubmit={() => run().then(close)} onCancel={close}>
          <p>{consequence}</p>
        </Form>
      )}
    </DialogButton>
  );
}
