import { type ReactElement, useRef, useState } from "react";

/** Shows a link or a secret with a button that copies it. */
export function Copyable({ label, text }: { label: string; text: string }): ReactElement {
  const input = useRef<HTMLInputElement>(null);
  const [copied, setCopied] = useState<string | null>(null);
  async function copy(): Promise<void> {
    // Over plain HTTP there is no clipboard, and the selection is left for the user to copy.
    input.current?.select();
    await navigator.clipboard.writeText(text);
    setCopied(text);
  }
  return (
    <div className="joined">
      <input ref={input} readOnly aria-label={label} value={text} onFocus={({ target }) => target.select()} />
      <button type="button" className="button" aria-live="polite" onClick={() => void copy().catch(() => undefined)}>
        {copied === text ? "Copied" : "Copy"}
      </button>
    </div>
  );
}
