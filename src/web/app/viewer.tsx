import { useQuery, useReactiveVar } from "@apollo/client/react";
import { createContext, type ReactElement, useContext, useEffect } from "react";
import { Navigate, Outlet, useLocation, useNavigationType } from "react-router";
import { cameThroughHistory, rememberDestination } from "../client/destination.ts";
import { noteViewer, tokenVar } from "../client/token.ts";
import { Me, type MeQuery } from "../generated/operations.ts";
import { Loaded } from "../ui/loaded.tsx";

export type Viewer = NonNullable<MeQuery["me"]>;

const ViewerContext = createContext<Viewer | null>(null);

/** Returns the logged-in player. Use it only in pages under `MembersOnly`. */
export function useViewer(): Viewer {
  const viewer = useContext(ViewerContext);
  if (!viewer) throw new Error("useViewer was called outside MembersOnly.");
  return viewer;
}

export function useIsLoggedIn(): boolean {
  return useReactiveVar(tokenVar) !== null;
}

/** Sends a guest to the login page, which returns them here afterwards. */
export function MembersOnly(): ReactElement {
  const isLoggedIn = useIsLoggedIn();
  const { pathname, search, hash } = useLocation();
  const result = useQuery(Me, { skip: !isLoggedIn });
  const viewerId = result.data?.me?.id;
  useEffect(() => void (viewerId && noteViewer(viewerId)), [viewerId]);
  const navigation = useNavigationType();
  useEffect(() => {
    // The tab's history may be the last user's.
    if (!isLoggedIn && !cameThroughHistory(navigation)) rememberDestination(pathname + search + hash);
  }, [pathname, search, hash]);
  if (!isLoggedIn) return <Navigate to="/login" replace />;
  return (
    <Loaded result={result}>
      {({ me }) => (
        <ViewerContext value={me ?? null}>
          <Outlet />
        </ViewerContext>
      )}
    </Loaded>
  );
}
