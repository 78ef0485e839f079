import { useQuery } from "@apollo/client/react";
import type { ReactElement } from "react";
import { Link, Navigate, useLocation } from "react-router";
import { SessionByInvite } from "../generated/operations.ts";
import { Loaded } from "../ui/loaded.tsx";
import { Page } from "../ui/page.tsx";
import { withInviteCode } from "./invite-code.ts";
import { SessionSummary } from "./session-summary.tsx";

export function DeadInvitation(): ReactElement {
  return (
    <Page title="No such invitation">
      <p className="empty">
        This link no longer works. It may have been replaced, or its session deleted, so ask whoever sent it for a new
        one. <Link to="/">Go home</Link>
      </p>
    </Page>
  );
}

export function InvitePage(): ReactElement {
  const inviteCode = useLocation().hash.slice(1);
  return (
    <Loaded result={useQuery(SessionByInvite, { variables: { inviteCode } })}>
      {({ sessionByInvite: session }) => {
        if (!session) return <DeadInvitation />;
        if (session.viewerIsSeated || session.viewerWaitlistPosition || session.viewerCanManage) {
          return <Navigate to={withInviteCode(`/sessions/${session.id}`, inviteCode)} replace />;
        }
        return <SessionSummary session={session} />;
      }}
    </Loaded>
  );
}
