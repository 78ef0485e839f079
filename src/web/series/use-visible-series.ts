import { skipToken, useQuery } from "@apollo/client/react";
import { type SessionDetailsFragment, SeriesInSight, type SeriesStandingFragment } from "../generated/operations.ts";
import { useInviteCode } from "../sessions/invite-code.ts";

/** Returns a session's series if the viewer can open it, which the code of a single date does not allow. */
export function useVisibleSeries({ series }: SessionDetailsFragment): SeriesStandingFragment | null {
  const inviteCode = useInviteCode();
  const { data } = useQuery(
    SeriesInSight,
    series && inviteCode ? { variables: { id: series.id, inviteCode } } : skipToken,
  );
  return series && (!inviteCode || data?.series) ? series : null;
}
