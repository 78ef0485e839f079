import type { ReactElement } from "react";
import { useReturnHere } from "../app/to-login.tsx";
import type { ListedFragment } from "../generated/operations.ts";
import { Cover } from "../pictures/cover.tsx";
import { formatDayHeading, formatHours, ZONE_NOTE } from "../ui/format.ts";
import { Facts, Page } from "../ui/page.tsx";
import { Prose } from "../ui/prose.tsx";
import { ListingSeats, nameOfListing } from "./listing-row.tsx";
import { LoginLinks } from "./login-links.tsx";

function nextStep({ isCancelled, seatsLeft, location }: ListedFragment): string {
  if (isCancelled) return "Log in or sign up to see more.";
  return `Log in or sign up to ${seatsLeft > 0 ? "take a seat" : "join the waitlist"}, and to see ${location ? "" : "where it is and "}who is coming.`;
}

/** Shows a guest what they may know of one session. */
export function ListingSummary({
  listing,
  isInvited = false,
}: {
  listing: ListedFragment & { description?: string | null };
  isInvited?: boolean;
}): ReactElement {
  useReturnHere();
  const { gameName, startsAt, endsAt, isCancelled, location, description } = listing;
  return (
    <Page
      title={nameOfListing(listing)}
      cover={<Cover id={listing.id} picture={null} shape="banner" />}
      lead={`${formatDayHeading(startsAt)}, ${formatHours(startsAt, endsAt)}`}
    >
      {isCancelled && <p className="notice error">This session is cancelled.</p>}
      <Facts
        facts={{
          Game: gameName ?? "Not chosen yet",
          Place: location && <Prose text={location} />,
          Capacity: isCancelled ? null : <ListingSeats listing={listing} />,
        }}
      />
      {description && <Prose text={description} isDescription />}
      <div className="stack">
        <p>
          {isInvited && "You are invited. "}
          {nextStep(listing)}
        </p>
        <div className="actions">
          <LoginLinks />
        </div>
        <p className="muted">{ZONE_NOTE}</p>
      </div>
    </Page>
  );
}
