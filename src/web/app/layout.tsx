import { useQuery, useReactiveVar } from "@apollo/client/react";
import { type ReactElement, Suspense, type SyntheticEvent, useEffect, useRef } from "react";
import { Link, NavigationType, Outlet, useLocation, useNavigationType } from "react-router";
import { RoundCall } from "../arcade/current-round.tsx";
import { isReconnectingVar } from "../client/create-client.ts";
import { useRefetchOnReturn } from "../client/use-live.ts";
import { About } from "../generated/operations.ts";
import { Icon } from "../ui/icon.tsx";
import { Loading } from "../ui/loaded.tsx";
import { Toasts } from "../ui/toast.tsx";
import { CrashGuard } from "./crash-guard.tsx";
import crest from "./crest.svg";
import { Menu } from "./menu.tsx";
import { useIsLoggedIn } from "./viewer.tsx";

export function Layout(): ReactElement {
  const name = useQuery(About).data?.about.name ?? "Guildhall";
  const isReconnecting = useReactiveVar(isReconnectingVar);
  const isLoggedIn = useIsLoggedIn();
  useRefetchOnReturn();
  const { pathname } = useLocation();
  const isHistory = useNavigationType() === NavigationType.Pop;
  const [drawer, main] = [useRef<HTMLDivElement>(null), useRef<HTMLElement>(null)];

  // After following a link, scroll up and move the focus, as a browser does when it loads a page.
  useEffect(() => {
    drawer.current?.hidePopover();
    if (isHistory) return;
    scrollTo(0, 0);
    if (!main.current?.contains(document.activeElement)) main.current?.focus({ preventScroll: true });
  }, [pathname]);

  const wasUnderDrawer = useRef(false);
  function ignoreTapThatClosedDrawer(event: SyntheticEvent): void {
    if (!wasUnderDrawer.current) return;
    wasUnderDrawer.current = false;
    event.preventDefault();
    event.stopPropagation();
  }

  const brand = (
    <Link className="brand" to="/">
      <img src={crest} alt="" />
      {name}
    </Link>
  );
  return (
    <>
      <header>
        <button className="skip" onClick={() => main.current?.focus()}>
          Skip to the content
        </button>
        <div className="top-bar">
          <button popoverTarget="drawer" aria-label="Menu">
            <Icon name="menu" />
          </button>
          {brand}
        </div>
        <div
          className="drawer"
          id="drawer"
          popover="auto"
          ref={drawer}
          onClick={({ currentTarget }) => currentTarget.hidePopover()}
        >
          {brand}
          <Menu />
        </div>
      </header>
      <main
        ref={main}
        tabIndex={-1}
        onPointerDownCapture={() => (wasUnderDrawer.current = drawer.current?.matches(":popover-open") ?? false)}
        onClickCapture={ignoreTapThatClosedDrawer}
      >
        {isReconnecting && (
          <p className="notice" role="status">
            The connection was lost. Reconnecting…
          </p>
        )}
        {isLoggedIn && <RoundCall />}
        <CrashGuard path={pathname}>
          <Suspense fallback={<Loading />}>
            <Outlet />
          </Suspense>
        </CrashGuard>
        <Toasts />
      </main>
    </>
  );
}
