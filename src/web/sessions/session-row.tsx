import type { ReactElement, ReactNode } from "react";
import { Link } from "react-router";
import { useViewer } from "../app/viewer.tsx";
import {
  type SessionFilter,
  type SessionOrder,
  type SessionRowFragment,
  Sessions,
  SessionsOfPlayer,
} from "../generated/operations.ts";
import { DateTile } from "../ui/date-tile.tsx";
import { joinWithDots, formatTime } from "../ui/format.ts";
import { PagedList } from "../ui/paged-list.tsx";
import { SeatButton } from "./seat-button.tsx";

export function Badges({ session }: { session: SessionRowFragment }): ReactElement {
  const { viewerIsOwner, viewerIsSeated, viewerWaitlistPosition, viewerWasRemoved, visibility, hasEnded } = session;
  return (
    <>
      {session.isCancelled && <span className="badge bad">Cancelled</span>}
      {viewerIsOwner && <span className="badge good">Yours</span>}
      {session.viewerIsCohost && <span className="badge good">Co-host</span>}
      {viewerIsSeated && !viewerIsOwner && <span className="badge good">Seated</span>}
      {viewerWaitlistPosition && <span className="badge gold">No. {viewerWaitlistPosition} in line</span>}
      {session.viewerReply === "MAYBE" && <span className="badge gold">Maybe</span>}
      {viewerWasRemoved && <span className="badge bad">You were removed</span>}
      {visibility === "PRIVATE" && <span className="badge">Private</span>}
      {hasEnded && <span className="badge">Ended</span>}
    </>
  );
}

export function Seats({
  session: { playerCount, capacity },
}: {
  session: Pick<SessionRowFragment, "playerCount" | "capacity">;
}): ReactElement {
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
  const { id, displayName, title, game, hasGame, isCancelled, startsAt, location, owner } = session;
  const gameName = hasGame ? game.name : "Open night";
  return (
    <>
      <DateTile instant={startsAt} isOff={isCancelled} />
      <div className="body">
        <div className="chips">
          <Link className="title" to={`/sessions/${id}`}>
            {displayName}
          </Link>
          <Badges session={session} />
        </div>
        <p className="muted">
          {joinWithDots(formatTime(startsAt), title && gameName, location, owner && `with ${owner.name}`)}
        </p>
      </div>
      {!isCancelled && <Seats session={session} />}
      <div className="seat-action">{!isCancelled && <SeatButton session={session} />}</div>
    </>
  );
}

/** Finds what the viewer hosts, sits in, waits for or may come to. They need to know if one of those is cancelled. */
export const OWN_SESSIONS: SessionFilter = { viewerTakesPart: true, includeCancelled: true };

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
  if (useViewer().id === id) return <SessionList filter={{ ...OWN_SESSIONS, hasEnded }} empty={empty} />;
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
