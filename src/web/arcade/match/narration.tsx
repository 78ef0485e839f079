import type { ReactElement } from "react";

/** What came of the last move, or else what was wrong with it. */
export function Narration({ message, hint }: { message?: string | null; hint: string | null }): ReactElement {
  return (
    <p className={hint ? "narration hint" : "narration"} role="status">
      {hint ?? message}
    </p>
  );
}
