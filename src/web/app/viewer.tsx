import { useReactiveVar } from "@apollo/client/react";
import { createContext, type ReactElement, use } from "react";
import { Outlet } from "react-router";
import { tokenVar } from "../client/token.ts";
import type { MeQuery } from "../generated/operations.ts";
import { ToLogin } from "./to-login.tsx";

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

/** Shows its pages to a player, and `forGuests` to anyone else. */
export function MembersOnly({ forGuests = <ToLogin /> }: { forGuests?: ReactElement }): ReactElement {
  return useIsLoggedIn() ? <Outlet /> : forGuests;
}
