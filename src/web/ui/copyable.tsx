import { type ComponentProps, type ReactElement, type ReactNode, useRef, useState } from "react";

interface Props {
  label: string;
  text: string;
  hasLines?: boolean;
  /** These go beside the button. */
  children?: ReactNode;
}

/** Shows a link, a secret or some lines of text with a button that copies it. */
export function Copyable({ label, text, hasLines = false, children }: Props): ReactElement {
  const input = useRef<HTMLInputElement & HTMLTextAreaElement>(null);
  const [copied, setCopied] = useState<string | null>(null);
  async function copy(): Promise<void> {
    // Over plain HTTP there is no clipboard, and the selection is left for the user to copy.
    input.current?.select();
    await navigator.clipboard.writeText(text);
    setCopied(text);
  }
  const field = {
    ref: input,
    readOnly: true,
    "aria-label": label,
    value: text,
    onFocus: () => input.current?.select(),
  } satisfies ComponentProps<"input">;
  return (
    <div className={hasLines ? "actions" : "joined"}>
      {hasLines ? <textarea rows={8} wrap="off" {...field} /> : <input {...field} />}
      <button type="button" className="button" aria-live="polite" onClick={() => void copy().catch(() => undefined)}>
        {copied === text ? "Copied" : "Copy"}
      </button>
      {children}
    </div>
  );
}
