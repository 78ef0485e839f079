import { type ReactElement, type ReactNode, useId, useState } from "react";
import { Icon } from "./icon.tsx";

export type Tone = "primary" | "danger" | "plain";

interface Props {
  title: string;
  onClose: () => void;
  children: ReactNode;
}

/** The dialog is open for as long as it is rendered. The browser keeps the focus inside, and closes it on Escape. */
export function Dialog({ title, onClose, children }: Props): ReactElement {
  const id = useId();
  return (
    <dialog
      ref={(dialog) => void (dialog?.open === false && dialog.showModal())}
      onClose={onClose}
      aria-labelledby={id}
    >
      <div className="stack">
        <h2 id={id}>{title}</h2>
        {children}
      </div>
      <button
        className="close"
        aria-label="Close"
        onClick={({ currentTarget }) => currentTarget.closest("dialog")?.close()}
      >
        <Icon name="cross" />
      </button>
    </dialog>
  );
}

interface ButtonProps {
  label: string;
  title?: string;
  tone?: Tone;
  children: (close: () => void) => ReactNode;
}

export function DialogButton({ label, title = label, tone = "plain", children }: ButtonProps): ReactElement {
  const [opener, setOpener] = useState<HTMLElement | null>(null);
  function close(): void {
    setOpener(null);
    // Wait a frame, since nothing behind the dialog can take the focus until it has closed.
    requestAnimationFrame(() => opener?.focus());
  }
  return (
    <>
      <button type="button" className={`button ${tone}`} onClick={({ currentTarget }) => setOpener(currentTarget)}>
        {label}
      </button>
      {opener && (
        <Dialog title={title} onClose={close}>
          {children(close)}
        </Dialog>
      )}
    </>
  );
}
