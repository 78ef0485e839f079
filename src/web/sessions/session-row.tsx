import type { ReactElement, ReactNode } from "react";
import { Link } from "react-router";
import {
  type SessionFilter,
  type SessionOrder,
  type SessionRowFragment,
  Sessions,
  SessionsOfPlayer,
} from "../generated/operations.ts";
import { joinWithDots, formatTime } from "../ui/format.ts";
import { PagedList } from "../ui/paged-list.tsx";
import { SeatButton } from "./seat-button.tsx";

export function Badges({ session }: { session: SessionRowFragment }): ReactElement {
  const { viewerIsOwner, viewerIsSeated, viewerWaitlistPosition, viewerWasRemoved, visibility, hasEnded } = session;
  return (
    <>
      {viewerIsOwner && <span className="badge good">Yours</span>}
      {viewerIsSeated && !viewerIsOwner && <span className="badge good">Seated</span>}
      {viewerWaitlistPosition && <span className="badge gold">No. {viewerWaitlistPosition} in line</span>}
      {viewerWasRemoved && <span className="badge bad">You were removed</span>}
      {visibility === "PRIVATE" && <span className="badge">Private</span>}
      {hasEnded && <span className="badge">Ended</span>}
    </>
  );
}

export function Seats({ session: { playerCount, capacity } }: { session: SessionRowFragment }): ReactElement {
  return (
    <span className="seats">
      {playerCount} of {capacity} seats taken
      <span className="bar">
        <span style={{ width: `${(100 * playerCount) / capacity}%` }} />
      </span>
    </span>
  );
}

export function SessionRow({ session }: { session: SessionRowFragment }): ReactElement {
  const { id, displayName, title, game, startsAt, location, owner } = session;
  const start = new Date(startsAt);
  const isThisYear = start.getFullYear() === new Date().getFullYear();
  return (
    <>
      <time className="date-tile" dateTime={startsAt}>
        {start.toLocaleDateString(undefined, { month: "short" })}
        <b>{start.getDate()}</b>
        {!isThisYear && <small>{start.getFullYear()}</small>}
      </time>
      <div className="body">
        <div className="chips">
          <Link className="title" to={`/sessions/${id}`}>
            {displayName}
          </Link>
          <Badges session={session} />
        </div>
        <p className="muted">
          {joinWithDots(formatTime(startsAt), title && game.name, location, owner && `with ${owner.name}`)}
        </p>
      </div>
      <Seats session={session} />
      <div className="seat-action">
        <SeatButton session={session} />
      </div>
    </>
  );
}

function orderFor(hasEnded: boolean | null | undefined): SessionOrder {
  return hasEnded ? "LATEST" : "EARLIEST";
}

export function SessionList({ filter, empty }: { filter: SessionFilter; empty: ReactNode }): ReactElement {
  return (
    <PagedList
      query={Sessions}
      variables={{ filter, orderBy: orderFor(filter.hasEnded) }}
      pick={({ sessions }) => sessions}
      empty={empty}
    >
      {(session) => <SessionRow session={session} />}
    </PagedList>
  );
}

export function PlayerSessionList({
  id,
  hasEnded,
  empty,
}: {
  id: string;
  hasEnded: boolean;
  empty: ReactNode;
}): ReactElement {
  return (
    <PagedList
      query={SessionsOfPlayer}
      variables={{ id, hasEnded, orderBy: orderFor(hasEnded) }}
      pick={({ player }) => player?.sessions}
      empty={empty}
    >
      {(session) => <SessionRow session={session} />}
    </PagedList>
  );
}
