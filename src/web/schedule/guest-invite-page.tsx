import { useQuery } from "@apollo/client/react";
import { type ReactElement } from "react";
import { useLocation, useNavigationType } from "react-router";
import { ToLogin } from "../app/to-login.tsx";
import { cameThroughHistory, waitingDestination } from "../client/destination.ts";
import { currentPath } from "../client/token.ts";
import { ListingByInvite } from "../generated/operations.ts";
import { DeadInvitation } from "../sessions/invite-page.tsx";
import { Loaded } from "../ui/loaded.tsx";
import { ListingSummary } from "./listing-summary.tsx";

export function GuestInvitePage(): ReactElement {
  const inviteCode = useLocation().hash.slice(1);
  const isWaiting = waitingDestination() === currentPath();
  // The tab's history may hold the last user's invitation.
  const isLeftOver = cameThroughHistory(useNavigationType()) && !isWaiting;
  const result = useQuery(ListingByInvite, { variables: { inviteCode }, skip: isLeftOver });
  if (isLeftOver) return <ToLogin />;
  return (
    <Loaded result={result}>
      {({ listingByInvite: listing }) =>
        listing ? <ListingSummary listing={listing} isInvited /> : <DeadInvitation />
      }
    </Loaded>
  );
}
