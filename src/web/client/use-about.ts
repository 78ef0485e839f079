import { useQuery } from "@apollo/client/react";
import { About, type AboutQuery } from "../generated/operations.ts";

/** The layout has asked for this already, so a page that needs it adds no request. */
export function useAbout(): AboutQuery["about"] | undefined {
  return useQuery(About, { fetchPolicy: "cache-first" }).data?.about;
}
