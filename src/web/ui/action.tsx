import type { LucideIcon } from "lucide-react";
import { type ReactElement, type SyntheticEvent, useState } from "react";
import { failureOf } from "../client/failure.ts";
import { Dialog, type Tone, useDialog } from "./dialog.tsx";
import { Form } from "./form.tsx";
import { Label } from "./label.tsx";
import { toast } from "./toast.tsx";

export interface Confirmation {
  question: string;
  consequence: string;
}

interface Props {
  run: () => Promise<unknown>;
  /** Use this for what cannot be undone. A function decides at the click, and returns null to go ahead unasked. */
  confirm?: Confirmation | (() => Promise<Confirmation | null>);
  tone?: Tone | "compact";
  icon?: LucideIcon;
  /** This makes the button a switch that is on or off. */
  isPressed?: boolean;
  children: string;
}

/** Renders a button that calls the server, ignores clicks until the reply, and reports a failure. */
export function Action({ run, confirm, tone = "plain", icon, isPressed, children }: Props): ReactElement {
  const [isBusy, setIsBusy] = useState(false);
  // The dialog keeps the action that was clicked, though the button may stand for another by the time it is answered.
  const [asked, open, close] = useDialog<Confirmation & { label: string; run: Props["run"] }>();

  async function act(button: HTMLElement): Promise<void> {
    const confirmation = typeof confirm === "function" ? await confirm() : confirm;
    if (confirmation) open(button, { ...confirmation, label: children, run });
    else await run();
  }
  function click({ currentTarget }: SyntheticEvent<HTMLElement>): void {
    if (isBusy) return;
    setIsBusy(true);
    act(currentTarget)
      .catch((error: unknown) => toast(failureOf(error).message, "error"))
      .finally(() => setIsBusy(false));
  }
  return (
    <>
      {/* `disabled` would drop the keyboard's focus. */}
      <button
        type="button"
        className={`button ${tone}`}
        aria-disabled={isBusy}
        aria-pressed={isPressed}
        title={tone === "compact" ? children : undefined}
        onClick={click}
      >
        <Label icon={icon}>{children}</Label>
      </button>
      {asked && (
        <Dialog title={asked.question} onClose={close}>
          <Form submit={asked.label} tone="danger" onSubmit={() => asked.run().then(close)} onCancel={close}>
            <p>{asked.consequence}</p>
          </Form>
        </Dialog>
      )}
    </>
  );
}
