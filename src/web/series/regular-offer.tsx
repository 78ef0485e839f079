import type { ReactElement } from "react";
import { useMutate } from "../client/use-mutate.ts";
import { JoinSeries, type SeriesOfferFragment } from "../generated/operations.ts";
import { useInviteCode } from "../sessions/invite-code.ts";
import { Action } from "../ui/action.tsx";

/** Offers a place in every date to a viewer who can have one. */
export function RegularOffer({ series }: { series: SeriesOfferFragment }): ReactElement | null {
  const mutate = useMutate();
  const inviteCode = useInviteCode();
  const { id, viewerIsRegular, viewerCanJoin } = series;
  if (viewerIsRegular || !viewerCanJoin) return null;
  return (
    <div className="actions">
      <Action run={() => mutate(JoinSeries, { id, inviteCode })}>Become a regular</Action>
      <p className="muted body">You get a seat in each coming date, or a place in line where one is full.</p>
    </div>
  );
}
