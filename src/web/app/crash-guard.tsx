import { Component, type ReactNode } from "react";
import { Page } from "../ui/page.tsx";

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
    if (!this.state.hasCrashed) return this.props.children;
    return (
      <Page title="This page failed to load" lead="Check your connection.">
        <div className="actions">
          <button className="button primary" onClick={() => location.reload()}>
            Reload
          </button>
        </div>
      </Page>
    );
  }
}
