import { type ReactElement, type ReactNode, useState } from "react";
import { Link, Navigate } from "react-router";
import { useIsLoggedIn } from "../app/viewer.tsx";
import { forgetDestination, isInvitation, waitingDestination } from "../client/destination.ts";
import { useAbout } from "../client/use-about.ts";
import { RegionStatistics } from "../quests/regions.tsx";
import { Page } from "../ui/page.tsx";

export function WaitingInvitation(): ReactElement | null {
  const [isWaiting, setIsWaiting] = useState(() => isInvitation(waitingDestination()));
  function discard(): void {
    forgetDestination();
    setIsWaiting(false);
  }
  if (!isWaiting) return null;
  return (
    <p className="notice" role="status">
      An invitation is waiting. You will see it once you are logged in.
      <button className="button" onClick={discard}>
        Discard it
      </button>
    </p>
  );
}

export function GuestPage({ title, children }: { title: string; children: ReactNode }): ReactElement {
  const hasSchedule = useAbout()?.hasPublicSchedule;
  if (useIsLoggedIn()) return <Navigate to="/" replace />;
  return (
    <Page
      title={title}
      lead="Find a game, take a seat, and go on quests together."
      actions={
        hasSchedule && (
          <Link className="button" to="/schedule">
            See what is on
          </Link>
        )
      }
    >
      <WaitingInvitation />
      <div className="columns">
        <div className="card stack">{children}</div>
        <RegionStatistics />
      </div>
    </Page>
  );
}
