import { useQuery } from "@apollo/client/react";
import type { ReactElement } from "react";
import { Navigate, useLocation } from "react-router";
import { SessionByInvite } from "../generated/operations.ts";
import { Loaded } from "../ui/loaded.tsx";
import { Missing } from "../ui/page.tsx";
import { withInviteCode } from "./invite-code.ts";
import { SeatButton } from "./seat-button.tsx";
import { SessionSummary } from "./session-summary.tsx";

export function InvitePage(): ReactElement {
  const inviteCode = useLocation().hash.slice(1);
  return (
    <Loaded result={useQuery(SessionByInvite, { variables: { inviteCode } })}>
      {({ sessionByInvite: session }) => {
        if (!session) return <Missing what="invitation" />;
        if (session.viewerIsSeated || session.viewerWaitlistPosition || session.viewerCanManage) {
          return <Navigate to={withInviteCode(`/sessions/${session.id}`, inviteCode)} replace />;
        }
        return <SessionSummary session={session} actions={<SeatButton session={session} inviteCode={inviteCode} />} />;
      }}
    </Loaded>
  );
}
