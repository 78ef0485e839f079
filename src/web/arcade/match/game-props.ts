import type { MatchDetailsFragment } from "../../generated/operations.ts";

export interface GameProps {
  match: MatchDetailsFragment;
  /** This is true while the match is running and the viewer plays in it. */
  isPlaying: boolean;
}
