import { type LucideIcon, X } from "lucide-react";
import { createContext, type ReactElement, type ReactNode, useId, useRef, useState } from "react";
import { createPortal } from "react-dom";
import { Label } from "./label.tsx";

export type Tone = "primary" | "danger" | "plain";

interface Props {
  title: string;
  onClose: () => void;
  children: ReactNode;
}

/** A form hands its save to this. A dialog that is closed meanwhile waits out of sight, and comes back if that fails. */
export const DialogContext = createContext<((saving: Promise<unknown>) => void) | undefined>(undefined);

function show(dialog: HTMLDialogElement | null): void {
  if (dialog?.open === false && dialog.isConnected) dialog.showModal();
}

/**
 * The dialog is open for as long as it is rendered. The browser keeps the focus inside, and closes it on Escape. It
 * stands outside the page, since its button may be in a menu that has closed.
 */
export function Dialog({ title, onClose, children }: Props): ReactElement {
  const id = useId();
  const saving = useRef<Promise<unknown>>(undefined);
  function hold(save: Promise<unknown>): void {
    saving.current = save;
    void Promise.allSettled([save]).then(() => (saving.current = undefined));
  }
  function close(dialog: HTMLDialogElement): void {
    if (saving.current) saving.current.then(onClose, () => show(dialog));
    else onClose();
  }
  return createPortal(
    <dialog ref={show} onClose={({ currentTarget }) => close(currentTarget)} aria-labelledby={id}>
      <div className="stack">
        <h2 id={id}>{title}</h2>
        <DialogContext value={hold}>{children}</DialogContext>
      </div>
      <button
        className="close"
        aria-label="Close"
        onClick={({ currentTarget }) => currentTarget.closest("dialog")?.close()}
      >
        <X />
      </button>
    </dialog>,
    document.body,
  );
}

interface ButtonProps {
  label: string;
  title?: string;
  tone?: Tone;
  icon?: LucideIcon;
  children: (close: () => void) => ReactNode;
}

/** Holds what an open dialog is about, and gives the focus back to its opener when it closes. */
export function useDialog<Subject>(): [
  Subject | undefined,
  (opener: HTMLElement, subject: Subject) => void,
  () => void,
] {
  const [opened, setOpened] = useState<{ opener: HTMLElement; subject: Subject }>();
  function close(): void {
    setOpened(undefined);
    // Wait a frame, since nothing behind the dialog can take the focus until it has closed.
    requestAnimationFrame(() => (opened?.opener.closest(".menu")?.querySelector("button") ?? opened?.opener)?.focus());
  }
  return [opened?.subject, (opener, subject) => setOpened({ opener, subject }), close];
}

export function DialogButton({ label, title = label, tone = "plain", icon, children }: ButtonProps): ReactElement {
  const [isOpen, open, close] = useDialog<true>();
  return (
    <>
      <button type="button" className={`button ${tone}`} onClick={({ currentTarget }) => open(currentTarget, true)}>
        <Label icon={icon}>{label}</Label>
      </button>
      {isOpen && (
        <Dialog title={title} onClose={close}>
          {children(close)}
        </Dialog>
      )}
    </>
  );
}
