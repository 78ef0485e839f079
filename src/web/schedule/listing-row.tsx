import type { ReactElement } from "react";
import { Link } from "react-router";
import type { ListedFragment } from "../generated/operations.ts";
import { Seats } from "../sessions/session-row.tsx";
import { DateTile } from "../ui/date-tile.tsx";
import { formatTime, joinWithDots } from "../ui/format.ts";

export function nameOfListing({ title, gameName }: ListedFragment): string {
  return title ?? gameName ?? "Open night";
}

export function ListingSeats({ listing: { capacity, seatsLeft } }: { listing: ListedFragment }): ReactElement {
  return <Seats session={{ capacity, playerCount: capacity - seatsLeft }} />;
}

export function ListingRow({ listing }: { listing: ListedFragment }): ReactElement {
  const { id, title, gameName, startsAt, isCancelled, location } = listing;
  return (
    <>
      <DateTile instant={startsAt} isOff={isCancelled} />
      <div className="body">
        <Link className="title" to={`/sessions/${id}`}>
          {nameOfListing(listing)}
        </Link>
        <p className="muted">{joinWithDots(formatTime(startsAt), title && (gameName ?? "Open night"), location)}</p>
      </div>
      {isCancelled ? <span className="badge bad">Cancelled</span> : <ListingSeats listing={listing} />}
    </>
  );
}
