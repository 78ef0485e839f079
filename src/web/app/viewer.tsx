import { useReactiveVar } from "@apollo/client/react";
import { createContext, use } from "react";
import { tokenVar } from "../client/token.ts";
import type { MeQuery } from "../generated/operations.ts";

export type Viewer = NonNullable<MeQuery["me"]>;

export const ViewerContext = createContext<Viewer | null>(null);

/** This never settles. The layout renders the page again once it knows the viewer. */
const UNTIL_KNOWN = new Promise<never>(() => undefined);

/**
 * Returns the logged-in player. Use it only in pages under `MembersOnly`. It suspends until they are known, so a page
 * that calls it below its own query sends that query without waiting.
 */
export function useViewer(): Viewer {
  return use(ViewerContext) ?? use(UNTIL_KNOWN);
}

export function useIsLoggedIn(): boolean {
  return useReactiveVar(tokenVar) !== null;
}
