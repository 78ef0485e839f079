import type { ReactElement } from "react";

/** Shows the result of the last move, or else why it was refused. */
export function Narration({ message, hint }: { message?: string | null; hint: string | null }): ReactElement {
  return (
    <p className={hint ? "narration hint" : "narration"} role="status">
      {hint ?? message}
    </p>
  );
}
