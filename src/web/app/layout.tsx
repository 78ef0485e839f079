import { useQuery, useReactiveVar } from "@apollo/client/react";
import { Suspense, use, useEffect, useRef, type ReactElement } from "react";
import { NavigationType, Outlet, useLocation, useNavigationType } from "react-router";
import { RoundCall } from "../arcade/current-round.tsx";
import { isReconnectingVar } from "../client/create-client.ts";
import { noteViewer } from "../client/token.ts";
import { useRefetchOn, useRefetchOnReturn } from "../client/use-live.ts";
import { Unreachable } from "../device/unreachable.tsx";
import { reloadIfStale } from "../device/upgrades.ts";
import { useDevice } from "../device/use-device.ts";
import { About, Me, NotificationAdded } from "../generated/operations.ts";
import { Loading } from "../ui/loaded.tsx";
import { UnreadContext } from "../ui/page.tsx";
import { toast, Toasts } from "../ui/toast.tsx";
import { CrashGuard } from "./crash-guard.tsx";
import { Navigation } from "./navigation.tsx";
import { HiddenPartsContext, useIsHidden } from "./parts.tsx";
import { useIsLoggedIn, ViewerContext } from "./viewer.tsx";

function LiveNews(): ReactElement | null {
  const isApplicant = use(ViewerContext)?.awaitsApproval;
  const hasArcade = !useIsHidden("ARCADE");
  useDevice();
  useRefetchOn(NotificationAdded, {}, ({ notificationAdded }) => toast(notificationAdded.text));
  return hasArcade && !isApplicant ? <RoundCall /> : null;
}

export function Layout(): ReactElement {
  const isLoggedIn = useIsLoggedIn();
  const result = useQuery(Me, { skip: !isLoggedIn });
  const { data, error } = result;
  const viewer = data?.me ?? null;
  const hiddenParts = (useQuery(About).data ?? data)?.about.hiddenParts;
  const isUnreachable = error !== undefined && !data;
  useEffect(() => void (viewer && noteViewer(viewer.id)), [viewer?.id]);

  useRefetchOnReturn();
  const isReconnecting = useReactiveVar(isReconnectingVar);
  const { pathname } = useLocation();
  const isHistory = useNavigationType() === NavigationType.Pop;
  const main = useRef<HTMLElement>(null);

  // After following a link, scroll up and move the focus, as a browser does when it loads a page.
  useEffect(() => {
    reloadIfStale();
    if (isHistory) return;
    scrollTo(0, 0);
    if (!main.current?.contains(document.activeElement)) main.current?.focus({ preventScroll: true });
  }, [pathname]);

  return (
    <ViewerContext value={viewer}>
      <HiddenPartsContext value={hiddenParts}>
        <UnreadContext value={data?.unread.totalCount ?? 0}>
          <header>
            <button className="skip" onClick={() => main.current?.focus()}>
              Skip to the content
            </button>
            <Navigation />
          </header>
          <main ref={main} tabIndex={-1}>
            {isReconnecting && !isUnreachable && (
              <p className="notice" role="status">
                The connection was lost. Reconnecting…
              </p>
            )}
            {isLoggedIn && <LiveNews />}
            <Suspense fallback={<Loading />}>
              {isUnreachable ? (
                <Unreachable result={result} />
              ) : (
                <CrashGuard path={pathname}>
                  <Outlet />
                </CrashGuard>
              )}
            </Suspense>
            <Toasts />
          </main>
        </UnreadContext>
      </HiddenPartsContext>
    </ViewerContext>
  );
}
