import { skipToken, useQuery } from "@apollo/client/react";
import { SeriesInSight, type SeriesInSightQuery } from "../generated/operations.ts";
import { useInviteCode } from "../sessions/invite-code.ts";

/** Returns the series if the viewer can open it, which the code of a single date does not allow. */
export function useVisibleSeries(id: string | null | undefined): SeriesInSightQuery["series"] {
  const inviteCode = useInviteCode();
  return useQuery(SeriesInSight, id ? { variables: { id, inviteCode } } : skipToken).data?.series ?? null;
}
