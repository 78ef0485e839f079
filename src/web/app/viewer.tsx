import { useQuery, useReactiveVar } from "@apollo/client/react";
import { createContext, type ReactElement, useContext, useEffect } from "react";
import { Outlet } from "react-router";
import { noteViewer, tokenVar } from "../client/token.ts";
import { Me, type MeQuery } from "../generated/operations.ts";
import { Loaded } from "../ui/loaded.tsx";
import { ToLogin } from "./to-login.tsx";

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

/** Shows its pages to a player, and `forGuests` to anyone else. */
export function MembersOnly({ forGuests = <ToLogin /> }: { forGuests?: ReactElement }): ReactElement {
  const isLoggedIn = useIsLoggedIn();
  const result = useQuery(Me, { skip: !isLoggedIn });
  const viewerId = result.data?.me?.id;
  useEffect(() => void (viewerId && noteViewer(viewerId)), [viewerId]);
  if (!isLoggedIn) return forGuests;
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
