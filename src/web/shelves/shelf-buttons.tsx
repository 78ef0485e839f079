import type { ReactElement } from "react";
import { useMutate } from "../client/use-mutate.ts";
import { type GameRowFragment, SetShelf } from "../generated/operations.ts";
import { Action } from "../ui/action.tsx";

export function ShelfButtons({
  game,
  refreshes = false,
}: {
  game: GameRowFragment;
  refreshes?: boolean;
}): ReactElement {
  const mutate = useMutate({ refreshes });
  const { id, name, viewerOwns, viewerWants } = game;
  return (
    <div className="actions" role="group" aria-label={name}>
      <Action isPressed={viewerOwns} run={() => mutate(SetShelf, { id, owns: !viewerOwns })}>
        I own it
      </Action>
      <Action isPressed={viewerWants} run={() => mutate(SetShelf, { id, wants: !viewerWants })}>
        Want to play
      </Action>
    </div>
  );
}
