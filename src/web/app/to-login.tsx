import { type ReactElement, useEffect } from "react";
import { Navigate, useLocation, useNavigationType } from "react-router";
import { cameThroughHistory, rememberDestination } from "../client/destination.ts";

/** Makes this page the one that a guest gets after logging in. */
export function useReturnHere(): void {
  const { pathname, search, hash } = useLocation();
  const navigation = useNavigationType();
  useEffect(() => {
    // The tab's history may be the last user's.
    if (!cameThroughHistory(navigation)) rememberDestination(pathname + search + hash);
  }, [pathname, search, hash]);
}

/** Sends a guest to the login page, which returns them here afterwards. */
export function ToLogin(): ReactElement {
  useReturnHere();
  return <Navigate to="/login" replace />;
}
