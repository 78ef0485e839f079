import type { MatchDetailsFragment } from "../../generated/operations.ts";

export interface GameProps {
  match: MatchDetailsFragment;
  /** The match is running, and the viewer plays in it. */
  isPlaying: boolean;
}
