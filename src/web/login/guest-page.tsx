import { useState, type ReactElement, type ReactNode } from "react";
import { Link, Navigate } from "react-router";
import { IfShown } from "../app/parts.tsx";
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
  const about = useAbout();
  const hasSchedule = about?.hasPublicSchedule;
  if (useIsLoggedIn()) return <Navigate to="/" replace />;
  return (
    <Page
      title={title}
      lead="Find a game, take a seat, and play together."
      actions={
        hasSchedule && (
          <Link className="button" to="/schedule">
            See what is on
          </Link>
        )
      }
    >
      <WaitingInvitation />
      {about?.isNew && (
        <p className="notice">
          <span>
            This server has no club yet. <Link to="/signup">Make the first account</Link>, which becomes its admin, or{" "}
            <Link to="/restore">restore a backup</Link>.
          </span>
        </p>
      )}
      <div className="columns">
        <div className="card stack">{children}</div>
        <IfShown part="QUESTS">
          <RegionStatistics />
        </IfShown>
      </div>
    </Page>
  );
}
