import { useQuery } from "@apollo/client/react";
import { ClubZone } from "../generated/operations.ts";
import { VIEWER_ZONE } from "../ui/format.ts";
import type { Zone } from "../ui/zoned-time.ts";

/** Returns the zone in which sessions are planned: the club's where one is set, and otherwise the browser's. */
export function useClubZone(): Zone {
  return useQuery(ClubZone, { fetchPolicy: "cache-first" }).data?.about.timeZone ?? VIEWER_ZONE;
}
