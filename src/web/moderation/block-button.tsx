import type { ReactElement } from "react";
import { useMutate } from "../client/use-mutate.ts";
import { SetBlocked, type PlayerNameFragment } from "../generated/operations.ts";
import { Action } from "../ui/action.tsx";

const CONSEQUENCE =
  "They can no longer seat you, make you a regular or a host, name you in a result, join what you host, or notify you, except of a session that you have a seat in. They are not told. Seats that either of you has now stay.";

export function BlockButton({
  player: { id: playerId, name },
  isBlocked,
}: {
  player: PlayerNameFragment;
  isBlocked: boolean;
}): ReactElement {
  const mutate = useMutate();
  const run = (): Promise<unknown> => mutate(SetBlocked, { playerId, isBlocked: !isBlocked });
  return isBlocked ? (
    <Action run={run}>Unblock</Action>
  ) : (
    <Action run={run} confirm={{ question: `Block ${name}?`, consequence: CONSEQUENCE }}>
      Block
    </Action>
  );
}
