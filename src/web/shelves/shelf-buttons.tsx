import { Heart, LibraryBig } from "lucide-react";
import type { ReactElement } from "react";
import { useMutate } from "../client/use-mutate.ts";
import { type GameRowFragment, SetShelf } from "../generated/operations.ts";
import { Action } from "../ui/action.tsx";

/** Compact ones leave the page as it is, so that a game which is taken off a shelf does not vanish under the finger. */
export function ShelfButtons({
  game,
  isCompact = false,
}: {
  game: GameRowFragment;
  isCompact?: boolean;
}): ReactElement {
  const mutate = useMutate({ refreshes: !isCompact });
  const { id, viewerOwns, viewerWants } = game;
  const tone = isCompact ? "compact" : "plain";
  return (
    <>
      <Action
        tone={tone}
        icon={LibraryBig}
        isPressed={viewerOwns}
        run={() => mutate(SetShelf, { id, owns: !viewerOwns })}
      >
        I own it
      </Action>
      <Action
        tone={tone}
        icon={Heart}
        isPressed={viewerWants}
        run={() => mutate(SetShelf, { id, wants: !viewerWants })}
      >
        Want to play
      </Action>
    </>
  );
}
