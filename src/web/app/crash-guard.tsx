import { Component, type ReactElement, type ReactNode, useEffect } from "react";
import { LastSeenSessions } from "../device/unreachable.tsx";
import { reloadIfStale } from "../device/upgrades.ts";
import { Page } from "../ui/page.tsx";

function FailedPage(): ReactElement {
  useEffect(() => {
    addEventListener("online", reloadIfStale);
    return () => removeEventListener("online", reloadIfStale);
  }, []);
  return (
    <Page title={navigator.onLine ? "This page failed to load" : "No connection"} lead="Check your connection.">
      <div className="actions">
        <button className="button primary" onClick={() => location.reload()}>
          Reload
        </button>
      </div>
      {!navigator.onLine && <LastSeenSessions />}
    </Page>
  );
}

/** Keeps the menu working when a page crashes, as a lazily loaded one does offline. React needs a class for this. */
export class CrashGuard extends Component<{ path: string; children: ReactNode }, { hasCrashed: boolean }> {
  override state = { hasCrashed: false };

  static getDerivedStateFromError(): { hasCrashed: boolean } {
    return { hasCrashed: true };
  }

  override componentDidUpdate({ path }: { path: string }): void {
    if (this.state.hasCrashed && path !== this.props.path) this.setState({ hasCrashed: false });
  }

  override render(): ReactNode {
    return this.state.hasCrashed ? <FailedPage /> : this.props.children;
  }
}
