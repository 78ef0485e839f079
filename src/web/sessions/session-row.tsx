import type { ReactElement, ReactNode } from "react";
import { Link } from "react-router";
import {
  type SessionFilter,
  type SessionPageFragment,
  type SessionRowFragment,
  Sessions,
} from "../generated/operations.ts";
import { Cover } from "../pictures/cover.tsx";
import { Faces } from "../pictures/faces.tsx";
import { count, formatDayAndTime, formatDayHeading, formatHours, joinWithDots } from "../ui/format.ts";
import { PagedList } from "../ui/paged-list.tsx";
import { SeatButton } from "./seat-button.tsx";
import "./session-row.css";
import { opensLater } from "./sign-up-times.ts";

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
      {session.viewerReply === "CANNOT_COME" && <span className="badge">You cannot come</span>}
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

/** A session with no picture looks like its game, or else like the other dates of its series. */
export function patternOf({ id, hasGame, game, seriesId }: SessionRowFragment): string {
  return hasGame ? game.id : seriesId ? String(parseInt(seriesId.slice(0, 6), 16)) : id;
}

export function wordTables({ tables }: SessionRowFragment): string | null {
  const own = tables.filter(({ viewerIsSeated }) => viewerIsSeated);
  const names = (own.length > 0 ? own : tables).map(({ displayName }) => displayName).join(", ");
  return tables.length === 0 ? null : `${own.length > 0 ? "Your table" : count(tables.length, "table")}: ${names}`;
}

function wordSeatsLeft(session: SessionRowFragment): string {
  const { seatsLeft, playerCount, playersNeeded, hasEnded, signUpOpensAt } = session;
  if (hasEnded) return count(playerCount, "player");
  if (signUpOpensAt && opensLater(session)) return `Sign-up opens ${formatDayAndTime(signUpOpensAt)}`;
  if (!session.isSignUpOpen) return "Sign-up has closed";
  if (playersNeeded > 0) return `${playersNeeded} more needed`;
  return seatsLeft === 0 ? "Full" : `${count(seatsLeft, "seat")} left`;
}

/** Shows who is coming, and the viewer's action. */
export function SeatLine({ session }: { session: SessionRowFragment }): ReactElement | null {
  if (session.isCancelled) return null;
  return (
    <div className="seat-line">
      <Faces people={session.faces} total={session.playerCount} />
      <span className="muted">{wordSeatsLeft(session)}</span>
      <SeatButton session={session} />
    </div>
  );
}

export function SessionRow({ session }: { session: SessionRowFragment }): ReactElement {
  const { id, displayName, title, game, hasGame, isCancelled, startsAt, endsAt, location, owner, picture } = session;
  return (
    <div className={isCancelled ? "session-row off" : "session-row"}>
      <Cover id={patternOf(session)} picture={picture} shape="tile" />
      <div>
        <p className="chips when">
          {formatHours(startsAt, endsAt)} <Badges session={session} />
        </p>
        <Link className="title covers-row" to={`/sessions/${id}`}>
          {displayName}
        </Link>
        <p className="muted one-line">
          {joinWithDots(title && hasGame && game.name, location, owner && `with ${owner.name}`)}
        </p>
        {session.tables.length > 0 && <p className="muted one-line">{wordTables(session)}</p>}
      </div>
      <SeatLine session={session} />
    </div>
  );
}

/** Spread this into a list, to show its sessions by day. */
export const SESSIONS_BY_DAY = {
  headingOf: ({ startsAt }: SessionRowFragment): string => formatDayHeading(startsAt),
  children: (session: SessionRowFragment): ReactElement => <SessionRow session={session} />,
};

/** Finds what the viewer hosts, sits in, waits for or may come to. They need to know if one of those is cancelled. */
export const OWN_SESSIONS: SessionFilter = { viewerTakesPart: true, includeCancelled: true };

interface ListProps {
  filter: SessionFilter;
  preview?: SessionPageFragment;
  empty?: ReactNode;
}

export function SessionList({ filter, ...list }: ListProps): ReactElement {
  const orderBy = filter.hasEnded ? "LATEST" : "EARLIEST";
  return (
    <PagedList
      query={Sessions}
      variables={{ filter, orderBy }}
      pick={({ sessions }) => sessions}
      {...list}
      {...SESSIONS_BY_DAY}
    />
  );
}
