import type { ReactElement } from "react";
import { Loaded } from "../../ui/loaded.tsx";

/** Shows why live updates or a replay have stopped, if they have. */
export function Interruption({ error, retry }: { error: unknown; retry: () => void }): ReactElement {
  return <Loaded result={{ data: null, error, refetch: () => Promise.resolve(retry()) }}>{() => null}</Loaded>;
}
